#include "sim/referee.h"

#include <algorithm>
#include <utility>

#include "agents/robot/cell/layout.h"
#include "vision/palette.h"

namespace tandem::sim {
namespace {

// A piece on the cup of an arm that stands still trembles by less.
constexpr double kLeastMotion = 0.001;

}  // namespace

Referee::Referee(const World& world, const HoldsClaim& holds_claim)
    : world_(world), activity_(world.arms().size()) {
  for (const SimulatedArm& arm : world.arms()) {
    monitors_.emplace_back(arm.kinematics(), world.cell().zones,
                           std::bind_front(holds_claim, monitors_.size()));
  }
  for (const robot::OwnShape& shape : world.cell().shapes) {
    if (!shape.taught) untaught_.insert(shape.name);
  }
  Observe();
}

void Referee::Observe() {
  if (world_.IsAboutToFeed()) last_progress_ = last_motion_of_pieces_ = world_.time();
  ObservePieces();
  ObserveArms();
  ObservePeople();
}

void Referee::NoteAdded() {
  ++added_;
  NoteEdit();
}

void Referee::NoteMoved(int id) {
  Record& record = records_.at(id);
  record.ever_settled = record.resting = false;
  record.place = nullptr;
  Decide(record, Fate::kOpen);
  NoteEdit();
}

void Referee::NoteTakenAway(int id) {
  --fates_[records_.at(id).fate];
  taken_away_[id] = records_.at(id).shape;
  records_.erase(id);
  present_.erase(id);
  covered_.erase(id);
  NoteEdit();
}

void Referee::NoteDisturbed(int id) {
  disturbed_ = true;
  records_.at(id).placed = false;
  for (Activity& arm : activity_) {
    if (arm.held == id) arm.held.reset();
  }
}

void Referee::NoteEdit() {
  ++revision_;
  last_progress_ = last_motion_ = last_motion_of_pieces_ = world_.time();
  ObservePieces();
}

void Referee::Enrol(int id, const Piece& piece) {
  Record& record = records_[id];
  record.shape = piece.shape();
  record.colour = vision::NameOfColour(piece.description().colour);
  record.symmetry = piece.description().shape.symmetry;
  record.p_start = record.p_rest = record.p_moved = piece.p_WP();
  record.untaught = untaught_.contains(piece.shape());
  ++fates_[Fate::kOpen];
  record.last_motion = last_progress_ = last_motion_of_pieces_ = world_.time();
}

void Referee::Locate(Record& record, const Piece& piece) const {
  constexpr double kHeadroom = 0.06;
  record.place = nullptr;
  if (!record.resting) return;
  record.yaw = piece.yaw();
  record.since = world_.time();
  for (const robot::Place& place : world_.cell().places) {
    const Eigen::AlignedBox3d space =
        place.bin ? SpaceOfBin(place) : SpaceAbove(place, kHeadroom).transformed(place.flaw);
    if (record.place == nullptr && space.contains(record.p_rest)) record.place = &place;
  }
}

std::optional<int> Referee::FirstPieceFrom(int least) const {
  const auto found = records_.lower_bound(least);
  return found == records_.end() ? std::nullopt : std::optional(found->first);
}

void Referee::ObservePieces() {
  bool has_changed = present_.size() != world_.pieces().size();
  for (const auto& [id, piece] : world_.pieces()) {
    if (present_.insert(id).second) Enrol(id, piece);
    Record& record = records_[id];
    if (!(piece.p_WP() - record.p_moved).isZero(kLeastMotion)) {
      record.p_moved = piece.p_WP();
      record.last_motion = last_motion_of_pieces_ = world_.time();
    }
    if (piece.resting()) record.p_rest = piece.p_WP();
    if (std::exchange(record.resting, piece.resting()) != piece.resting()) {
      covered_.erase(id);
      Locate(record, piece);
      Decide(record, record.resting ? Judge(record, piece) : Fate::kOpen);
      has_changed = true;
    }
  }
  if (!has_changed) return;
  ++revision_;
  std::erase_if(present_, [this](int id) {
    if (world_.pieces().contains(id)) return false;
    covered_.erase(id);
    if (!records_[id].resting) Decide(records_[id], disturbed_ ? Fate::kOutOfReach : Fate::kLost);
    return true;
  });
  if (disturbed_) ExcuseTheCovered();
}

// For as long as what covers them cannot be picked up itself.
void Referee::ExcuseTheCovered() {
  for (const int id : std::exchange(covered_, {})) Decide(records_.at(id), Fate::kOpen);
  for (const auto& [id, piece] : world_.pieces()) {
    const auto pins_it = [&, &lower = piece](const auto& other) {
      return IsExcused(other.first) && Covers(other.second, lower);
    };
    if (!piece.resting() || !IsOpen(id) || std::ranges::none_of(world_.pieces(), pins_it)) continue;
    covered_.insert(id);
    Decide(records_.at(id), Fate::kOutOfReach);
  }
}

void Referee::Decide(Record& record, Fate fate) {
  --fates_[std::exchange(record.fate, fate)];
  ++fates_[fate];
  if (fate != Fate::kOpen && !std::exchange(record.ever_settled, true))
    last_progress_ = world_.time();
}

Referee::Fate Referee::Judge(const Record& record, const Piece& piece) {
  const std::vector<robot::Place>& places = world_.cell().places;
  const auto is_for_it = [&](const robot::Place& p) {
    return p.bin && p.bin->shape == record.shape;
  };
  if (const robot::Place* place = record.place; place != nullptr && place->bin) {
    const bool rightly_rejected = place->bin->shape == vision::kUnknownShape &&
                                  (record.untaught || std::ranges::none_of(places, is_for_it));
    if (is_for_it(*place) || rightly_rejected) return Fate::kSorted;
    return disturbed_ && !record.placed ? Fate::kDroppedIntoBin : Fate::kMissorted;
  }
  if (record.place != nullptr && record.place->order) {
    const robot::Order& order = *record.place->order;
    const bool is_wanted = (order.shape.empty() || order.shape == record.shape) &&
                           (order.colour.empty() || order.colour == record.colour);
    return is_wanted ? Fate::kSorted : Fate::kMissorted;
  }
  if (!disturbed_) return Fate::kOpen;
  if (IsToppled(piece)) return Fate::kToppled;
  const auto has_it = [&](const robot::Place& place) {
    return robot::AreaOf(place).contains(record.p_rest.head<2>());
  };
  const bool is_astray = std::ranges::none_of(places, has_it);
  return is_astray && !retrievability_.Allows(piece) ? Fate::kOutOfReach : Fate::kOpen;
}

void Referee::ObserveArms() {
  int moving = 0;
  for (std::size_t i = 0; i < monitors_.size(); ++i) {
    monitors_[i].Observe(world_.arms()[i].state().q);
    Activity& activity = activity_[i];
    const std::optional<int> held = std::exchange(activity.held, world_.arms()[i].held_piece());
    if (held && held != activity.held && records_.contains(*held)) records_[*held].placed = true;
    if (activity.held) records_.at(*activity.held).placed = false;
    if (!monitors_[i].moved()) continue;
    activity.total += kStep;
    activity.last = world_.time();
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

void Referee::ObservePeople() {
  std::set<std::pair<std::size_t, std::size_t>> struck;
  for (std::size_t person = 0; person < world_.figures().size(); ++person) {
    const Figure& figure = world_.figures()[person];
    if (figure.busy()) last_motion_ = world_.time();
    for (std::size_t arm = 0; arm < monitors_.size(); ++arm) {
      if (monitors_[arm].moved() && figure.DistanceTo(world_.arms()[arm]) < 0) {
        struck.emplace(person, arm);
      }
    }
  }
  blows_.Update(std::move(struck));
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
  const auto taken_away = static_cast<int>(taken_away_.size());
  Score score{.fed = counted + taken_away - added_,
              .sorted = Count(Fate::kSorted),
              .missorted = Count(Fate::kMissorted),
              .lost = Count(Fate::kLost),
              .collisions = collisions_.count() + blows_.count(),
              .added = added_,
              .taken_away = taken_away,
              .to_sort = counted + (counts_supply_ ? world_.pieces_to_feed() : 0),
              .out_of_reach = Count(Fate::kOutOfReach),
              .toppled = Count(Fate::kToppled),
              .dropped_into_bin = Count(Fate::kDroppedIntoBin)};
  for (const ArmMonitor& monitor : monitors_) {
    score.collisions += monitor.self_collisions();
    score.zone_violations += monitor.zone_violations();
    if (!exempt_from_limits_.contains(&monitor)) {
      score.limit_violations += monitor.limit_violations();
    }
  }
  return score;
}

}  // namespace tandem::sim
