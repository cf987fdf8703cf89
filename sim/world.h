#pragma once

#include <deque>
#include <map>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "arms/collision.h"
#include "sim/belt.h"
#include "sim/feeder.h"
#include "sim/figure.h"
#include "sim/piece.h"
#include "sim/simulated_arm.h"

namespace tandem::sim {

/// Everything physical in a simulated cell. It knows nothing of agents or of the hub.
class World {
 public:
  /// @param supply How many pieces the feeders present, between them.
  World(robot::Cell cell, int supply, std::uint64_t seed);

  void Step();

  /// Gives its id. Ids count from 1.
  int AddPiece(const PieceDescription& description);
  /// The same for one of the feeders' supply, of which some must be left.
  void Supply(const PieceDescription& description);
  /// Each of these two takes the id of a piece that no arm holds.
  void ReplacePiece(int id, const PieceDescription& description);
  void RemovePiece(int id);
  /// Takes away the pieces that rest in a bin.
  void Empty(const robot::Place& bin);

  [[nodiscard]] const robot::Cell& cell() const { return cell_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] Time time() const { return time_; }
  [[nodiscard]] const Physics& physics() const { return physics_; }
  [[nodiscard]] std::deque<SimulatedArm>& arms() { return arms_; }
  [[nodiscard]] const std::deque<SimulatedArm>& arms() const { return arms_; }
  [[nodiscard]] std::vector<Feeder>& feeders() { return feeders_; }
  [[nodiscard]] std::deque<Figure>& figures() { return figures_; }
  [[nodiscard]] const std::deque<Figure>& figures() const { return figures_; }
  /// By id. A piece that falls from the tables is taken away.
  [[nodiscard]] const std::map<int, Piece>& pieces() const { return pieces_; }
  [[nodiscard]] int pieces_to_feed() const { return supply_; }
  [[nodiscard]] int pieces_fed() const { return fed_; }
  [[nodiscard]] bool IsAboutToFeed() const;
  /// Whether anything will change without a command.
  [[nodiscard]] bool IsActive() const;

 private:
  void Furnish(const arms::Obstacle& obstacle, const Eigen::Isometry3d& flaw);
  void Furnish(const Belt& belt);
  void Feed();
  void BringPiecesRound();
  void PullOut(int id);
  [[nodiscard]] bool IsClear(const Eigen::AlignedBox3d& space) const;

  robot::Cell cell_;
  int supply_;
  std::uint64_t seed_;
  int fed_ = 0;
  int pieces_made_ = 0;
  double lowest_z_ = 0;
  Time time_{};
  std::vector<Feeder> feeders_;
  std::vector<Belt> belts_ = Belt::Among(cell_.tables);
  std::deque<Figure> figures_;
  Physics physics_;
  std::deque<Body> furniture_;
  std::map<int, Piece> pieces_;
  std::deque<SimulatedArm> arms_;  // Last, so that tools let go before pieces are destroyed.
};

/// A piece is in a bin if its centre is in this space.
[[nodiscard]] Eigen::AlignedBox3d SpaceOfBin(const robot::Place& bin);

}  // namespace tandem::sim
