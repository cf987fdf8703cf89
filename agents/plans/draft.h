#pragma once

#include <functional>
#include <memory>
#include <source_location>
#include <span>
#include <vector>

#include "agents/bdi/reasoner.h"

namespace tandem::plans::internal {

/// Numbers the slots of phrases by their names. Those that are `first` get the first numbers, and
/// each `_` one of its own.
class Numbering {
 public:
  explicit Numbering(std::vector<Symbol> first)
      : first_count_(first.size()), names_(std::move(first)) {}

  [[nodiscard]] Term Apply(const Term& phrase);
  /// A structure of the slots that came first, which carries their values once they are bound.
  [[nodiscard]] Term FirstSlots() const;
  [[nodiscard]] const std::vector<Symbol>& names() const { return names_; }

 private:
  std::size_t first_count_;
  std::vector<Symbol> names_;
};

/// What every body that is written in C++ has in common: to the reasoner, it is one opaque step.
class CppBody : public PlanBody {
 public:
  [[nodiscard]] Site Describe(std::uint32_t step) const override;
  [[nodiscard]] std::uint32_t size() const override { return 1; }
  [[nodiscard]] Term From(std::uint32_t step) const override;

 private:
  friend class Draft;
  SourcePosition position_;
};

/// A plan while it is being written, less all that depends on its types.
class Draft {
 public:
  Draft(Reasoner& reasoner, Trigger trigger, const std::source_location& where);

  void Require(Term phrase) { conditions_.push_back(std::move(phrase)); }
  /// Makes `test` an action of the agent's, and requires it of those variables.
  void Require(std::string_view label, std::span<const Symbol> variables,
               std::function<bool(const ActionCall&)> test);
  /// Adds the plan to the agent's library.
  /// @param variables Those that its body reads, as its first slots. The trigger's come first.
  void Finish(std::vector<Symbol> variables, Plan::TypeTest admits, std::shared_ptr<CppBody> body);

 private:
  Reasoner* reasoner_;
  Trigger trigger_;
  std::vector<Term> conditions_;
  SourcePosition position_;
};

}  // namespace tandem::plans::internal
