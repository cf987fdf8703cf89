#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "sim/arm_monitor.h"
#include "sim/excuses.h"
#include "sim/world.h"

namespace tandem::sim {

struct Score {
  int fed = 0;
  int sorted = 0;  ///< At rest in a bin for its shape, in a reject bin if it has none, or in a slot
                   ///< that asks for it.
  int missorted = 0;  ///< At rest in any other bin, or slot with an order.
  int lost = 0;       ///< Fallen from the tables.
  int collisions = 0;
  int zone_violations = 0;
  int limit_violations = 0;
  int added = 0;       ///< By the user.
  int taken_away = 0;  ///< By the user or a fault. Such a piece is in no other count of fates.
  int to_sort = 0;     ///< The feeders' supply, with those changes.
  // What faults have put beyond the arms.
  int out_of_reach = 0;
  int toppled = 0;
  int dropped_into_bin = 0;

  [[nodiscard]] int excused() const { return out_of_reach + toppled + dropped_into_bin; }
};

/// Scores a run from the physics. Nothing else knows where pieces really are, or what they are.
class Referee {
 public:
  using HoldsClaim = std::function<bool(std::size_t arm, const std::string& zone)>;

  /// What a piece is, and how it last came to rest.
  struct Finding {
    std::string shape;
    std::string_view colour;
    const robot::Place* place = nullptr;  ///< Null while it moves, or lies outside every place.
    double yaw = 0;
    int symmetry = 1;
    Time since{};
  };

  /// `world` must outlive it.
  Referee(const World& world, const HoldsClaim& holds_claim);

  /// Call it after every step.
  void Observe();
  /// The part of that which is due when pieces have come or gone between two steps.
  void ObservePieces();

  /// Call one of these at once when the user has changed the world.
  void NoteAdded();
  void NoteMoved(int id);
  void NoteTakenAway(int id);
  /// A fault has moved the piece, or loosed it. Only after that is any piece excused.
  void NoteDisturbed(int id);

  /// Until then, a piece of that shape might rightly be rejected.
  void NoteTaught(const std::string& shape) { untaught_.erase(shape); }

  /// For a goal that may be met with pieces still to come: the score leaves those out.
  void CountOnlyWhatIsFed() { counts_supply_ = false; }
  /// For the twin of a real arm, which keeps to its own limits and is only followed here.
  void ExemptFromLimits(std::size_t arm) { exempt_from_limits_.insert(&monitors_.at(arm)); }

  [[nodiscard]] Score score() const;
  /// Whether any piece is yet to be fed, or to reach a bin or the floor.
  [[nodiscard]] bool HasWorkLeft() const;
  [[nodiscard]] bool IsOpen(int piece) const { return records_.at(piece).fate == Fate::kOpen; }
  [[nodiscard]] bool IsExcused(int piece) const { return records_.at(piece).fate > Fate::kLost; }
  [[nodiscard]] bool IsSorted(int piece) const { return records_.at(piece).fate == Fate::kSorted; }
  [[nodiscard]] const Finding& FindingOn(int piece) const { return records_.at(piece); }
  /// The first id from `least` on of a piece that has not been taken away, if there is one.
  [[nodiscard]] std::optional<int> FirstPieceFrom(int least) const;
  /// It grows whenever any of those may have changed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// When no piece will have moved for `warning`, unless one does. `kNever` with no work left.
  [[nodiscard]] Time StallsAt(Duration warning) const;
  /// When a piece was last fed or about to be, first reached a bin, was lost, or was edited.
  [[nodiscard]] Time last_progress() const { return last_progress_; }
  /// Of any arm, or of the user's hand.
  [[nodiscard]] Time last_motion() const { return last_motion_; }
  [[nodiscard]] Time last_motion_of_arm(std::size_t arm) const { return activity_[arm].last; }
  [[nodiscard]] Time last_motion_of_piece(int id) const { return records_.at(id).last_motion; }
  [[nodiscard]] Duration time_in_motion(std::size_t arm) const { return activity_[arm].total; }

  /// The referee's part of the run's report, as JSON, but for its pieces.
  [[nodiscard]] std::string Report(int frames) const;
  /// Those, as a JSON array.
  [[nodiscard]] std::string ReportPieces() const;

 private:
  enum class Fate : std::uint8_t {
    kOpen,
    kSorted,
    kMissorted,
    kLost,
    kOutOfReach,
    kToppled,
    kDroppedIntoBin
  };

  struct Record : Finding {
    Eigen::Vector3d p_start;
    Eigen::Vector3d p_rest;
    Eigen::Vector3d p_moved;  // Where it was at its last motion.
    Time last_motion{};
    Fate fate = Fate::kOpen;
    bool resting = false;
    bool ever_settled = false;
    bool placed = false;    // An arm let go of it on purpose, and no fault has moved it since.
    bool untaught = false;  // Whether its shape was, when it was fed.
  };

  struct Activity {
    Duration total{};
    Time last{};
    std::optional<int> held;
  };

  void NoteEdit();
  void ObserveArms();
  void ObservePeople();
  void Enrol(int id, const Piece& piece);
  void Locate(Record& record, const Piece& piece) const;
  void Decide(Record& record, Fate fate);
  [[nodiscard]] int Count(Fate fate) const;
  [[nodiscard]] Fate Judge(const Record& record, const Piece& piece);
  void ExcuseTheCovered();

  const World& world_;
  std::map<int, Record> records_;
  std::set<int> present_;
  std::map<Fate, int> fates_;
  std::deque<ArmMonitor> monitors_;
  std::set<const ArmMonitor*> exempt_from_limits_;
  std::vector<Activity> activity_;  // For each arm.
  Duration moving_together_{};
  Episodes<std::pair<Part, Part>> collisions_;
  Episodes<std::pair<std::size_t, std::size_t>> blows_;  // Of a moving arm on a person.
  std::set<std::string> untaught_;
  std::uint64_t revision_ = 0;
  Time last_progress_{};
  Time last_motion_{};
  Time last_motion_of_pieces_{};
  int added_ = 0;
  std::map<int, std::string> taken_away_;  // Their shapes, by id.
  Retrievability retrievability_{world_.cell()};
  bool counts_supply_ = true;
  bool disturbed_ = false;
  std::set<int> covered_;
};

}  // namespace tandem::sim
