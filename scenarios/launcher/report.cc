#include "scenarios/launcher/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/robot/devices/report_text.h"
#include "scenarios/launcher/identity.h"

namespace tandem::launcher {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::vector<std::string>;

// The counts that should be zero and are not.
Lines BreachesIn(const Json& report) {
  Lines breaches;
  for (std::string key :
       {"missorted", "lost", "collisions", "zone_violations", "limit_violations"}) {
    const int count = report.value(key, 0);
    const bool is_for_the_goal_to_say = key == "missorted" || key == "lost";
    if (is_for_the_goal_to_say && report.value("goal_met", false)) continue;
    std::ranges::replace(key, '_', ' ');
    if (count > 0) breaches.push_back(fmt::format("{}: {}", key, count));
  }
  return breaches;
}

// Nothing for a run that ended because its work was done.
Lines ExplainEnd(const Scenario& scenario, const RunResult& result, bool work_is_left) {
  if (!result.crashes.empty()) return result.crashes;
  if (result.stop_signal) return {"The run was interrupted."};
  if (!result.unanswered.empty()) {
    return {
        "Nobody was there to confirm: standard input has ended, and no window is open. --yes "
        "confirms the first start, and nothing later."};
  }
  if (result.ending == Hub::Ending::kInterrupted) return {"The window was closed."};
  if (result.ending == Hub::Ending::kStopped) return {"An agent stopped the run."};
  const bool has_goal = scenario.world.pieces > 0 || !scenario.world.goal.empty();
  if (result.ending == Hub::Ending::kFinished && has_goal && !work_is_left) return {};

  Lines lines = {"Nothing more can happen."};
  if (result.ending == Hub::Ending::kTimeLimit) lines = {"The time limit was reached."};
  if (result.ending == Hub::Ending::kFinished) {
    lines = {fmt::format("{} for {:g} s, which is the scenario's patience.",
                         has_goal ? "No piece was fed or delivered" : "No arm moved",
                         scenario.world.patience)};
  }
  if (!work_is_left && result.ending != Hub::Ending::kQuiet) return lines;
  lines.insert(lines.end(), result.diagnosis.begin(), result.diagnosis.end());
  return lines;
}

void Summarise(const Json& report, int pieces, Lines& lines) {
  const double seconds = report["sim_seconds"];
  const std::string time = fmt::format("{:.1f} s ({:.1f} s on the wall clock)", seconds,
                                       report["wall_seconds"].get<double>());
  const bool has_referee = report.value("referee", true);
  if (const Json real = has_referee ? report.value("real_pieces", Json::object()) : report;
      !has_referee || real.value("sorted", 0) + real.value("missorted", 0) > 0) {
    lines.push_back(fmt::format(
        "By camera and tool, {} real pieces were sorted, {} missorted and {} dropped. No referee "
        "has checked that.",
        real.value("sorted", 0), real.value("missorted", 0), real.value("dropped", 0)));
  }
  if (pieces == 0 || !report.contains("sorted")) return lines.push_back("Ran for " + time + ".");

  const int sorted = report["sorted"];
  lines.push_back(fmt::format("Sorted {} of {} pieces in {}: {:.1f} pieces a minute.", sorted,
                              pieces, time, sorted == 0 ? 0 : 60 * sorted / seconds));
  Lines excuses;
  for (std::string key : {"taken_away", "out_of_reach", "toppled", "dropped_into_bin"}) {
    const int count = report.value(key, 0);
    std::ranges::replace(key, '_', ' ');
    if (count > 0) excuses.push_back(fmt::format("{} {}", count, key));
  }
  if (!excuses.empty()) lines.push_back(fmt::format("Excused: {}.", fmt::join(excuses, ", ")));
  Lines waits;
  for (const Json& arm : report.value("arms", Json::array())) {
    waits.push_back(fmt::format("{} {:.1f} s", arm["name"].get<std::string>(),
                                arm["waiting_seconds"].get<double>()));
  }
  if (!waits.empty()) lines.push_back(fmt::format("Waiting: {}.", fmt::join(waits, ", ")));
}

Json HeadOf(const std::string& name, const RunOptions& options) {
  return {{"format", kReportFormat}, {"scenario", name}, {"seed", options.seed}};
}

// The first two keys are put in their place now, and filled in last.
Json CommonPart(const std::string& name, const RunOptions& options, const RunResult& result) {
  Json json = HeadOf(name, options);
  json.update({{"succeeded", false},
               {"ending", ""},
               {"sim_seconds", result.sim_seconds},
               {"wall_seconds", result.wall_seconds},
               {"messages", result.statistics.messages},
               {"metrics", result.statistics.metrics}});
  return json;
}

void AddFaults(const RunResult& result, Json& json) {
  std::vector<Json> faults = json.value("faults", Json::array());
  for (const auto& [seconds, kind, target] : result.faults) {
    faults.push_back({{"time", seconds}, {"kind", kind}, {"target", target}});
  }
  std::ranges::stable_sort(faults, {},
                           [](const Json& fault) { return fault["time"].get<double>(); });
  json["faults"] = faults;
}

}  // namespace

