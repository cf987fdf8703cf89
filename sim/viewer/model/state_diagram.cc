#include "sim/viewer/model/state_diagram.h"

#include <algorithm>
#include <deque>
#include <map>

namespace tandem::viewer {
namespace {

constexpr int kUnplaced = -1;

// Breadth first. A state that the first cannot reach starts again at the left.
void AssignColumns(StateDiagram& diagram) {
  std::vector<StateDiagram::Node>& nodes = diagram.nodes;
  for (std::size_t root = 0; root < nodes.size(); ++root) {
    if (nodes[root].column != kUnplaced) continue;
    nodes[root].column = 0;
    for (std::deque<std::size_t> open = {root}; !open.empty(); open.pop_front()) {
      for (const auto& [from, to] : diagram.edges) {
        if (from != open.front() || nodes[to].column != kUnplaced) continue;
        nodes[to].column = nodes[from].column + 1;
        open.push_back(to);
      }
    }
  }
}

}  // namespace

StateDiagram DiagramOf(const observed::Mind::Behaviour& machine) {
  StateDiagram diagram;
  std::map<std::string, std::size_t> indices;
  for (const observed::Mind::State& state : machine.states()) {
    indices[state.name()] = diagram.nodes.size();
    diagram.nodes.push_back({state.name(), kUnplaced, 0, state.name() == machine.current_state()});
  }
  for (const observed::Mind::State& state : machine.states()) {
    for (const std::string& target : state.transitions()) {
      if (indices.contains(target))
        diagram.edges.push_back({indices[state.name()], indices[target]});
    }
  }
  AssignColumns(diagram);

  std::map<int, int> heights;
  for (StateDiagram::Node& node : diagram.nodes) {
    node.row = heights[node.column]++;
    diagram.columns = std::max(diagram.columns, node.column + 1);
    diagram.rows = std::max(diagram.rows, node.row + 1);
  }
  return diagram;
}

}  // namespace tandem::viewer
