#pragma once

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "agents/bdi/source_position.h"
#include "agents/logic/term.h"

namespace tandem {

/// An action was given an argument of the wrong kind, or the wrong number of them.
class ArgumentError : public LogicError {
 public:
  using LogicError::LogicError;
};

/// Why a step failed. A failure plan sees it as `-!goal[error(E), error_msg(Text), ...]`.
struct Failure {
  /// How much of a term a message quotes, in bytes.
  static constexpr std::size_t kLongestQuote = 1000;

  /// One that tells a failure plan nothing, as `.fail_goal` does.
  Failure() = default;
  /// @param error An atom for plans to match, such as `out_of_reach`.
  /// @param message A sentence for people.
  Failure(std::string_view error, std::string message)
      : error(Term::Atom(error)), message(std::move(message)) {}

  static Failure Dropped() { return {"dropped", "the intention was dropped"}; }

  Term error;
  std::string message;
  std::vector<Term> annotations;  ///< Any more that the failure plan should see.
  Term code;                      ///< The step that failed; the reasoner fills this in.
  SourcePosition position;        ///< Likewise.
};

/// What an exception in an action comes to.
[[nodiscard]] Failure FailureFrom(const std::exception& error);

/// `goal` with the annotations that tell a failure plan about `failure`, and back.
[[nodiscard]] Term WithFailure(const Term& goal, const Failure& failure);
[[nodiscard]] Failure FailureIn(const Term& goal);

/// How a step or an action ended: `true`, `false`, or a `Failure` that says why.
class [[nodiscard]] Outcome {
 public:
  // NOLINTBEGIN(google-explicit-constructor): an action returns any of them as it is.
  Outcome(std::same_as<bool> auto succeeded) : succeeded_(succeeded) {}
  Outcome(Failure failure) : failure_(std::make_shared<Failure>(std::move(failure))) {}
  // NOLINTEND(google-explicit-constructor)

  explicit operator bool() const { return succeeded_; }
  [[nodiscard]] bool has_reason() const { return failure_ != nullptr; }
  /// Of an outcome that is no success. A bare `false` is Jason's `ia_failed`.
  [[nodiscard]] Failure failure() const { return failure_ ? *failure_ : Failure("ia_failed", ""); }

 private:
  bool succeeded_ = false;
  std::shared_ptr<const Failure> failure_;
};

}  // namespace tandem
