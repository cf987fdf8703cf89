// Actions that reach outside the agent: messages, presence and printing.

#include "agents/agentspeak/actions/groups.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;

std::vector<std::string> Receivers(Call call) {
  const Term to = call[0];
  std::vector<std::string> names;
  for (const Term& name : to.is_list() ? ToVector(to) : std::vector{to}) {
    if (!name.is_literal() && !name.is_string()) call.Reject(0, "a name or a list of names");
    const std::string text = name.is_string() ? ToText(name) : name.functor().name();
    names.push_back(text == "self" ? call.agent().name() : text);
  }
  return names;
}

Outcome Deliver(Agent& agent, const Message& message) {
  if (agent.Send(message)) return true;
  return Failure("unknown_receiver", "not every one of " + ToString(ToTerm(message.receivers)) +
                                         " is an agent in this run");
}

Term AnswerIn(const Message& reply) {
  if (reply.performative.name() != "tell") return Literal("false");
  const auto sourced = [&](const Term& term) {
    return term.is_literal() ? WithSource(term, reply.sender) : term;
  };
  if (!reply.content.is_list()) return sourced(reply.content);
  std::vector<Term> answers;
  for (const Term& answer : reply.content.items()) answers.push_back(sourced(answer));
  return Term::List(answers);
}

Task<Outcome> Ask(ActionCall call, Message question) {
  std::vector<Term> answers;
  std::vector<std::string> silent = question.receivers;
  const Subscription expecting =
      call.reasoner().speech_acts().ExpectReplies(question, [&](const Message& reply) {
        answers.push_back(AnswerIn(reply));
        std::erase(silent, reply.sender);
      });
  if (Outcome sent = Deliver(call.agent(), question); !sent) co_return sent;

  const auto all_answered = [&] { return answers.size() >= question.receivers.size(); };
  const Time deadline = call.size() > 4 ? After(call.agent().now(), Milliseconds(call, 4)) : kNever;
  for (bool in_time = true; in_time && !all_answered();) {
    const std::string& next = silent.empty() ? question.receivers.front() : silent.front();
    const WaitReason reason(next + " to answer " + ToString(question.content),
                            WaitReason::Kind::kAgent, Term::Atom(next));
    const std::size_t before = answers.size();
    in_time = co_await Until(
        reason, [&] { return answers.size() > before; }, TimeLeft(call.agent().now(), deadline));
  }
  Term answer = Literal("timeout");
  if (all_answered()) answer = call[0].is_list() ? Term::List(answers) : answers.front();
  if (call.Unify(3, answer)) co_return true;
  co_return Failure("ask_failed", "the answer was " + ToString(answer));
}

Outcome Send(Call call) {
  const std::string performative = call.Text(1);
  Message message{
      .performative = Symbol(performative), .receivers = Receivers(call), .content = call[2]};
  if (call.size() > 3 && performative.starts_with("ask")) return call.Await(Ask(call, message));
  if (call.size() > 3) message.in_reply_to = call.Text(3);
  return Deliver(call.agent(), message);
}

std::vector<std::string> AllNames(Call call) {
  const std::set<std::string>& names = call.agent().transport().agents();
  return {names.begin(), names.end()};
}

Outcome Broadcast(Call call) {
  Message message{
      .performative = Symbol(call.Text(0)), .receivers = AllNames(call), .content = call[1]};
  std::erase(message.receivers, call.agent().name());
  return Deliver(call.agent(), message);
}

void Print(Call call) {
  std::string line;
  for (std::size_t i = 0; i < call.size(); ++i) line += Printed(call[i]);
  call.agent().Print(line);
}

}  // namespace

void AddSocialActions(ActionTable& table) {
  table.Add(".send", {3, 5, Send});
  table.Add(".broadcast", {2, 2, Broadcast});
  table.Add(".my_name",
            {1, 1, [](Call call) { return call.Unify(0, ToTerm(call.agent().name())); }});
  table.Add(".all_names", {1, 1, [](Call call) { return call.Unify(0, ToTerm(AllNames(call))); }});
  table.Add(".set_presence",
            Command(1, 1, [](Call call) { call.agent().contacts().SetStatus(call[0]); }));
  table.Add(".subscribe",
            Command(1, 1, [](Call call) { call.agent().contacts().Subscribe(call.Text(0)); }));
  table.Add(".unsubscribe",
            Command(1, 1, [](Call call) { call.agent().contacts().Unsubscribe(call.Text(0)); }));
  table.Add(".print", Command(0, Action::kAnyNumber, Print));
  table.Add(".println", Command(0, Action::kAnyNumber, Print));
  table.Add(".stopMAS", Command(0, 0, [](Call call) { call.agent().StopRun(); }));
}

}  // namespace tandem::agentspeak
