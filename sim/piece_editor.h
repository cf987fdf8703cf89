#pragma once

#include <string>

#include "agents/observation/publisher.h"
#include "agents/robot/cell/scene.pb.h"
#include "sim/referee.h"
#include "sim/world.h"

namespace tandem::sim {

/// The user's hand in the cell: it moves, adds and takes away pieces, and says what came of that.
class PieceEditor {
 public:
  /// All three must outlive it.
  PieceEditor(World& world, Referee& referee, Publisher& publisher)
      : world_(world), referee_(referee), publisher_(publisher) {}

  /// Takes a serialised `observed::PieceEdit`. One that is refused changes nothing.
  void Apply(const std::string& packed);

 private:
  void Move(int id, const Eigen::Vector3d& p_WQ);
  void Add(const std::string& shape, const Eigen::Vector3d& p_WQ);
  void Remove(int id);

  // Each of these refuses `request` if it gives nothing.
  [[nodiscard]] const Piece* FindLoosePiece(const std::string& request, int id);
  [[nodiscard]] bool Land(const std::string& request, PieceDescription& piece, int id);

  World& world_;
  Referee& referee_;
  Publisher& publisher_;
};

}  // namespace tandem::sim
