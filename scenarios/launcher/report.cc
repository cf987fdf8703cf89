#include "scenarios/launcher/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tandem::launcher {
namespace {

using Json = nlohmann::ordered_json;
using Lines = std::vector<std::string>;

// The counts that should be zero and are not.
Lines FaultsIn(const Json& report) {
  Lines faults;
  for (std::string key :
       {"missorted", "lost", "collisions", "zone_violations", "limit_violations"}) {
    const int count = report.value(key, 0);
    std::ranges::replace(key, '_', ' ');
    if (count > 0) faults.push_back(fmt::format("{}: {}", key, count));
  }
  return faults;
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
  const bool has_goal = scenario.world.pieces > 0;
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
  Lines waits;
  for (const Json& arm : report["arms"]) {
    waits.push_back(fmt::format("{} {:.1f} s", arm["name"].get<std::string>(),
                                arm["waiting_seconds"].get<double>()));
  }
  if (!waits.empty()) lines.push_back(fmt::format("Waiting: {}.", fmt::join(waits, ", ")));
}

}  // namespace

Report MakeReport(const Scenario& scenario, const RunOptions& options, const RunResult& result) {
  Json json = {{"format", kReportFormat},
               {"scenario", scenario.name},
               {"seed", options.seed},
               {"sim_seconds", result.sim_seconds},
               {"wall_seconds", result.wall_seconds},
               {"digest", result.digest},
               {"agents", Json::array()}};
  for (const RunResult::Agent& agent : result.agents) {
    json["agents"].push_back({{"name", agent.name}, {"pid", agent.pid}, {"restarts", 0}});
  }
  if (!result.verdict.empty()) json.update(Json::parse(result.verdict));

  const int pieces = json.value("goal", scenario.world.pieces);
  const int sorted = json.value("sorted", 0);
  const bool work_is_left = sorted + json.value("missorted", 0) + json.value("lost", 0) < pieces;
  const Lines faults = FaultsIn(json);
  Lines lines = ExplainEnd(scenario, result, work_is_left);
  Summarise(json, pieces, lines);
  if (!faults.empty()) lines.push_back(fmt::format("Faults: {}.", fmt::join(faults, ", ")));
  return {result.crashes.empty() && result.unanswered.empty() && faults.empty() && sorted >= pieces,
          json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n',
          fmt::format("{}", fmt::join(lines, "\n"))};
}

}  // namespace tandem::launcher
