#pragma once

#include <optional>
#include <string>

#include "agents/logic/builtins.h"
#include "agents/logic/knowledge_base.h"
#include "sim/referee.h"

namespace tandem::sim {

/// A scenario's goal: a formula, which is proved against what the referee has found. The facts of
/// pieces are not stored, so a long run takes no more room for them.
class Goal final : private Builtins {
 public:
  /// How often a goal that names the time is tried.
  static constexpr Duration kTick = std::chrono::milliseconds(100);

  /// `world` and `referee` must outlive it.
  /// @param packed As `WorldSetup::goal`.
  Goal(const std::string& packed, const World& world, const Referee& referee);
  Goal(const Goal&) = delete;
  Goal& operator=(const Goal&) = delete;

  /// Call it after the referee has observed. A goal that is met stays so until a piece changes.
  /// @throws std::runtime_error if the formula cannot be decided.
  void Update();

  /// Since when it has been met, if it is.
  [[nodiscard]] std::optional<Time> met() const { return met_; }
  /// Whether it is unmet, and might be met by time alone.
  [[nodiscard]] bool awaits_time() const { return !met_ && names_time_; }
  /// Whether it asks how many pieces are yet to come, and so is about all of them.
  [[nodiscard]] bool needs_whole_supply() const { return names_supply_; }

 private:
  bool Prove(BuiltinCall& call) override;
  Term Evaluate(BuiltinCall& call) override;
  void OnNewRule() override {}
  void Warn(const std::string& text) override { throw LogicError(text); }

  void NoteNames(const Term& formula);
  bool ProveOfSomePiece(BuiltinCall& call, const Term& asked) const;
  // No term if there is no such fact of that piece.
  [[nodiscard]] Term FactLike(const Term& asked, int piece) const;

  const World& world_;
  const Referee& referee_;
  KnowledgeBase rules_;
  bool names_time_ = false;
  bool names_supply_ = false;
  std::optional<std::uint64_t> revision_;
  std::optional<Time> met_;
};

}  // namespace tandem::sim
