#include "agents/environment/environment.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/scheduler.h"

namespace tandem {
namespace {

const Term& Checked(const Term& percept) {
  if (!percept.is_literal() || !percept.is_ground()) {
    throw LogicError(ToString(percept) + " cannot be a percept, which is a ground literal");
  }
  return percept;
}

Term AsBelief(const Term& percept) { return Annotated(percept, {Literal("source", "percept")}); }

bool Erase(std::set<Term>& percepts, const Term& pattern) {
  if (pattern.is_ground() && percepts.erase(pattern) > 0) return true;
  return std::erase_if(percepts, [&](const Term& each) { return CanUnify(pattern, each); }) > 0;
}

}  // namespace

class Environment::Link final : public Situation {
 public:
  Link(Environment& environment, Agent& agent) : environment_(environment), agent_(agent) {}

  ~Link() override {
    environment_.up_to_date_.erase(agent_.name());
    environment_.agents_.erase(agent_.name());
    // When the whole run ends, the host may have gone first.
    if (environment_.host_ == nullptr) return;
    environment_.OnLeave(agent_.name());
    environment_.host().Wake();
  }

  void Outdate() {
    has_news_ = true;
    agent_.Wake();
  }

  [[nodiscard]] bool has_news() const override { return has_news_; }

  void Perceive() override {
    has_news_ = false;
    environment_.up_to_date_[agent_.name()] = this;
    std::vector<Term> present;
    std::ranges::set_union(environment_.shared_, environment_.own_[agent_.name()],
                           std::back_inserter(present));
    for (const Term& percept : perceived_) {
      if (!std::ranges::binary_search(present, percept)) agent_.beliefs().Remove(AsBelief(percept));
    }
    // All of them, since a plan may have removed one that is still there.
    for (const Term& percept : present) agent_.beliefs().Add(AsBelief(percept));
    perceived_ = std::move(present);
  }

  Task<Outcome> Act(ActionCall call) override {
    const Cleanup wake_host([this] {
      if (environment_.host_ != nullptr) environment_.host().Wake();
    });
    Task<Outcome> acting = environment_.Act(agent_.name(), call.Whole());
    const Outcome outcome = co_await acting;
    if (outcome || outcome.has_reason()) co_return outcome;
    co_return Failure("action_failed", "");
  }

 private:
  Environment& environment_;
  Agent& agent_;
  std::vector<Term> perceived_;
  bool has_news_ = true;
};

void Environment::Open(Scheduler& scheduler, const std::string& name,
                       std::span<const Term> arguments) {
  host_ = &scheduler.SpawnService(name);
  const auto presence = std::make_shared<Cleanup>([this] { host_ = nullptr; });
  host_->Add<OneShot>("the environment", [this, presence](Behaviour&) -> Task<> {
    co_await Run();
    co_await Doze({"agents to act", WaitReason::Kind::kService});
  });
  Start(arguments);
}

void Environment::Admit(BdiBehaviour& mind) {
  Agent& agent = mind.agent();
  mind.reasoner().set_situation(std::make_unique<Link>(*this, agent));
  agents_.insert(agent.name());
  OnJoin(agent.name());
  host().Wake();
}

void Environment::AddPercept(const Term& percept) {
  if (shared_.insert(Checked(percept)).second) Announce();
}

void Environment::RemovePercepts(const Term& pattern) {
  if (Erase(shared_, pattern)) Announce();
}

void Environment::AddPercept(const std::string& agent, const Term& percept) {
  if (own_[agent].insert(Checked(percept)).second) Announce(agent);
}

void Environment::RemovePercepts(const std::string& agent, const Term& pattern) {
  if (Erase(own_[agent], pattern)) Announce(agent);
}

void Environment::Announce() {
  for (const auto& [name, link] : std::exchange(up_to_date_, {})) link->Outdate();
}

void Environment::Announce(const std::string& agent) {
  if (const auto entry = up_to_date_.extract(agent)) entry.mapped()->Outdate();
}

}  // namespace tandem
