#include "scenarios/launcher/inspect.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agents/agentspeak/diagnostic.h"
#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "agents/remote/watch.h"

namespace tandem::launcher {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::vector<std::string>;

template <class Items, class Convert>
Json ListOf(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

template <class Items>
Json ListOf(const Items& items) {
  return ListOf(items, std::identity());
}

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json FrameAsJson(const observed::Frame& frame) {
  Json bindings = Json::object();
  for (const auto& binding : frame.bindings()) bindings[binding.name()] = binding.value();
  return {{"goal", frame.goal()},
          {"step", frame.step()},
          {"file", frame.site().file()},
          {"line", frame.site().line()},
          {"bindings", bindings}};
}

Json IntentionAsJson(const observed::Intention& intention) {
  return {
      {"id", intention.id()},
      {"depth", intention.depth()},
      {"waits_for", OrNull(intention.wait().text())},
      {"needs", ListOf(intention.wait().needs(), [](const auto& need) { return Describe(need); })},
      {"stack", ListOf(intention.frames(), FrameAsJson)}};
}

Json BehaviourAsJson(const observed::Mind::Behaviour& behaviour) {
  return {{"name", behaviour.name()},
          {"state", OrNull(behaviour.current_state())},
          {"paused", behaviour.paused()},
          {"waits_for", OrNull(behaviour.wait().text())}};
}

Json BeliefAsJson(const Observed<observed::Belief>& belief) {
  return {{"belief", belief->text()}, {"sources", ListOf(belief->sources())}};
}

Json MindAsJson(const Board& board, const std::string& agent) {
  const auto mind = board.Find<observed::Mind>(agent);
  Json contacts = Json::object();
  for (const auto& contact : (*mind)->contacts())
    contacts[contact.name()] = OrNull(contact.status());
  const auto failure = board.Find<observed::Failure>(agent);
  return {{"agent", agent},
          {"presence", StatusOf(board, agent)},
          {"behaviours", ListOf((*mind)->behaviours(), BehaviourAsJson)},
          {"beliefs", ListOf(board.Of<observed::Belief>(agent), BeliefAsJson)},
          {"pending_goals", ListOf((*mind)->pending_goals())},
          {"intentions", ListOf(IntentionsOf(board, agent), IntentionAsJson)},
          {"contacts", contacts},
          {"last_failure", failure ? Json{{"time", ToSeconds(Time((*failure)->time()))},
                                          {"text", Describe(failure->payload)}}
                                   : Json()}};
}

Json RunAsJson(const Board& board, const Diagnosis& diagnosis) {
  Json agents = Json::object();
  for (const std::string& agent : board.Agents()) agents[agent] = StatusOf(board, agent);
  const auto wait_as_json = [](const Diagnosis::Wait& wait) {
    return Json{{"agent", wait.agent}, {"text", wait.text}, {"reasons", wait.reasons}};
  };
  const auto verdict_as_json = [](const Diagnosis::Verdict& verdict) {
    return Json{{"kind", NameOf(verdict.kind)}, {"agents", verdict.agents}, {"text", verdict.text}};
  };
  const auto obligation_as_json = [](const observed::Obligation& each) {
    return Json{
        {"agent", each.agent()},
        {"aim", each.aim()},
        {"deadline", each.has_deadline() ? Json(ToSeconds(Time(each.deadline()))) : Json()}};
  };
  return {{"agents", agents},
          {"obligations", ListOf(ObligationsOn(board), obligation_as_json)},
          {"waits", ListOf(diagnosis.waits, wait_as_json)},
          {"verdicts", ListOf(diagnosis.verdicts, verdict_as_json)}};
}

void AddSection(Lines& lines, const std::string& title, const Lines& items) {
  if (items.empty()) return;
  lines.push_back('\n' + title);
  for (const std::string& item : items) lines.push_back("  " + item);
}

Lines IntentionsAsText(const Board& board, const std::string& agent) {
  Lines lines;
  for (const observed::Intention& intention : IntentionsOf(board, agent)) {
    lines.push_back(fmt::format("#{} {}", intention.id(), Describe(intention.wait())));
    for (const auto& need : intention.wait().needs()) lines.push_back("    it " + Describe(need));
    for (const observed::Frame& frame : intention.frames()) {
      lines.push_back(
          fmt::format("  {} at {}: {}", frame.goal(), Describe(frame.site()), frame.step()));
      for (const auto& binding : frame.bindings())
        lines.push_back(fmt::format("    {} = {}", binding.name(), binding.value()));
    }
  }
  return lines;
}

Lines MindAsText(const Board& board, const std::string& agent) {
  const observed::Mind mind = board.Find<observed::Mind>(agent)->payload;
  Lines behaviours;
  for (const auto& behaviour : mind.behaviours()) {
    behaviours.push_back(
        fmt::format("{}{}: {}", behaviour.name(),
                    behaviour.current_state().empty() ? "" : ", in " + behaviour.current_state(),
                    behaviour.paused() ? "paused" : Describe(behaviour.wait())));
  }
  Lines beliefs;
  for (const auto& belief : board.Of<observed::Belief>(agent))
    beliefs.push_back(
        fmt::format("{}  from {}", belief->text(), fmt::join(belief->sources(), ", ")));
  Lines contacts;
  for (const auto& contact : mind.contacts())
    contacts.push_back(contact.name() + ": " +
                       (contact.status().empty() ? "not heard from" : contact.status()));

  Lines lines = {fmt::format("{} shows {}.", agent, StatusOf(board, agent))};
  AddSection(lines, "Behaviours", behaviours);
  AddSection(lines, "Beliefs", beliefs);
  AddSection(lines, "Goals with no plan yet",
             {mind.pending_goals().begin(), mind.pending_goals().end()});
  AddSection(lines, "Intentions", IntentionsAsText(board, agent));
  AddSection(lines, "Contacts", contacts);
  if (const auto failure = board.Find<observed::Failure>(agent)) {
    AddSection(lines, "Last failure, at " + Describe(Time((*failure)->time())),
               {Describe(failure->payload)});
  }
  return lines;
}

Lines RunAsText(const Board& board, Time now, const Diagnosis& diagnosis) {
  Lines lines;
  for (const std::string& agent : board.Agents())
    lines.push_back(fmt::format("{} shows {}.", agent, StatusOf(board, agent)));
  Lines obligations;
  for (const observed::Obligation& each : ObligationsOn(board)) {
    obligations.push_back(
        fmt::format("{}: {}, {}", each.agent(), each.aim(), DescribeDeadline(each, now)));
  }
  AddSection(lines, "Open obligations", obligations);
  lines.emplace_back("\nWaits");
  std::ranges::copy(Describe(diagnosis), std::back_inserter(lines));
  return lines;
}

}  // namespace

std::string Inspect(const InspectRequest& request) {
  observed::Command peek;
  peek.set_peek(true);
  const observed::Bulletin bulletin =
      remote::Watch(request.pid, request.address, request.key).Ask(peek);
  Board board;
  for (const Observation& observation : bulletin.observations()) board.Apply(observation);
  const std::string& agent = request.agent;
  if (!agent.empty() && !board.Find<observed::Mind>(agent)) {
    throw InputError(fmt::format("error: the run has no agent called {}\nhint: {}", agent,
                                 Suggest(agent, board.Agents())));
  }

  const observed::RunStatus& status = bulletin.status();
  const Time now(status.time());
  const bool paused = status.phase() == observed::RunStatus::PAUSED;
  const std::string halt = status.has_halt() ? Describe(status.halt()) : "";
  const Diagnosis diagnosis = Diagnose(board, status.halt().agent());
  if (request.json) {
    Json json = {{"format", kInspectionFormat},
                 {"time", ToSeconds(now)},
                 {"paused", paused},
                 {"stopped_because", OrNull(halt)}};
    json.update(agent.empty() ? RunAsJson(board, diagnosis) : MindAsJson(board, agent));
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
  }
  return fmt::format(
      "{} {}{}.\n{}\n", paused ? "Paused at" : "At", Describe(now), halt.empty() ? "" : ": " + halt,
      fmt::join(agent.empty() ? RunAsText(board, now, diagnosis) : MindAsText(board, agent), "\n"));
}

}  // namespace tandem::launcher
