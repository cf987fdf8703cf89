#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "agents/organisation/boards/board.h"

namespace tandem::organisation {

/// One instance of a group: who plays which role, and which schemes it is responsible for.
class GroupBoard final : public Board {
 public:
  static constexpr const char* kClass = "ora4mas.nopl.GroupBoard";

  GroupBoard();

  /// @throws LogicError if the specification has no such group.
  void Open(const std::string& type);
  void Refresh() override;

  [[nodiscard]] const GroupSpec& spec() const { return spec_; }
  /// By role.
  [[nodiscard]] const std::map<std::string, std::set<std::string>>& players() const {
    return players_;
  }
  [[nodiscard]] const std::string& parent() const { return parent_; }
  [[nodiscard]] const std::vector<std::string>& schemes() const { return schemes_; }
  [[nodiscard]] bool IsWellFormed() const;
  /// Those who play it, or a role that descends from it.
  [[nodiscard]] std::set<std::string> PlayersOf(const std::string& role) const;
  [[nodiscard]] bool Plays(const std::string& agent, const std::string& role) const;

  void ForgetScheme(const std::string& scheme);

 private:
  void Init(const std::string& file, const std::string& type);
  Outcome AdoptRole(const std::string& role) { return Appoint(caller(), role); }
  Outcome LeaveRole(const std::string& role) { return Discharge(caller(), role); }
  Outcome AddScheme(const std::string& scheme);
  Outcome AddSchemeWhenFormed(const std::string& scheme);
  Outcome RemoveScheme(const std::string& scheme);
  Outcome SetParent(const std::string& parent);
  Outcome AddRole(const std::string& role);
  Outcome SetCardinality(const std::string& element, const std::string& which, int least, int most);

  std::optional<Outcome> Administer(const Term& command) override;
  void OnLeave(const std::string& agent) override;
  void Withdraw() override;

  Outcome Appoint(const std::string& agent, const std::string& role);
  Outcome Discharge(const std::string& agent, const std::string& role);
  Outcome CheckAppointment(const std::string& agent, const std::string& role);
  Outcome CheckDeparture(const std::string& agent);
  Outcome RequireScheme(const std::string& scheme) const;
  void TakeOn(const std::string& scheme);
  void Propagate();
  [[nodiscard]] std::size_t CountSubgroups(const std::string& type) const;

  GroupSpec spec_;
  Term description_;
  std::map<std::string, std::set<std::string>> players_;
  std::string parent_;
  std::vector<std::string> subgroups_;
  std::vector<std::string> schemes_;
  std::vector<std::string> schemes_to_come_;  // Once it is well formed.
  Subscription roles_;
};

}  // namespace tandem::organisation
