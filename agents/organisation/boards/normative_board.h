#pragma once

#include <set>
#include <string>

#include "agents/organisation/boards/board.h"
#include "agents/organisation/scheme.h"

namespace tandem::organisation {

class GroupBoard;

/// Says which of a group's players must, and which may, commit to the missions of a scheme.
class NormativeBoard final : public Board {
 public:
  static constexpr const char* kClass = "ora4mas.nopl.NormativeBoard";

  NormativeBoard();

  void Open(std::string group, std::string scheme, std::shared_ptr<Specification> whole);
  void Refresh() override;

 private:
  void AddFact(const Term& fact);
  void RemoveFact(const Term& pattern);
  Outcome Load(const Term& program);

  [[nodiscard]] Standing StandingOf(const Duty& duty, const GroupBoard& group,
                                    const Scheme& scheme) const;
  [[nodiscard]] const Norm* FindObligation(const std::string& agent, const MissionSpec& mission,
                                           const GroupBoard& group, const Scheme& scheme) const;
  [[nodiscard]] bool Applies(const Norm& norm, const std::string& agent) const;
  void AddStateOf(const Scheme& scheme, KnowledgeBase& known) const;
  void ImposeMission(const MissionSpec& mission, const GroupBoard& group, const Scheme& scheme);

  std::string group_;  // These two are empty in one that was made by itself.
  std::string scheme_;
  std::set<Term> facts_;
};

}  // namespace tandem::organisation