std::string ReportHead(const std::string& name, const RunOptions& options) {
  return robot::ReportText(HeadOf(name, options), "");
}

std::string ProgramReport(const std::string& name, const RunOptions& options,
                          const RunResult& result, const std::string& ending) {
  Json json = CommonPart(name, options, result);
  json["succeeded"] = result.requested_status == 0 && !result.stop_signal;
  json["ending"] = ending;
  return robot::ReportText(json, "");
}

Report MakeReport(const Scenario& scenario, const RunOptions& options, const RunResult& result) {
  Json json = CommonPart(scenario.name, options, result);
  const Identity identity = IdentityOf(scenario);
  json.update({{"digest", result.digest},
               {"scenario_id", identity.scenario},
               {"plans_id", identity.plans},
               {"agents", Json::array()}});
  Lines retired;
  for (const auto& [name, pid, restarts, is_retired] : result.agents) {
    json["agents"].push_back(
        {{"name", name}, {"pid", pid}, {"restarts", restarts}, {"retired", is_retired}});
    if (is_retired) retired.push_back(name);
  }
  if (!result.verdict.empty()) json.update(Json::parse(result.verdict));
  AddFaults(result, json);

  const int pieces = json.value("to_sort", scenario.world.pieces);
  int settled = 0;
  for (const char* key : {"sorted", "out_of_reach", "toppled", "dropped_into_bin"}) {
    settled += json.value(key, 0);
  }
  const bool is_met = json.value("goal_met", settled >= pieces);
  const bool is_spent = json.value("fed", 0) >= scenario.world.pieces;
  const bool work_is_left =
      !is_met &&
      (!is_spent || settled + json.value("missorted", 0) + json.value("lost", 0) < pieces);
  const Lines breaches = BreachesIn(json);
  Lines lines = ExplainEnd(scenario, result, work_is_left);
  if (lines.empty() && !is_met) lines.emplace_back("The goal was not met.");
  std::string ending = lines.empty() ? "The work was done." : lines.front();
  Summarise(json, pieces, lines);
  if (json.contains("goal_seconds") &&
      (json.value("fed", 0) < scenario.world.pieces || settled < pieces)) {
    lines.push_back(fmt::format("The goal was met at {:.1f} s.", json.value("goal_seconds", 0.0)));
  }
  if (!retired.empty())
    lines.push_back(fmt::format("Out of restarts: {}.", fmt::join(retired, ", ")));
  if (!breaches.empty()) {
    ending += ' ' + lines.emplace_back(fmt::format("Breaches: {}.", fmt::join(breaches, ", ")));
  }
  // With no goal to go by, the loss of an agent is a failure.
  const bool succeeded = result.crashes.empty() && result.unanswered.empty() && breaches.empty() &&
                         is_met && (scenario.world.pieces > 0 || retired.empty());
  json["succeeded"] = succeeded && !result.stop_signal && result.requested_status == 0;
  json["ending"] = ending;
  return {succeeded, robot::ReportText(json, result.pieces),
          fmt::format("{}", fmt::join(lines, "\n"))};
}

}  // namespace tandem::launcher
