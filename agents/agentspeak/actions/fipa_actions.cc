// FIPA's protocols, messages, ontologies and content languages, for plans.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/fipa_services.h"
#include "agents/fipa/content.h"
#include "agents/fipa/initiators.h"
#include "agents/fipa/ontology.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::agentspeak {
namespace {

using fipa::Answers;

Message OpeningOf(Call call) {
  Message opening{.content = call[1]};
  AddReceivers(call, opening.receivers);
  return opening;
}

Duration PatienceOf(Call call, std::size_t index) {
  return call.size() <= index || call.IsUnbound(index) ? kForever : Milliseconds(call, index);
}

Term ContentOf(const Message& reply) { return reply.content ? reply.content : Term::String(""); }

Term Listed(const Answers& answers) {
  std::vector<Term> all;
  for (const Message& reply : answers.replies) {
    all.push_back(Literal(reply.performative.name(), reply.sender, ContentOf(reply)));
  }
  for (const std::string& agent : answers.silent) all.push_back(Literal("silent", agent));
  return Term::List(all);
}

// Succeeds if each has informed.
Outcome Judge(const Answers& answers) {
  for (const Message& reply : answers.replies) {
    if (reply.performative == "inform"_sym) continue;
    const std::string& act = reply.performative.name();
    Failure failure(IsUndelivered(reply) ? "receiver_not_found" : act,
                    reply.sender + " answered with " + act + ": " +
                        Abbreviate(ContentOf(reply), Failure::kLongestQuote));
    failure.annotations = {Literal("agent", reply.sender)};
    if (!reply.content.nests_deeply())
      failure.annotations.push_back(Literal("reason", ContentOf(reply)));
    return failure;
  }
  if (answers.silent.empty()) return true;
  Failure failure("timeout", answers.silent.front() + " did not answer in time");
  failure.annotations = {Literal("agent", answers.silent.front())};
  return failure;
}

Task<Outcome> RequestOf(ActionCall call, Message opening, Duration patience) {
  const Answers answers = co_await fipa::Request(call.agent(), opening, patience);
  if (call.size() > 3) co_return call.Unify(3, Listed(answers));
  if (answers.replies.size() == 1 && IsLiteral(answers.replies[0].content, "done", 1)) {
    const Term& done = answers.replies[0].content[0];
    static_cast<void>(call.Unify(1, IsLiteral(done, "action", 2) ? done[1] : done));
  }
  co_return Judge(answers);
}

std::vector<Term> InstancesIn(const Message& inform, const Term& formula) {
  std::vector<Term> instances = MembersOf(inform.content);
  std::erase_if(instances,
                [&](const Term& each) { return !each.is_literal() || !CanUnify(formula, each); });
  return instances;
}

Task<Outcome> QueryOf(ActionCall call, Message opening, Duration patience) {
  const Answers answers = co_await fipa::Query(call.agent(), opening, patience);
  if (call.size() > 3) co_return call.Unify(3, Listed(answers));
  if (Outcome outcome = Judge(answers); !outcome) co_return outcome;
  for (const Message& reply : answers.replies) {
    const std::vector<Term> instances = InstancesIn(reply, opening.content);
    if (!instances.empty()) co_return call.Unify(1, instances.front());
  }
  co_return Failure("not_believed", "nobody that was asked believes " +
                                        Abbreviate(opening.content, Failure::kLongestQuote));
}

std::vector<std::string> Award(Agent& agent, const Term& task, const std::vector<Message>& bids) {
  if (agent.beliefs()
          .Clauses(Literal("winner", Term::Variable(), Term::Variable(), Term::Variable()))
          .empty()) {
    return fipa::LeastBid(bids);
  }
  std::vector<Term> offers;
  for (const Message& bid : bids) offers.push_back(Literal("bid", ContentOf(bid), bid.sender));
  std::vector<std::string> winners;
  for (const Term& found :
       agent.beliefs().AskAll(Literal("winner", task, offers, Term::Variable()))) {
    winners.push_back(ToText(found[2]));
  }
  return winners;
}

Task<Outcome> ContractNetOf(ActionCall call, Message opening, Duration bidding, Duration patience) {
  const fipa::Jury jury = std::bind_front(Award, std::ref(call.agent()), opening.content);
  const Answers answers =
      co_await fipa::ContractNet(call.agent(), opening, bidding, jury, patience);
  if (answers.replies.empty() && answers.silent.empty()) {
    const Term others = Listed({answers.declined});
    Failure failure("no_winner", "no bid won " +
                                     Abbreviate(opening.content, Failure::kLongestQuote) +
                                     ", and the other answers were " +
                                     Abbreviate(others, Failure::kLongestQuote));
    failure.annotations = {Literal("reason", others)};
    co_return failure;
  }
  if (call.size() > 4) co_return call.Unify(4, Listed(answers));
  co_return Judge(answers);
}

// Keeps what one other agent says of a formula among this one's beliefs.
class Mirror final : public Behaviour {
 public:
  Mirror(Agent& agent, Message opening, Duration patience)
      : Behaviour(agent, "its subscription to " + opening.receivers.at(0)),
        opening_(std::move(opening)),
        patience_(patience) {}

