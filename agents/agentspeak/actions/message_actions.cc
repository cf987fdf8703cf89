// Actions that reach other agents: messages and presence.

#include <algorithm>
#include <cmath>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/runtime/scheduler.h"

namespace tandem::agentspeak {
namespace {

Symbol Performative(Call call, std::size_t index) {
  if (call.pattern()[index].is_atom()) return call.pattern()[index].functor();
  const Term name = call[index];
  return name.is_atom() ? name.functor() : Symbol(call.Text(index));
}

std::unique_ptr<Message> Compose(Call call, Symbol performative) {
  std::unique_ptr<Message> message = call.reasoner().speech_acts().BlankMessage();
  message->performative = performative;
  return message;
}

Outcome Deliver(Agent& agent, std::unique_ptr<Message> message) {
  if (agent.Send(std::move(message))) return true;
  // NOLINTNEXTLINE(bugprone-use-after-move): a message that is not sent is left as it was.
  return NoSuchReceiver(agent, *message);
}

Task<> AwaitRoom(const Agent& agent, const Message& message) {
  co_await Until("its receiver to read its mail", [&] { return !agent.MustWaitToSend(message); });
}

Task<Outcome> DeliverLater(Agent& agent, std::unique_ptr<Message> message) {
  co_await AwaitRoom(agent, *message);
  co_return Deliver(agent, std::move(message));
}

// A query cannot wait, so what it sends goes at once.
Outcome DeliverInTurn(Call call, std::unique_ptr<Message> message) {
  Agent& agent = call.agent();
  if (!agent.MustWaitToSend(*message) || !call.is_step()) return Deliver(agent, std::move(message));
  return call.Await(DeliverLater(agent, std::move(message)));
}

Term Credited(const Term& answer, const Term& sender) {
  if (answer.op() != Operator::kPlan) return WithSource(answer, sender);
  PlanTerm plan = PlanTerm::Of(answer);
  if (plan.label.is_literal()) plan.label = Annotated(plan.label, {Literal("source", sender)});
  return plan.Whole();
}

Term AnswerIn(const Message& reply, Symbol question) {
  const bool is_one = question == "askOne"_sym;
  if (!reply.content || (is_one && reply.performative == "untell"_sym)) return Literal("false");
  const Term sender = Term::Atom(reply.sender);
  if (is_one || !reply.content.is_list()) return Credited(reply.content, sender);
  std::vector<Term> answers = ToVector(reply.content);
  for (Term& answer : answers) answer = Credited(answer, sender);
  return Term::List(answers);
}

Task<Outcome> Ask(ActionCall call, Message question) {
  const Time deadline = call.size() > 4 ? After(call.agent().now(), Milliseconds(call, 4)) : kNever;
  const std::size_t asked = question.receivers.size();
  std::vector<Term> answers;
  std::vector<std::string> silent = question.receivers;
  std::string absent;
  co_await AwaitRoom(call.agent(), question);
  const Subscription expecting =
      call.reasoner().speech_acts().ExpectReplies(question, [&](const Message& reply) {
        if (IsUndelivered(reply)) absent = reply.sender;
        answers.push_back(AnswerIn(reply, question.performative));
        std::erase(silent, reply.sender);
        call.reasoner().Rouse(call.intention());
      });
  if (Outcome sent = Deliver(call.agent(), std::make_unique<Message>(question)); !sent)
    co_return sent;

  while (answers.size() < asked && call.agent().now() < deadline) {
    const std::string& next = silent.empty() ? question.receivers.front() : silent.front();
    const WaitReason reason(
        next + " to answer " + Abbreviate(question.content, Failure::kLongestQuote),
        WaitReason::Kind::kAgent, Term::Atom(next));
    co_await Doze(reason, TimeLeft(call.agent().now(), deadline));
  }
  if (!absent.empty()) co_return Failure("receiver_not_found", absent + " never read the question");
  Term answer = Term::List(answers);
  if (!call[0].is_list()) answer = answers.empty() ? Literal("timeout") : answers.front();
  // As in Jason, a time-out never fails the step.
  if (call.Unify(3, answer) || answers.size() < asked) co_return true;
  co_return Failure("ask_failed", "the answer was " + Abbreviate(answer, Failure::kLongestQuote));
}

Outcome AskOrReply(Call call, std::unique_ptr<Message> message) {
  const Symbol kind = message->performative;
  if (kind == "askOne"_sym || kind == "askAll"_sym || kind == "askHow"_sym) {
    return call.Await(Ask(call, std::move(*message)), Term::Atom("waiting_ask"_sym));
  }
  message->in_reply_to = call.Text(3);
  return DeliverInTurn(call, std::move(message));
}

Outcome Send(Call call) {
  std::unique_ptr<Message> message = Compose(call, Performative(call, 1));
  AddReceivers(call, message->receivers);
  message->content = call[2];
  if (call.size() > 3) return AskOrReply(call, std::move(message));
  return DeliverInTurn(call, std::move(message));
}

std::vector<std::string> InOrder(const std::set<std::string>& names) {
  return {names.begin(), names.end()};
}

Outcome Broadcast(Call call) {
  std::unique_ptr<Message> message = Compose(call, Performative(call, 0));
  message->receivers = InOrder(call.agent().transport().agents());
  message->content = call[1];
  std::erase(message->receivers, call.agent().name());
  return DeliverInTurn(call, std::move(message));
}

void Measure(Call call) {
  constexpr std::size_t kLongestName = 100;
  const std::string name = ToText(call[0]);
  const double value = call.Number(1);
  if (!call.IsGround(0) || name.empty() || name.size() > kLongestName) {
    call.Reject(0, "a name of up to 100 bytes");
  }
  if (!std::isfinite(value)) call.Reject(1, "a finite number");
  call.agent().transport().Measure(call.agent().name(), name, value);
}

}  // namespace

void AddReceivers(Call call, std::vector<std::string>& names) {
  const auto add = [&](const Term& name) {
    if (name.is_string()) {
      names.emplace_back(name.string());
    } else if (name.is_literal() && name.arity() == 0) {
      names.push_back(name.functor().name());
    } else {
      call.Reject(0, "a name or a list of names");
    }
    if (names.back() == std::string_view("self")) names.back() = call.agent().name();
  };
  const Term to = call[0];
  if (!to.is_list()) add(to);
  for (const Term& name : to.items()) add(name);
}

Failure NoSuchReceiver(const Agent& agent, const Message& message) {
  const auto is_absent = [&](const std::string& name) {
    return !agent.transport().agents().contains(name) && !Management::Serves(name);
  };
  return {"receiver_not_found",
          "there is no agent called " + *std::ranges::find_if(message.receivers, is_absent)};
}

void DefineMessageActions(Catalogue& catalogue) {
  catalogue.Begin("Messages and presence");
  catalogue.Define(".send(To, Performative, Content[, Answer[, Timeout]])",
                   "To a name or a list. With `Answer`, a question waits for it; for any other "
                   "performative, that argument is the id of the message answered.",
                   Send);
  catalogue.Define(".broadcast(Performative, Content)", "To every other agent", Broadcast);
  catalogue.Define(".my_name(Name)", "This agent's name",
                   [](Call call) { return call.Unify(0, ToTerm(call.agent().name())); });
  catalogue.Define(".all_names(Names)", "Those of all in the run, sorted", [](Call call) {
    return call.Unify(0, ToTerm(InOrder(call.agent().transport().agents())));
  });
  catalogue.Define(
      ".metric(Name, Value)",
      "Puts a number in the run's report, and so in a sweep's row. The last one counts.", Measure);
  catalogue.Define(".set_presence(Status)", "Shows any ground term to those who follow this agent",
                   [](Call call) { call.agent().contacts().SetStatus(call[0]); });
  catalogue.Define(".subscribe(Agent)", "Follows its presence",
                   [](Call call) { call.agent().contacts().Subscribe(call.Text(0)); });
  catalogue.Define(".unsubscribe(Agent)", "Ceases to",
                   [](Call call) { call.agent().contacts().Unsubscribe(call.Text(0)); });
}

}  // namespace tandem::agentspeak
