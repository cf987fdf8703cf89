#include "sim/referee.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace tandem::sim {
namespace {

using Json = nlohmann::ordered_json;

// A piece on the cup of an arm that stands still trembles by less.
constexpr double kLeastMotion = 0.001;

Json ToJson(const Eigen::Vector3d& p) { return {p.x(), p.y(), p.z()}; }

}  // namespace

Referee::Referee(const World& world, const HoldsClaim& holds_claim)
    : world_(world), activity_(world.arms().size()) {
  for (const SimulatedArm& arm : world.arms()) {
    monitors_.emplace_back(arm.kinematics(), world.cell().zones,
                           std::bind_front(holds_claim, monitors_.size()));
  }
  Observe();
}

void Referee::Observe() {
  if (world_.IsAboutToFeed()) last_progress_ = last_motion_of_pieces_ = world_.time();
  ObservePieces();
  ObserveArms();
}

void Referee::NoteAdded() {
  ++added_;
  NoteEdit();
}

void Referee::NoteMoved(int id) {
  records_.at(id).ever_settled = false;
  NoteEdit();
}

void Referee::NoteTakenAway(int id) {
  --fates_[records_.at(id).fate];
  records_.erase(id);
  present_.erase(id);
  ++taken_away_;
  NoteEdit();
}

void Referee::NoteEdit() {
  last_progress_ = last_motion_ = last_motion_of_pieces_ = world_.time();
  ObservePieces();
}

void Referee::ObservePieces() {
  for (const auto& [id, piece] : world_.pieces()) {
    if (present_.insert(id).second) {
      records_[id] = {piece.shape(), piece.p_WP(), piece.p_WP(), piece.p_WP(), world_.time()};
      ++fates_[Fate::kOpen];
      last_progress_ = last_motion_of_pieces_ = world_.time();
    }
    Record& record = records_[id];
    if (!(piece.p_WP() - record.p_moved).isZero(kLeastMotion)) {
      record.p_moved = piece.p_WP();
      record.last_motion = last_motion_of_pieces_ = world_.time();
    }
    if (piece.resting()) record.p_rest = piece.p_WP();
    if (std::exchange(record.resting, piece.resting()) != piece.resting()) {
      Decide(record, record.resting ? Judge(record) : Fate::kOpen);
    }
  }
  if (present_.size() == world_.pieces().size()) return;
  std::erase_if(present_, [this](int id) {
    if (world_.pieces().contains(id)) return false;
    if (!records_[id].resting) Decide(records_[id], Fate::kLost);
    return true;
  });
}

void Referee::Decide(Record& record, Fate fate) {
  --fates_[std::exchange(record.fate, fate)];
  ++fates_[fate];
  if (fate != Fate::kOpen && !std::exchange(record.ever_settled, true))
    last_progress_ = world_.time();
}

Referee::Fate Referee::Judge(const Record& record) const {
  const std::vector<robot::Place>& places = world_.cell().places;
  const auto is_for_it = [&](const robot::Place& p) {
    return p.bin && p.bin->shape == record.shape;
  };
  for (const robot::Place& place : places) {
    if (!place.bin || !SpaceOfBin(place).contains(record.p_rest)) continue;
    const bool rightly_rejected =
        place.bin->shape == vision::kUnknownShape && std::ranges::none_of(places, is_for_it);
    return is_for_it(place) || rightly_rejected ? Fate::kSorted : Fate::kMissorted;
  }
  return Fate::kOpen;
}

void Referee::ObserveArms() {
  int moving = 0;
  for (std::size_t i = 0; i < monitors_.size(); ++i) {
    monitors_[i].Observe(world_.arms()[i].state().q);
    if (!monitors_[i].moved()) continue;
    activity_[i] = {activity_[i].total + kStep, world_.time()};
    ++moving;
  }
  if (moving > 0) last_motion_ = world_.time();
  if (moving > 1) moving_together_ += kStep;

  std::set<std::pair<Part, Part>> touching;
  world_.physics().ForEachContact(0, [&](const btCollisionObject& a, const btCollisionObject& b) {
    const std::array parts = {Part::Of(a), Part::Of(b)};
    if (std::ranges::count(parts, Part::Kind::kPiece, &Part::kind) == 0) {
      touching.emplace(std::ranges::min(parts), std::ranges::max(parts));
    }
  });
  collisions_.Update(std::move(touching));
}

int Referee::Count(Fate fate) const {
  const auto count = fates_.find(fate);
  return count == fates_.end() ? 0 : count->second;
}

bool Referee::HasWorkLeft() const { return world_.pieces_to_feed() > 0 || Count(Fate::kOpen) > 0; }

Time Referee::StallsAt(Duration warning) const {
  return HasWorkLeft() ? last_motion_of_pieces_ + warning : kNever;
}

Score Referee::score() const {
  const auto counted = static_cast<int>(records_.size());
  Score score{.fed = counted + taken_away_ - added_,
              .sorted = Count(Fate::kSorted),
              .missorted = Count(Fate::kMissorted),
              .lost = Count(Fate::kLost),
              .collisions = collisions_.count(),
              .added = added_,
              .taken_away = taken_away_,
              .goal = counted + world_.pieces_to_feed()};
  for (const ArmMonitor& monitor : monitors_) {
    score.collisions += monitor.self_collisions();
    score.zone_violations += monitor.zone_violations();
    if (!excused_.contains(&monitor)) score.limit_violations += monitor.limit_violations();
  }
  return score;
}

std::string Referee::Report(int frames) const {
  const Score total = score();
  Json report = {{"fed", total.fed},
                 {"sorted", total.sorted},
                 {"missorted", total.missorted},
                 {"lost", total.lost},
                 {"added", total.added},
                 {"taken_away", total.taken_away},
                 {"goal", total.goal},
                 {"frames", frames},
                 {"collisions", total.collisions},
                 {"zone_violations", total.zone_violations},
                 {"limit_violations", total.limit_violations},
                 {"overlap_seconds", ToSeconds(moving_together_)},
                 {"arms", Json::array()},
                 {"bins", Json::array()},
                 {"pieces", Json::array()}};
  for (std::size_t i = 0; i < monitors_.size(); ++i) {
    const SimulatedArm& arm = world_.arms()[i];
    const Eigen::Isometry3d& X_WB = arm.kinematics().X_WB();
    const Eigen::Quaterniond R_WB(X_WB.linear());
    const Eigen::VectorXd& q = arm.state().q;
    report["arms"].push_back({{"name", arm.name()},
                              {"position", ToJson(X_WB.translation())},
                              {"quaternion_wxyz", {R_WB.w(), R_WB.x(), R_WB.y(), R_WB.z()}},
                              {"q", std::vector(q.begin(), q.end())},
                              {"waiting_seconds", ToSeconds(world_.time() - time_in_motion(i))}});
  }
  for (const robot::Place& place : world_.cell().places) {
    if (!place.bin) continue;
    const Eigen::AlignedBox3d space = SpaceOfBin(place);
    report["bins"].push_back({{"name", place.name},
                              {"shape", place.bin->shape},
                              {"min", ToJson(space.min())},
                              {"max", ToJson(space.max())}});
  }
  for (const auto& [id, record] : records_) {
    report["pieces"].push_back({{"id", id},
                                {"shape", record.shape},
                                {"start", ToJson(record.p_start)},
                                {"end", ToJson(record.p_rest)}});
  }
  return report.dump();
}

}  // namespace tandem::sim