  [[nodiscard]] bool Reflects(const std::string& source, const Term& formula) const {
    return !done() && source == opening_.receivers[0] && CanUnify(formula, opening_.content);
  }
  /// Nothing until the other has answered.
  [[nodiscard]] const std::optional<Outcome>& outcome() const { return outcome_; }

 private:
  Task<> Run() override {
    const std::function<void(const Message&)> on_news = [this](const Message& news) {
      outcome_ = true;
      if (news.performative == "inform"_sym) Show(InstancesIn(news, opening_.content));
    };
    const Answers answers = co_await fipa::Subscribe(agent(), opening_, on_news, patience_);
    outcome_ = Judge(answers);
  }

  void OnEnd() override {
    Show({});
    if (!outcome_) outcome_ = Failure::Dropped();
  }

  [[nodiscard]] bool IsShownByAnother(const Term& belief) const {
    return std::ranges::any_of(agent().behaviours(), [&](const auto& behaviour) {
      const auto* other = dynamic_cast<const Mirror*>(behaviour.get());
      return other != nullptr && other != this && other->shown_.contains(belief);
    });
  }

  void Show(const std::vector<Term>& instances) {
    std::set<Term> now;
    for (const Term& each : instances)
      now.insert(WithSource(WithoutSources(each), opening_.receivers[0]));
    for (const Term& old : shown_) {
      if (!now.contains(old) && !IsShownByAnother(old)) agent().beliefs().Remove(old);
    }
    shown_ = std::move(now);
    for (const Term& belief : shown_) agent().beliefs().Add(belief);
  }

