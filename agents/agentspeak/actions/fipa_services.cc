#include "agents/agentspeak/actions/fipa_services.h"

#include <algorithm>

#include "agents/bdi/bdi_behaviour.h"
#include "agents/fipa/protocols.h"
#include "agents/fipa/responder.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::agentspeak {
namespace {

using fipa::Enquiry;

// `(all ?x Formula)` and its kin ask for the values of a term.
bool IsReference(const Term& content) {
  return IsLiteral(content, "all", 2) || IsLiteral(content, "any", 2) ||
         IsLiteral(content, "iota", 2);
}

// What a conversation is about, less what SL wraps round it.
Term SubjectOf(const Term& content) {
  if (IsLiteral(content, "action", 2) || IsReference(content)) return content[1];
  if (content.is_literal()) return content;
  return Literal("text", content ? content : Term::String(""));
}

// A goal that is dropped unless it has ended when this does.
class Pursuit {
 public:
  Pursuit(Enquiry& enquiry, Trigger::Kind kind, const Term& goal)
      : reasoner_(BdiBehaviour::Of(enquiry.agent())->reasoner()),
        intention_(reasoner_.Pursue({kind, WithSource(Rename(goal), enquiry.opening().sender)},
                                    [this](const Outcome& outcome, const Term& instance) {
                                      outcome_ = outcome;
                                      instance_ = WithoutSources(instance);
                                    })) {}
  ~Pursuit() {
    if (!outcome_) reasoner_.Drop(intention_);
  }
  Pursuit(const Pursuit&) = delete;
  Pursuit& operator=(const Pursuit&) = delete;

  Wait End(Duration patience = kForever) {
    return Until("its goal", [this] { return outcome_.has_value(); }, patience);
  }
  [[nodiscard]] const Outcome& outcome() const { return *outcome_; }
  [[nodiscard]] const Term& instance() const { return instance_; }

