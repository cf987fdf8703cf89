#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "agents/logic/term.h"

namespace tandem {

/// Something that happened to a belief or a goal, or the pattern of it that a plan answers.
struct Trigger {
  enum class Kind : std::uint8_t {
    kAdded,          ///< `+belief`
    kRemoved,        ///< `-belief`
    kAchieve,        ///< `+!goal`
    kTest,           ///< `+?goal`
    kAchieveFailed,  ///< `-!goal`
    kTestFailed,     ///< `-?goal`
    kAchieveState,   ///< `^!goal[state(S)]`
    kTestState,      ///< `^?goal[state(S)]`
    kBeliefState,    ///< `^belief`, which only `.signal` and `.at` can raise
  };
  static constexpr std::size_t kKinds = 9;

  Kind kind = Kind::kAdded;
  Term literal;

  [[nodiscard]] bool is_belief() const { return kind <= Kind::kRemoved; }
  [[nodiscard]] bool is_goal() const { return kind == Kind::kAchieve || kind == Kind::kTest; }
  [[nodiscard]] bool is_failure() const {
    return kind == Kind::kAchieveFailed || kind == Kind::kTestFailed;
  }
  [[nodiscard]] bool is_state() const { return kind >= Kind::kAchieveState; }
  /// Of a goal or its failure.
  [[nodiscard]] bool is_test() const { return kind == Kind::kTest || kind == Kind::kTestFailed; }
};

/// How its kind is written, such as `+!`, and back.
[[nodiscard]] std::string_view PrefixOf(const Trigger& trigger);
[[nodiscard]] std::optional<Trigger::Kind> TriggerKindOf(std::string_view prefix);

/// A trigger as data, the way that `{ +!goal }` reaches an action, and back.
[[nodiscard]] Term ToTerm(const Trigger& trigger);
[[nodiscard]] std::optional<Trigger> ToTrigger(const Term& term);

[[nodiscard]] std::string ToString(const Trigger& trigger);

}  // namespace tandem
