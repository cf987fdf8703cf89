#include "agents/plans/mind.h"

#include <algorithm>

#include "agents/logic/annotations.h"
#include "agents/runtime/basic_behaviours.h"

namespace tandem::plans {
namespace {

void ForgetAllBut(const Term& fact, KnowledgeBase& beliefs) {
  const Term bare = WithAnnotations(fact, {});
  const auto anything = [](const Term&) { return Term::Variable(); };
  for (const Clause& clause : beliefs.Clauses(bare.Rebuilt(anything, Term::EmptyList()))) {
    if (!clause.body && WithAnnotations(clause.head, {}) != bare) beliefs.Remove(ValueOf(clause));
  }
}

// What an agent takes from others, and what it does to make room for it.
class Doorman {
 public:
  struct Welcome {
    bool (*describes)(const Term&);
    bool is_goal;
  };

  static Doorman& Of(Reasoner& reasoner) {
    auto& doorman = reasoner.Kept<Doorman>();
    if (std::exchange(doorman.is_posted_, true)) return doorman;
    std::function<bool(const Message&)>& accept = reasoner.choices().accept;
    accept = [&doorman, &agent = reasoner.agent(), earlier = accept](const Message& message) {
      return (!earlier || earlier(message)) && doorman.Receive(message, agent);
    };
    return doorman;
  }

  std::vector<Welcome> welcome;
  std::vector<Predicate> latest;

 private:
  bool Receive(const Message& message, Agent& agent) const {
    const Symbol act = message.performative;
    if (act.name().starts_with("ask") || message.sender == agent.name()) return true;
    const Term& content = message.content;
    const std::vector<Term> items = content.is_list() ? ToVector(content) : std::vector{content};
    const bool is_goal = act == "achieve"_sym || act == "unachieve"_sym;
    const auto is_welcome = [&](const Term& item) {
      return std::ranges::any_of(welcome, [&](const Welcome& word) {
        return word.is_goal == is_goal && word.describes(item);
      });
    };
    if (!welcome.empty() && !std::ranges::all_of(items, is_welcome)) {
      agent.Warn("refused '" + act.name() + "' of " + Abbreviate(content, Failure::kLongestQuote) +
                 " from " + message.sender + ", which is not among what it accepts");
      return false;
    }
    for (const Term& item : items) {
      if (act == "tell"_sym && item.is_literal() &&
          std::ranges::count(latest, Predicate::Of(item)) > 0) {
        ForgetAllBut(item, agent.beliefs());
      }
    }
    return true;
  }

  bool is_posted_ = false;
};

Reasoner& ReasonerOf(Agent& agent) {
  BdiBehaviour* mind = BdiBehaviour::Of(agent);
  return (mind != nullptr ? *mind : *agent.Add<BdiBehaviour>()).reasoner();
}

}  // namespace

Mind::Mind(Agent& agent) : Mind(ReasonerOf(agent)) {}

void Mind::Attach(Sensor sensor) {
  agent().Add<OneShot>(std::move(sensor.name), [mind = *this, sense = std::move(sensor.sense)](
                                                   Behaviour&) { return sense(mind); });
}

void Mind::Write(Sort sort, const Term& fact) {
  if (sort == Sort::kGoal)
    return reasoner_->Post({Trigger::Kind::kAchieve, WithDefaultSource(fact)});
  if (sort == Sort::kLatest) ForgetAllBut(fact, agent().beliefs());
  agent().beliefs().Add(fact);
}

bool Mind::Send(const std::string& receiver, Sort sort, const Term& fact) {
  const char* performative = sort == Sort::kGoal     ? "achieve"
                             : sort == Sort::kSignal ? "signal"
                                                     : "tell";
  return agent().Send(MakeMessage(receiver, performative, fact));
}

bool Mind::Abolish(const Term& pattern) {
  internal::Numbering numbering({});
  const Term numbered = numbering.Apply(pattern);
  bool was_there = false;
  const Subscription watch =
      agent().beliefs().Listen([&](const BeliefChange&) { was_there = true; });
  agent().beliefs().Abolish(
      ValueOf({numbered, {}, static_cast<std::uint32_t>(numbering.names().size())}));
  return was_there;
}

void Mind::Admit(bool (*describes)(const Term&), const Predicate& word, Sort sort) {
  Doorman::Of(*reasoner_).welcome.push_back({describes, sort == Sort::kGoal});
  if (sort == Sort::kLatest) KeepOnlyLatest(word);
}

void Mind::KeepOnlyLatest(const Predicate& word) {
  std::vector<Predicate>& latest = Doorman::Of(*reasoner_).latest;
  if (std::ranges::count(latest, word) == 0) latest.push_back(word);
}

std::vector<Term> Mind::Collect(const Term& pattern, std::vector<Symbol> variables) const {
  internal::Numbering numbering(std::move(variables));
  const Term formula = numbering.Apply(pattern);
  Solver solver(agent().beliefs());
  const Base base =
      solver.bindings().Allocate(static_cast<std::uint32_t>(numbering.names().size()));
  return solver.Collect(numbering.FirstSlots(), formula, base);
}

}  // namespace tandem::plans
