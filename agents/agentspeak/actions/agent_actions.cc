// Actions that make, copy, save and end agents, and the run itself.

#include <algorithm>
#include <cctype>
#include <fstream>
#include <system_error>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/regex.h"
#include "agents/agentspeak/spawner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/variables.h"
#include "agents/runtime/basic_behaviours.h"
#include "agents/runtime/scheduler.h"

namespace tandem::agentspeak {
namespace {

namespace fs = std::filesystem;

bool IsInRun(Call call, const std::string& name) {
  return call.agent().transport().agents().contains(name);
}

std::vector<const Spawner::Equip*> ClassesAskedFor(Call call, const Spawner& spawner) {
  std::vector<const Spawner::Equip*> classes;
  for (const Term& option : call.size() > 2 ? ToVector(call.List(2)) : std::vector<Term>()) {
    if (!option.is_literal() || option.arity() != 1 ||
        !option.functor().name().ends_with("Class")) {
      continue;
    }
    const std::string name = ToText(option[0]);
    classes.push_back(spawner.FindClass(name));
    if (classes.back() != nullptr) continue;
    throw ArgumentError("there is no class " + name +
                        ": write it in C++, and add it with Extensions::AddAgentClass");
  }
  return classes;
}

bool CreateAgent(Call call) {
  Spawner& spawner = Spawner::Of(call.reasoner());
  const Term given = call[0];
  std::string wanted = given.is_variable() ? given.functor().name() : call.Text(0);
  if (given.is_variable())
    wanted[0] = wanted[0] == '_' ? 'a' : static_cast<char>(std::tolower(wanted[0]));
  if (wanted.empty()) call.Reject(0, "a name");
  const auto classes = ClassesAskedFor(call, spawner);
  const Program* program =
      call.size() > 1 ? &spawner.Read(call.Text(1), PositionOf(call).file.name()) : nullptr;

  const std::string name = call.agent().scheduler().FreeName(wanted);
  BdiBehaviour& mind = spawner.Spawn(call.agent().scheduler(), name);
  for (const Spawner::Equip* equip : classes) (*equip)(mind);
  if (program != nullptr) mind.Load(*program);
  return !given.is_variable() || call.Unify(0, Term::String(name));
}

void Clone(Call call) {
  Reasoner& own = call.reasoner();
  Scheduler& scheduler = call.agent().scheduler();
  BdiBehaviour& mind = Spawner::Of(own).Spawn(scheduler, scheduler.FreeName(call.Text(0)));
  Reasoner& twin = mind.reasoner();
  for (const Clause& clause : call.agent().beliefs().Clauses()) {
    mind.agent().beliefs().Add(Detach(ValueOf(clause)), Position::kLast);
  }
  twin.DropEvents([](const Event&) { return true; });
  twin.actions().AddFunctionsOf(own.actions());
  for (const auto& plan : own.plans().all()) mind.AddPlan(plan);
  const Queue<Event>& events = own.agenda().events();
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Trigger& event = events[i].trigger;
    if (events[i].intention == nullptr) twin.Post({event.kind, Detach(event.literal)});
  }
  for (Intention& intention : own.intentions()) {
    if (&intention != own.running()) twin.Imitate(intention);
  }
}

void WarnOfEnd(Call call, std::vector<std::string> agents, Duration grace) {
  call.agent().Send(Message{.performative = "signal"_sym,
                            .receivers = std::move(agents),
                            .content = Literal("jag_shutting_down", ToMilliseconds(grace))});
}

bool KillAgent(Call call) {
  const std::string victim = call.Text(0);
  const Duration grace = call.size() > 1 ? Milliseconds(call, 1) : Duration::zero();
  if (!IsInRun(call, victim)) return false;
  if (grace > Duration::zero()) WarnOfEnd(call, {victim}, grace);
  Agent& agent = call.agent();
  victim == agent.name() ? agent.Stop(grace)
                         : agent.transport().Dismiss(agent.name(), victim, grace);
  return true;
}

template <bool kSuspended>
Outcome SetSuspended(Call call) {
  const std::string target = call.Text(0);
  if (!IsInRun(call, target)) return false;
  Agent& agent = call.agent();
  target == agent.name() ? agent.SetSuspended(kSuspended)
                         : agent.transport().SetSuspended(agent.name(), target, kSuspended);
  return true;
}

bool AgentState(Call call) {
  const std::string name = call.Text(0);
  const bool suspended = call.agent().scheduler().directory().Find(name).suspended;
  return IsInRun(call, name) && call.Unify(1, Literal(suspended ? "suspended" : "active"));
}

void StopRun(Call call) {
  constexpr double kHighestStatus = 255;
  const Duration grace = call.size() > 0 ? Milliseconds(call, 0) : Duration::zero();
  const Term asked = call.size() > 1 ? call[1] : Term();
  const int status = asked.is_number() && 0 <= asked.number() && asked.number() <= kHighestStatus
                         ? static_cast<int>(asked.number())
                         : static_cast<int>(asked.is_number());
  if (grace == Duration::zero()) return call.agent().StopRun(status);
  const std::set<std::string>& all = call.agent().transport().agents();
  WarnOfEnd(call, {all.begin(), all.end()}, grace);
  call.agent().Add<Timeout>("the end of the run", grace, [status](Behaviour& self) -> Task<> {
    self.agent().StopRun(status);
    co_return;
  });
}

void SaveAgent(Call call) {
  std::string text = "// beliefs and rules\n";
  for (const Clause& clause : call.agent().beliefs().Clauses()) {
    const Term value = ValueOf(clause);
    if (clause.body) {
      const std::string rule = ToString(RuleTerm(WithoutOwnSource(value[0]), value[1]));
      text += rule.substr(2, rule.size() - 4) + ".\n";
    } else {
      const bool is_only_own = !HasSource(WithoutOwnSource(value));
      text += ToString(is_only_own ? WithoutOwnSource(value) : value) + ".\n";
    }
  }
  text += "\n\n// initial goals\n";
  for (const Term& goal : call.size() > 1 ? ToVector(call.List(1)) : std::vector<Term>()) {
    text += '!' + ToString(goal) + ".\n";
  }
  text += PlansAsText(call.reasoner(), /*to_read_back=*/true);
  const std::string path = call.Text(0);
  if (!(std::ofstream(path) << text << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

bool ListFiles(Call call) {
  const Regex pattern(call.size() > 2 ? call.Text(1) : ".*");
  std::vector<Term> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           call.Text(0), fs::directory_options::skip_permission_denied, absent)) {
    if (entry.is_regular_file(absent) && pattern.MatchesWhole(entry.path().filename().native())) {
      files.push_back(Term::String(entry.path().native()));
    }
  }
  return call.Unify(call.size() - 1, SetOf(std::move(files)));
}

}  // namespace

void DefineAgentActions(Catalogue& catalogue) {
  catalogue.Begin("Agents and the run");
  catalogue.Define(".create_agent(Name[, File[, Options]])",
                   "Starts an agent in this process. A name that is taken gets a number, and a "
                   "variable is given one. An option is `agentClass(\"name\")`.",
                   CreateAgent);
  catalogue.Define(".clone(Name)",
                   "Starts a copy of this agent, less the intentions that wait or loop", Clone);
  catalogue.Define(".kill_agent(Name[, Delay])",
                   "Ends it. With a delay, it first has the event `+jag_shutting_down(Delay)`.",
                   KillAgent);
  catalogue.Define(".suspend_agent(Name)", "It gets no turns, and its mail waits",
                   SetSuspended<true>);
  catalogue.Define(".resume_agent(Name)", "It goes on", SetSuspended<false>);
  catalogue.Define(".agent_state(Name, State)",
                   "`active` or `suspended`. It fails for one that is not in the run.", AgentState);
  catalogue.Define(".stopMAS[(Delay[, Status])]", "Ends the run likewise, with that exit status",
                   StopRun);
  catalogue.Define(".perceive", "Takes in the environment's percepts at once", [](Call call) {
    if (Situation* situation = call.reasoner().situation()) situation->Perceive();
  });
  catalogue.Define(".save_agent(File[, Goals])", "Writes its beliefs, rules and plans as a program",
                   SaveAgent);
  catalogue.Define(".list_files(Folder[, Regex], Files)",
                   "Those at any depth whose names match, sorted", ListFiles);
  catalogue.Define(".version(Text)", "Tandem's version",
                   [](Call call) { return call.Unify(0, Term::String(TANDEM_VERSION)); });
}

}  // namespace tandem::agentspeak
