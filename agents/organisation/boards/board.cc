#include "agents/organisation/boards/board.h"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "agents/agentspeak/parser.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/scheduler.h"

namespace tandem::organisation {
namespace {

// What Moise shows where no time is given. Here, such a duty has no deadline to keep a run waiting.
constexpr Duration kYear = std::chrono::hours(365 * 24);

Term DateOf(Duration from_now, const Scheduler& scheduler) {
  const Scheduler::Calendar& calendar = scheduler.calendar();
  const auto seconds =
      static_cast<std::time_t>(ToSeconds(calendar.since_1970 + calendar.ahead_of_utc) +
                               ToSeconds(scheduler.now()) + ToSeconds(from_now));
  return Term::String(fmt::format("{:%Y-%m-%d %H:%M:%S}", fmt::gmtime(seconds)));
}

}  // namespace

Term NormOf(const std::string& name,
            std::initializer_list<std::pair<const char*, std::string>> values) {
  std::vector<Term> pairs;
  for (const auto& [variable, value] : values) {
    pairs.push_back(Term::List(std::array{Term::String(variable), Term::Atom(value)}));
  }
  return Literal("norm", name, pairs);
}

Board::Board() {
  AddOperation("setOwner", &Board::SetOwner);
  AddOperation("destroy", &Board::Destroy);
  AddOperation("admCommand", &Board::RunCommand);
  AddOperation("debug", &Board::Debug);
}

void Board::LoadSpecification(const std::string& file) {
  const agentspeak::SourceFinder& find = site().all.finder();
  specification_ = std::make_shared<Specification>(ReadSpecification(find(file, ""), find));
}

Outcome Board::SetOwner(const std::string& agent) {
  Outcome allowed = RequireOwner("setOwner");
  if (allowed) owner_ = agent;
  return allowed;
}

Outcome Board::RequireOwner(const std::string& what) const {
  if (owner_.empty() || caller().empty() || caller() == owner_) return true;
  return Failed(fmt::format("only {}, who owns {}, may do {}", owner_, name(), what),
                Literal("reason", Literal("not_allowed_to_start", what)));
}

Outcome Board::Destroy() {
  Outcome allowed = RequireOwner("destroy");
  if (allowed) Dispose();
  return allowed;
}

void Board::OnDispose() {
  Signal(Literal("destroyed", name()));
  Withdraw();
  if (Board* registry = Neighbour<Board>(registry_)) registry->Refresh();
}

Outcome Board::RunCommand(const std::string& text) {
  if (Outcome allowed = RequireOwner("admCommand"); !allowed) return allowed;
  const std::optional<Outcome> outcome = Administer(agentspeak::ParseTerm(text));
  return outcome.value_or(Failed(name() + " has no command " + text));
}

Outcome Board::Breach(const Term& rule, const std::string& explanation) {
  const std::string management = specification_->ManagementOf(rule.functor().name());
  if (management == "ignore") return true;
  if (management != "fail") {
    Signal(Literal("oblUnfulfilled", Literal("prohibition", caller(), "true", rule, "never")));
    return true;
  }
  Signal(Literal("normFailure", Literal("fail", rule)));
  return Failed(explanation, Literal("reason", Literal("fail", rule)));
}

void Board::Show(std::set<Term> wanted) {
  for (const auto& [key, open] : duties_) {
    if (!open.has_lapsed) wanted.insert(open.property);
  }
  std::vector<Term> stale;
  std::ranges::set_difference(properties(), wanted, back_inserter(stale));
  for (const Term& property : stale) RemoveProperty(property);
  for (const Term& property : wanted) AddProperty(property);
  for (const Term& duty : std::exchange(fulfilled_, {})) Signal(Literal("oblFulfilled", duty));
}

void Board::Impose(Duty duty) {
  const DutyKey key(duty.agent, duty.aim);
  const auto [entry, is_new] = duties_.try_emplace(key);
  if (!is_new) return;
  OpenDuty& open = entry->second;
  const bool has_limit = duty.time_limit != kForever;
  open.property =
      Annotated(Literal(duty.is_binding ? "obligation" : "permission", duty.agent, duty.condition,
                        duty.aim, DateOf(has_limit ? duty.time_limit : kYear, host().scheduler())),
                {duty.norm});
  if (has_limit && duty.is_binding) {
    open.deadline = After(host().now(), duty.time_limit);
    open.timer = Launch(AwaitDeadline(key, duty.time_limit));
  }
  open.duty = std::move(duty);
}

Task<> Board::AwaitDeadline(DutyKey key, Duration left) {
  co_await Sleep(left);
  OpenDuty& open = duties_.at(key);
  open.has_lapsed = true;
  RemoveProperty(open.property);
  Signal(Literal("oblUnfulfilled", open.property));
}

void Board::Review(const std::function<Standing(const Duty&)>& standing_of) {
  for (auto entry = duties_.begin(); entry != duties_.end();) {
    const Standing standing = standing_of(entry->second.duty);
    if (standing == Standing::kOpen) {
      ++entry;
      continue;
    }
    const auto ended = duties_.extract(entry++);
    const OpenDuty& open = ended.mapped();
    RemoveProperty(open.property);
    if (standing == Standing::kFulfilled && open.duty.is_binding && !open.has_lapsed) {
      fulfilled_.push_back(open.property);
    }
  }
}

void Board::ForgetLapses(const std::function<bool(const Duty&)>& picks) {
  std::erase_if(duties_, [&](const auto& entry) {
    return entry.second.has_lapsed && picks(entry.second.duty);
  });
}

}  // namespace tandem::organisation
