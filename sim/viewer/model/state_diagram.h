#pragma once

#include <string>
#include <vector>

#include "agents/observation/observation.pb.h"

namespace tandem::viewer {

/// A state machine, laid out on a grid so that it reads from left to right.
struct StateDiagram {
  struct Node {
    std::string name;
    int column;  ///< How many transitions it is from the first state.
    int row;
    bool current;
  };

  struct Edge {
    std::size_t from;
    std::size_t to;

    bool operator==(const Edge&) const = default;
  };

  std::vector<Node> nodes;  ///< In the machine's order.
  std::vector<Edge> edges;
  int columns = 0;
  int rows = 0;
};

[[nodiscard]] StateDiagram DiagramOf(const observed::Mind::Behaviour& machine);

}  // namespace tandem::viewer
