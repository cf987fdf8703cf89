#include "tests/support/watched_run.h"

#include <algorithm>

#include "agents/observation/wording.h"
#include "tests/support/eventually.h"

namespace tandem::testing {
namespace {

std::vector<std::string> Paused(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {kTandem, "run", "--headless", "--paused", "--speed", "max"});
  return arguments;
}

}  // namespace

void AwaitRun(const Command& run) {
  Eventually("a run to attach to", [&] {
    return std::ranges::count(Socket::FindRuns(), run.pid(), &Socket::Listener::pid) > 0;
  });
}

WatchedRun::WatchedRun(std::vector<std::string> arguments)
    : command_(Paused(std::move(arguments))) {
  AwaitRun(command_);
  link_.emplace(command_.pid());
  observed::Command attach;
  attach.set_attach(true);
  const observed::Bulletin first = link_->Ask(attach);
  for (const Observation& observation : first.observations())
    board.Apply(history_.emplace_back(observation));
  status = first.status();
}

// Returns whether it was the answer to a peek, which repeats what is known.
bool WatchedRun::ReadBulletin() {
  std::optional<observed::Bulletin> bulletin;
  Eventually("a bulletin", [&] {
    return (bulletin = link_->Receive(std::chrono::milliseconds(100))).has_value();
  });
  if (bulletin->whole()) return true;
  for (const Observation& observation : bulletin->observations())
    board.Apply(history_.emplace_back(observation));
  status = bulletin->status();
  return false;
}

// Commands are obeyed in order, so whatever follows the answer to a peek follows `command` too.
void WatchedRun::Send(const observed::Command& command) {
  observed::Command peek;
  peek.set_peek(true);
  link_->Send(command);
  link_->Send(peek);
  while (!ended() && !ReadBulletin()) {
  }
  if (!ended()) ReadBulletin();
}

void WatchedRun::Break(const std::string& where) {
  observed::Command command;
  command.set_add_breakpoint(where);
  Send(command);
}

std::string WatchedRun::GoOn(const observed::Command& command) {
  Send(command);
  while (status.phase() == observed::RunStatus::RUNNING) ReadBulletin();
  return status.has_halt() && !ended() ? Describe(status.halt()) : "";
}

std::string WatchedRun::Continue() {
  observed::Command command;
  command.set_resume(true);
  return GoOn(command);
}

std::string WatchedRun::Step(observed::Stride::Kind kind, const std::string& agent) {
  observed::Command command;
  command.mutable_stride()->set_kind(kind);
  command.mutable_stride()->set_agent(agent);
  return GoOn(command);
}

std::string WatchedRun::AnswerTo(const observed::Command& command) {
  const std::size_t before = History<observed::Answer>().size();
  Send(command);
  return History<observed::Answer>().at(before)->text();
}

std::string WatchedRun::Type(const std::string& agent, const std::string& line) {
  observed::Command command;
  command.mutable_edit()->set_agent(agent);
  command.mutable_edit()->set_typed(line);
  return AnswerTo(command);
}

std::string WatchedRun::Reload(const std::string& agent) {
  observed::Command command;
  command.mutable_edit()->set_agent(agent);
  command.mutable_edit()->mutable_reload();
  return AnswerTo(command);
}

std::string WatchedRun::EditWorld(const std::string& packed) {
  observed::Command command;
  command.mutable_edit()->set_world(packed);
  return AnswerTo(command);
}

Command::Result WatchedRun::Finish() {
  observed::Command leave;
  leave.set_leave(true);
  if (!ended()) link_->Send(leave);
  return command_.Finish();
}

}  // namespace tandem::testing