 private:
  std::optional<Outcome> outcome_;
  Term instance_;
  Reasoner& reasoner_;
  Intention& intention_;
};

Term ReasonFor(const Outcome& outcome) {
  const Term error = outcome.failure().error;
  return error ? error : Literal("failed");
}

void Report(Enquiry& enquiry, const Pursuit& pursuit) {
  if (!pursuit.outcome()) return enquiry.Fail(ReasonFor(pursuit.outcome()));
  const Term& asked = enquiry.opening().content;
  enquiry.Inform(Literal("done", IsLiteral(asked, "action", 2)
                                     ? Literal("action", asked[0], pursuit.instance())
                                     : pursuit.instance()));
}

bool FoundNoPlan(const Outcome& outcome, const Term& goal) {
  const Failure failure = outcome.failure();
  return !outcome &&
         (IsLiteral(failure.error, "no_applicable", 0) ||
          IsLiteral(failure.error, "no_relevant", 0)) &&
         IsLiteral(failure.code, goal.functor().name(), goal.arity());
}

// A goal that ends at once needs no `agree`, and one that no plan takes is refused.
Task<> ServeRequest(Enquiry& enquiry, Term goal) {
  Pursuit pursuit(enquiry, Trigger::Kind::kAchieve, goal);
  const bool is_prompt = co_await pursuit.End(std::chrono::milliseconds(1));
  if (!is_prompt) enquiry.Agree();
  co_await pursuit.End();
  if (is_prompt && FoundNoPlan(pursuit.outcome(), goal)) {
    enquiry.Refuse(ReasonFor(pursuit.outcome()));
  } else {
    Report(enquiry, pursuit);
  }
}

// From a belief or a rule, or else from a `+?bid` plan. No term if there is none.
Task<Term> FindBid(Enquiry& enquiry, Term task) {
  const Term question = Literal("bid", Rename(task), Term::Variable());
  if (const std::optional<Term> known = enquiry.agent().beliefs().Ask(question)) {
    co_return (*known)[1];
  }
  const PlanLibrary& plans = BdiBehaviour::Of(enquiry.agent())->reasoner().plans();
  if (!plans.Names(Trigger::Kind::kTest, Predicate::Of(question))) co_return Term();
  Pursuit pursuit(enquiry, Trigger::Kind::kTest, question);
  co_await pursuit.End();
  if (!pursuit.outcome()) co_return Term();
  co_return pursuit.instance()[1];
}

Task<> ServeContractNet(Enquiry& enquiry, Term task) {
  const Term bid = co_await FindBid(enquiry, task);
  if (!bid) co_return enquiry.Refuse(Literal("no_bid"));
  const bool has_won = co_await enquiry.Propose(bid);
  if (!has_won) co_return;
  Pursuit pursuit(enquiry, Trigger::Kind::kAchieve, task);
  co_await pursuit.End();
  Report(enquiry, pursuit);
}

// Two that subscribe to each other would otherwise keep a belief alive between them.
bool IsEcho(Enquiry& enquiry, const Term& instance) {
  const Term plain = WithoutSources(instance);
  const std::vector<Term> sourced =
      enquiry.agent().beliefs().AskAll(WithSource(plain, Term::Variable()));
  return sourced.size() == 1 && sourced[0] == WithSource(plain, enquiry.opening().sender);
}

// The instances of `formula` that hold, or what a reference asks for of them.
Term AnswerTo(Enquiry& enquiry, const Term& formula) {
  const Term& asked = enquiry.opening().content;
  KnowledgeBase& beliefs = enquiry.agent().beliefs();
  if (!IsReference(asked)) {
    std::vector<Term> instances = beliefs.AskAll(formula);
    if (enquiry.opening().performative == "subscribe"_sym) {
      std::erase_if(instances, std::bind_front(IsEcho, std::ref(enquiry)));
    }
    return Term::List(instances);
  }
  std::vector<Term> values;
  const Term both = Literal("&", formula, Literal("=", Term::Variable(), asked[0]));
  for (const Term& solution : beliefs.AskAll(both)) values.push_back(solution[1][0]);
  const bool is_one = !IsLiteral(asked, "all", 2) && !values.empty();
  return Literal("=", asked, is_one ? values.front() : Literal("set", values));
}

Task<> ServeQuery(Enquiry& enquiry, Term formula) {
  if (enquiry.opening().performative == "query_ref"_sym) {
    co_return enquiry.Inform(AnswerTo(enquiry, formula));
  }
  const bool holds = enquiry.agent().beliefs().Ask(formula).has_value();
  enquiry.Inform(holds ? formula : Literal("not", formula));
}

Task<> ServeSubscription(Enquiry& enquiry, Term formula) {
  bool is_stale = true;
  const Subscription watching =
      enquiry.agent().beliefs().Listen([&](const BeliefChange&) { is_stale = true; });
  enquiry.Agree();
  for (Term told;;) {
    co_await Until("its beliefs to change", [&] { return is_stale; });
    const Term answer = AnswerTo(enquiry, formula);
    is_stale = false;
    if (std::exchange(told, Generalise(answer).term) != Generalise(answer).term) {
      enquiry.Inform(answer);
    }
  }
}

struct ServedProtocol {
  std::string_view name;  // As `fipa.serve` takes it.
  fipa::Protocol protocol;
  Task<> (*serve)(Enquiry&, Term subject);
};

constexpr auto kServedProtocols =
    std::to_array<ServedProtocol>({{"request", fipa::kRequest, ServeRequest},
                                   {"query", fipa::kQuery, ServeQuery},
                                   {"subscribe", fipa::kSubscribe, ServeSubscription},
                                   {"contract_net", fipa::kContractNet, ServeContractNet}});

using Patterns = std::shared_ptr<std::vector<Term>>;

Task<> ServeIfWanted(const ServedProtocol& served, const Patterns& patterns, Enquiry& enquiry) {
  const Term& content = enquiry.opening().content;
  const Term subject = content.nests_deeply() ? Term() : SubjectOf(content);
  const auto matches = [&](const Term& pattern) { return CanUnify(pattern, subject); };
  if (!subject.is_literal() || subject.op() != Operator::kNone ||
      std::ranges::none_of(*patterns, matches) || BdiBehaviour::Of(enquiry.agent()) == nullptr) {
    co_return enquiry.SayNotUnderstood(Literal("unsupported-value", "content"));
  }
  try {
    co_await served.serve(enquiry, subject);
  } catch (const LogicError& error) {
    enquiry.Fail(Literal("internal-error", Term::String(error.what())));
  }
}

}  // namespace

bool ServeProtocol(Reasoner& reasoner, std::string_view protocol, Term pattern) {
  const auto* found = std::ranges::find(kServedProtocols, protocol, &ServedProtocol::name);
  if (found == kServedProtocols.end()) return false;
  Patterns& patterns = reasoner.Kept<std::map<const ServedProtocol*, Patterns>>()[found];
  if (!patterns) {
    patterns = std::make_shared<std::vector<Term>>();
    reasoner.agent().Add<fipa::Responder>(
        "its " + std::string(protocol) + " service", Template([found](const Message& message) {
          return found->protocol.IsOpenedBy(message.performative);
        }),
        std::bind_front(ServeIfWanted, std::cref(*found), patterns));
  }
  patterns->push_back(std::move(pattern));
  return true;
}

}  // namespace tandem::agentspeak