  Message opening_;
  Duration patience_;
  std::set<Term> shown_;
  std::optional<Outcome> outcome_;
};

Task<Outcome> SubscribeTo(Agent& agent, Message opening, Duration patience) {
  const std::shared_ptr<Mirror> mirror = agent.Add<Mirror>(opening, patience);
  const std::string& source = opening.receivers[0];
  const WaitReason reason(source + " to agree", WaitReason::Kind::kAgent, Term::Atom(source));
  co_await Until(reason, [&] { return mirror->outcome().has_value(); });
  co_return *mirror->outcome();
}

void Unsubscribe(Call call) {
  for (const auto& behaviour : call.agent().behaviours()) {
    auto* mirror = dynamic_cast<Mirror*>(behaviour.get());
    if (mirror != nullptr && mirror->Reflects(call.Text(0), call[1])) mirror->Kill();
  }
}

void SetParameter(Call call, const Term& parameter, Message& message) {
  static const std::map<std::string, std::string Message::*> kTexts = {
      {"reply_to", &Message::reply_to},     {"language", &Message::language},
      {"encoding", &Message::encoding},     {"ontology", &Message::ontology},
      {"protocol", &Message::protocol},     {"conversation_id", &Message::conversation_id},
      {"reply_with", &Message::reply_with}, {"in_reply_to", &Message::in_reply_to}};
  if (IsLiteral(parameter, "reply_by", 1) && parameter[0].is_number()) {
    message.reply_by = After(call.agent().now(), FromSeconds(parameter[0].number() / 1e3));
  } else if (parameter.is_literal() && parameter.arity() == 1 &&
             kTexts.contains(parameter.functor().name())) {
    message.*kTexts.at(parameter.functor().name()) = ToText(parameter[0]);
  } else {
    call.Reject(3, "a list of parameters, such as [ontology(shop), reply_by(500)]");
  }
}

Outcome SendWithParameters(Call call) {
  Message message{.performative = Symbol(call.Text(1)), .content = call[2]};
  AddReceivers(call, message.receivers);
  for (const Term& parameter : ToVector(call.List(3))) SetParameter(call, parameter, message);
  if (call.agent().Send(message)) return true;
  return NoSuchReceiver(call.agent(), message);
}

}  // namespace

void DefineFipaActions(Catalogue& catalogue) {
  catalogue.Begin("FIPA's protocols");
  catalogue.Define(
      "fipa.request(To, Goal[, Timeout[, Answers]])", "Waits until each has achieved it",
      [](Call call) { return call.Await(RequestOf(call, OpeningOf(call), PatienceOf(call, 2))); });
  catalogue.Define(
      "fipa.query(To, Belief[, Timeout[, Answers]])", "A test goal, in another's beliefs",
      [](Call call) { return call.Await(QueryOf(call, OpeningOf(call), PatienceOf(call, 2))); });
  catalogue.Define("fipa.subscribe(Agent, Belief[, Timeout])",
                   "From now on, its beliefs that match are this agent's too", [](Call call) {
                     const Message opening{.receivers = {call.Text(0)}, .content = call.Literal(1)};
                     return call.Await(SubscribeTo(call.agent(), opening, PatienceOf(call, 2)));
                   });
  catalogue.Define("fipa.unsubscribe(Agent, Belief)", "Ends that, and those beliefs", Unsubscribe);
  catalogue.Define("fipa.contract_net(To, Task, Bidding[, Timeout[, Answers]])",
                   "Takes bids for that long, and waits for the winner to finish", [](Call call) {
                     return call.Await(ContractNetOf(call, OpeningOf(call), Milliseconds(call, 2),
                                                     PatienceOf(call, 3)));
                   });
  catalogue.Define("fipa.serve(Protocol, Pattern)",
                   "From now on, answers such conversations with its plans and beliefs",
                   [](Call call) {
                     if (ServeProtocol(call.reasoner(), call.Text(0), Rename(call[1]))) return;
                     call.Reject(0, "request, query, subscribe or contract_net");
                   });
  catalogue.Define("fipa.ontology(Name, Entries[, Language])",
                   "Content that does not fit it is answered with `not_understood`", [](Call call) {
                     fipa::Declare(call.agent(), {call.Text(0), ToVector(call.List(1)),
                                                  call.size() > 2 ? call.Text(2) : fipa::kSl0});
                   });
  catalogue.Define("fipa.send(To, Performative, Content, Parameters)",
                   "One message, with any of FIPA's parameters", SendWithParameters);
  catalogue.Define(
      "fipa.read(Language, Text, Term)", "Content in `fipa-sl0` or `fipa-rdf0`",
      [](Call call) { return call.Unify(2, fipa::ReadContent(call.Text(0), call.Text(1))); });
  catalogue.Define("fipa.write(Language, Term, Text)", "And back", [](Call call) {
    return call.Unify(2, Term::String(fipa::WriteContent(call.Text(0), call[1])));
  });
}

}  // namespace tandem::agentspeak
