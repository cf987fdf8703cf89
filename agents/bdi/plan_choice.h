#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "agents/bdi/choices.h"
#include "agents/bdi/intention.h"

namespace tandem {

/// How one plan fared with an event.
struct Attempt {
  enum class Verdict : std::uint8_t { kChosen, kOtherEvent, kContextFalse, kNotTried };

  std::shared_ptr<const Plan> plan;
  Verdict verdict;
  Term failed_part;  ///< Of a false context: the furthest of its conjuncts that had no solution.
};

/// Chooses plans for one event after another, and remembers why it passed each over.
///
/// It takes its notes as it goes. Proving a context again to explain it would change the run,
/// because a context may draw a random number or print.
class PlanChoice {
 public:
  enum class Result : std::uint8_t { kAdopted, kNoCandidate, kNoneApplies, kRefused };

  PlanChoice(const PlanLibrary& plans, const Choices& choices) : plans_(plans), choices_(choices) {}

  /// Whether a failed part shows its variables' values, which takes time.
  void set_shows_values(bool shows) { shows_values_ = shows; }

  /// Pushes a plan for `event` onto `intention`, from the subplans in scope or else the library.
  /// @param only_subplans Whether to keep to the subplans of its top frame.
  Result Adopt(Intention& intention, const Trigger& event, bool only_subplans = false);
  /// Whether any plan in scope at the top of `intention` has the kind and predicate of `event`.
  [[nodiscard]] bool HasCandidate(const Intention& intention, const Trigger& event) const;

  /// What became of each candidate for the last event.
  [[nodiscard]] std::vector<Attempt> Explain() const;
  /// Where the last event was raised, if its frame was ended before the choice.
  [[nodiscard]] SourcePosition departure() const;

 private:
  // The candidates from one library, and the frame whose subplans they are.
  struct Shelf {
    PlanLibrary::Family family;
    std::uint32_t scope;
  };
  struct Fit {
    std::shared_ptr<const Plan> plan;
    Base base = 0;
    std::uint32_t scope = Frame::kNoFrame;  // That of its shelf.
  };
  struct Rejection {
    const Plan* plan;
    int conjunct;
    Term failed_part;  // No term if it is the whole context.
  };

  void GatherShelves(const Intention& intention, const Trigger& event, bool only_subplans);
  [[nodiscard]] bool IsTailCall(const Frame& caller, std::uint32_t index,
                                const Trigger& event) const;
  Frame::Exit MakeWay(Intention& intention, const Trigger& event);
  Result TakeFirst(Intention& intention, const Trigger& event, Fit& fit);
  Result AskChooser(Intention& intention, const Trigger& event, Fit& fit);
  static bool Fits(Intention& intention, const Plan& plan, Fit& fit, const Term& literal);
  bool Holds(Solver& solver, const Plan& plan, Base base);
  bool Search(Solver& solver, const Plan& plan, Base base);
  bool Prove(Solver& solver, const Term& conjuncts, Base base, int index, Rejection& furthest);

  const PlanLibrary& plans_;
  const Choices& choices_;
  std::vector<Shelf> shelves_;
  std::vector<Rejection> rejections_;
  const Plan* chosen_ = nullptr;
  std::shared_ptr<const Plan> departed_plan_;
  std::uint32_t departed_step_ = 0;
  std::uint32_t bound_before_ = 0;  // The trail's height before the event's variables went on it.
  bool shows_values_ = false;
};

}  // namespace tandem
