#include "sim/world.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"

namespace tandem::sim {
namespace {

constexpr double kFallOfNoReturn = 0.3;
constexpr double kTouching = 0.003;
constexpr double kBinHeadroom = 0.06;  // A tall piece's centre may be above low walls.

std::unique_ptr<btCollisionShape> ShapeOf(const Eigen::AlignedBox3d& box) {
  auto shape = std::make_unique<btBoxShape>(ToBullet(Eigen::Vector3d(box.sizes() / 2)));
  shape->setMargin(kCollisionMargin);
  shape->initializePolyhedralFeatures();
  return shape;
}

}  // namespace

Eigen::AlignedBox3d SpaceOfBin(const robot::Place& bin) {
  return robot::SpaceAbove(bin, bin.bin->wall_height + kBinHeadroom).transformed(bin.flaw);
}

World::World(robot::Cell cell, int supply, std::uint64_t seed)
    : cell_(std::move(cell)), supply_(supply), seed_(seed) {
  for (const robot::Table& table : cell_.tables) {
    if (table.kind != robot::Table::Kind::kConveyor) Furnish(robot::TopOf(table), table.flaw);
  }
  for (const Belt& belt : belts_) Furnish(belt);
  for (const robot::Obstacle& obstacle : cell_.obstacles) {
    Furnish(robot::BodyOf(obstacle), Eigen::Isometry3d::Identity());
  }
  for (const robot::Person& person : cell_.people) figures_.emplace_back(person);
  for (const robot::Place& place : cell_.places) {
    for (const arms::Obstacle& wall : robot::WallsOf(place)) Furnish(wall, place.flaw);
  }
  for (const robot::Arm& arm : cell_.arms) arms_.emplace_back(physics_, arms_.size(), arm);
  for (const robot::Place& place : cell_.places) {
    if (place.feeder) feeders_.emplace_back(place, cell_.shapes, seed);
  }
  Feed();
}

void World::Furnish(const arms::Obstacle& obstacle, const Eigen::Isometry3d& flaw) {
  furniture_.emplace_back(
      physics_, Part{Part::Kind::kFurniture, static_cast<int>(furniture_.size())},
      ShapeOf(obstacle.box), /*mass=*/0, flaw * Eigen::Translation3d(obstacle.box.center()));
  lowest_z_ = std::min(lowest_z_, obstacle.box.min().z());
}

// Bullet's contacts go by the speed of a kinematic body, and leave moving it to us, who never do.
void World::Furnish(const Belt& belt) {
  Furnish(robot::TopOf(belt.top()), belt.top().flaw);
  btRigidBody& body = furniture_.back().rigid();
  body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
  body.setLinearVelocity({belt.top().v_W.x(), belt.top().v_W.y(), 0});
}

void World::BringPiecesRound() {
  for (const Belt& belt : belts_) {
    for (auto& [id, piece] : pieces_) {
      if (!piece.held() && belt.IsAtEnd(piece.p_WP())) piece.Shift(belt.WayBack());
    }
  }
}

void World::Step() {
  const bool moves =
      std::ranges::any_of(arms_, &SimulatedArm::busy) ||
      std::ranges::any_of(pieces_, [](auto& entry) { return !entry.second.resting(); });
  time_ += kStep;
  if (moves) {
    for (SimulatedArm& arm : arms_) arm.BeforeStep();
    physics_.Step();
    for (SimulatedArm& arm : arms_) arm.AfterStep();
    std::erase_if(pieces_, [this](const auto& entry) {
      return entry.second.p_WP().z() < lowest_z_ - kFallOfNoReturn && !entry.second.held();
    });
    for (auto& [id, piece] : pieces_) piece.StillIfShivering();
    BringPiecesRound();
  }
  for (Figure& figure : figures_) figure.Step(arms_);
  Feed();
}

int World::AddPiece(const PieceDescription& description) {
  const int id = ++pieces_made_;
  pieces_.try_emplace(id, physics_, id, description);
  return id;
}

void World::Supply(const PieceDescription& description) {
  AddPiece(description);
  --supply_;
  ++fed_;
}

void World::ReplacePiece(int id, const PieceDescription& description) {
  PullOut(id);
  pieces_.try_emplace(id, physics_, id, description);
  Feed();
}

void World::RemovePiece(int id) {
  PullOut(id);
  Feed();
}

void World::PullOut(int id) {
  const Eigen::AlignedBox3d bounds = pieces_.at(id).Bounds();
  pieces_.erase(id);
  for (auto& [other, piece] : pieces_) {
    if (piece.Bounds().exteriorDistance(bounds) < kTouching) piece.Wake();
  }
}

void World::Empty(const robot::Place& bin) {
  std::vector<int> inside;
  for (const auto& [id, piece] : pieces_) {
    if (piece.resting() && SpaceOfBin(bin).contains(piece.p_WP())) inside.push_back(id);
  }
  for (const int id : inside) PullOut(id);
}

void World::Feed() {
  for (Feeder& feeder : feeders_) {
    const bool may_feed = supply_ > 0 && !feeder.is_waiting_for_a_person();
    if (const auto piece = feeder.Update(time_, may_feed && IsClear(feeder.space())))
      Supply(*piece);
  }
}

bool World::IsClear(const Eigen::AlignedBox3d& space) const {
  const auto lies_there = [&](const auto& entry) {
    const Eigen::Vector3d p_WP = entry.second.p_WP();
    return space.contains(p_WP) || std::ranges::any_of(belts_, [&](const Belt& belt) {
             return space.contains(p_WP + belt.WayBack()) && belt.Carries(p_WP);
           });
  };
  const auto reaches_in = [&](const SimulatedArm& arm) { return arm.ReachesInto(space); };
  return std::ranges::none_of(pieces_, lies_there) && std::ranges::none_of(arms_, reaches_in);
}

bool World::IsAboutToFeed() const { return std::ranges::any_of(feeders_, &Feeder::counting_down); }

bool World::IsActive() const {
  return IsAboutToFeed() || std::ranges::any_of(arms_, &SimulatedArm::busy) ||
         std::ranges::any_of(figures_, &Figure::busy) ||
         std::ranges::any_of(pieces_, [](const auto& entry) {
           return !entry.second.resting() && !entry.second.held();
         });
}

}  // namespace tandem::sim
