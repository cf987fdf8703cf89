#include "agents/artifacts/keeper.h"

#include <fmt/format.h>

#include "agents/artifacts/addressing.h"
#include "agents/artifacts/protocol.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"
#include "agents/runtime/fipa_frames.h"
#include "agents/runtime/scheduler.h"

namespace tandem::artifacts {
namespace {

Failure NoSuchOperation(const Term& action) {
  const std::string name = fmt::format("{}/{}", action.functor().local(), action.arity());
  Failure failure("action_failed",
                  "no artifact that the action could be for has an operation " + name);
  failure.annotations = {
      Literal("env_failure", Literal("action_failed", action.functor().local(),
                                     Literal("op", action.functor().space(), Term::String(name))))};
  return failure;
}

Term Answer(double number, const Term& action, const Outcome& outcome,
            const std::vector<Term>& arguments) {
  Failure failure = outcome.has_reason() ? outcome.failure() : OperationFailure("");
  try {
    std::vector<Term> outputs;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] != action[i]) outputs.push_back(Literal("output", i, arguments[i]));
    }
    const Term answer = outcome ? Literal("done", number, outputs)
                                : Literal("failed", number,
                                          failure.error ? failure.error : Literal("action_failed"),
                                          Term::String(failure.message), failure.annotations);
    if (!answer.nests_deeply()) return answer;
    failure.message = "its result nests too deeply";
  } catch (const LogicError& error) {
    failure.message = error.what();
  }
  return Literal("failed", number, "action_failed", Term::String(failure.message),
                 Term::EmptyList());
}

Task<Outcome> SeeOff(Workspaces& workspaces, std::string agent) {
  workspaces.Forget(agent);
  co_return true;
}

}  // namespace

Keeper::Keeper(Agent& host, const ArtifactClasses& classes, agentspeak::SourceFinder find)
    : Behaviour(host, "the artifacts"), workspaces_(host, classes, std::move(find)) {
  Accept(Template::Any());
  // It writes to itself, so that the news takes its turn behind the last that the agent sent.
  departures_ = host.scheduler().ListenForDepartures([this](const std::string& name) {
    departed_.insert(name);
    agent().Deliver(std::make_unique<Message>(
        Message{.performative = "inform"_sym, .sender = kKeeper, .content = Term::String(name)}));
  });
}

Keeper& Keeper::Open(Scheduler& scheduler, const ArtifactClasses& classes,
                     agentspeak::SourceFinder find) {
  return *scheduler.SpawnService(kKeeper).Add<Keeper>(classes, std::move(find));
}

Keeper* Keeper::Of(const Scheduler& scheduler) {
  const Agent* host = scheduler.Find(kKeeper);
  return host != nullptr ? dynamic_cast<Keeper*>(host->behaviours().front().get()) : nullptr;
}

Outcome Keeper::Perform(const Term& action) {
  const auto result = std::make_shared<Outcome>(true);
  Start("", action, 0, [result](const Outcome& outcome, const auto&) { *result = outcome; });
  workspaces_.runner().Work(agent().now());
  SendNews();
  // What it has started may be due before this behaviour is.
  agent().Deliver(std::make_unique<Message>());
  return *result;
}

Task<> Keeper::Run() {
  Runner& runner = workspaces_.runner();
  Wait work = Until({"operations", WaitReason::Kind::kService}, [this] { return has_mail(); });
  while (true) {
    const Time now = agent().now();
    runner.Ring(now);
    runner.Work(now);
    while (has_mail()) {
      Read(*TakeMail());
      runner.Work(now);
    }
    SendNews();
    work.set_timeout(TimeLeft(now, runner.next_due(now)));
    co_await work;
  }
}

void Keeper::OnEnd() {
  departures_ = {};
  workspaces_.runner().Clear();
}

void Keeper::Read(const Message& message) {
  const Term& content = message.content;
  if (message.sender == kKeeper && content.is_string()) return Dismiss(ToText(content));
  if (IsUndelivered(message) && content[3] != Literal("gone")) {
    agent().Warn(message.sender + " has missed news of its artifacts: " + ToText(content[3]));
  } else if (message.performative == "subscribe"_sym) {
    workspaces_.GuestOf(message.sender);
  } else if (message.performative == "cancel"_sym && content.is_number()) {
    const auto cancelled = pending_.extract({message.sender, content.number()});
    if (cancelled) workspaces_.runner().Cancel(cancelled.mapped());
  } else if (IsLiteral(content, "do", 3) && content[0].is_number() && content[1].is_literal()) {
    Begin({message.sender, content[0].number()}, content[1], NumberOf(content[2]));
  }
}

void Keeper::Begin(const Request& request, const Term& action, Id current) {
  const Runner::RunId id =
      Start(request.first, action, current,
            [this, request, action](const Outcome& outcome, const std::vector<Term>& arguments) {
              pending_.erase(request);
              workspaces_.Tell(request.first, Answer(request.second, action, outcome, arguments));
            });
  if (id != 0) pending_[request] = id;
}

// Gives 0 if it has failed at once.
Runner::RunId Keeper::Start(const std::string& agent, const Term& action, Id current,
                            const Workspaces::Done& on_done) {
  std::optional<Failure> failure;
  try {
    const bool is_init = action.functor().local() == "init";
    Site* site = is_init ? nullptr : FindTarget(workspaces_, agent, action, current);
    failure = site != nullptr ? Objection(*site, agent, action) : NoSuchOperation(action);
    if (!failure) {
      return workspaces_.Start(*site, action, {agent, std::string(action.functor().space())},
                               on_done);
    }
  } catch (const LogicError& error) {
    failure = OperationFailure(error.what());
  }
  on_done(*failure, {});
  return 0;
}

// It is a step like any other, since artifacts may change their properties as they hear of it.
void Keeper::Dismiss(const std::string& name) {
  Runner& runner = workspaces_.runner();
  for (auto each = pending_.lower_bound({name, 0});
       each != pending_.end() && each->first.first == name; each = pending_.erase(each)) {
    runner.Cancel(each->second);
  }
  runner.Start(0, {}, SeeOff(workspaces_, name), [this, name](const Outcome& outcome) {
    if (!outcome) agent().Warn("as " + name + " left: " + outcome.failure().message);
    SendNews();
    departed_.erase(departed_.find(name));
  });
}

void Keeper::SendNews() {
  for (const auto& [name, items] : workspaces_.TakeNews()) {
    if (name.empty() || departed_.contains(name)) continue;
    Post(agent(), name, "inform"_sym, Detach(Term::List(items)));
  }
}

}  // namespace tandem::artifacts
