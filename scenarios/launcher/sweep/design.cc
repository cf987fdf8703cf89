#include "scenarios/launcher/sweep/design.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scenarios/launcher/identity.h"
#include "scenarios/launcher/program_run.h"

namespace tandem::launcher::sweep {
namespace {

constexpr std::size_t kMostPoints = 10'000;
constexpr const char* kUnreadable = "unreadable";

// At the commas that are outside YAML's brackets and quotes.
std::vector<std::string> SplitValues(const std::string& text) {
  std::vector<std::string> values(1);
  int depth = 0;
  char quote = 0;
  char before = ',';
  for (const char c : text) {
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if ((c == '"' || c == '\'') &&
               std::string_view(",[{: ").find(before) != std::string::npos) {
      quote = c;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      --depth;
    }
    before = c;
    if (c == ',' && depth == 0 && quote == 0) {
      values.emplace_back();
    } else if (c != ' ' || !values.back().empty()) {
      values.back() += c;
    }
  }
  return values;
}

std::vector<Point> GridOf(const Target& target) {
  std::map<std::string, std::vector<std::string>> axes;
  for (const std::string& assignment : target.assignments) {
    const auto [key, text] = *OverridesOf({.assignments = {assignment}}).begin();
    for (std::string& value : SplitValues(text)) {
      if (std::ranges::count(axes[key], value) == 0) axes[key].push_back(std::move(value));
    }
  }
  std::vector<Point> points(1);
  for (const auto& [key, values] : axes) {
    if (points.size() * values.size() > kMostPoints) {
      throw InputError(fmt::format("error: --set gives more than {} combinations", kMostPoints));
    }
    for (const Point& point : std::exchange(points, {})) {
      for (const std::string& value : values) points.emplace_back(point).settings[key] = value;
    }
  }
  return points;
}

void Identify(const Scenario& scenario, Point& point) {
  if (scenario.has_real_device() || !scenario.gateways.empty() || !scenario.remote.empty()) {
    throw InputError(
        "error: a sweep runs unattended, so its cell can have no real device, no gateway and "
        "nothing remote");
  }
  const Identity identity = IdentityOf(scenario);
  point.scenario_id = identity.scenario;
  point.plans_id = identity.plans;
  point.pieces = scenario.world.pieces;
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, settings, scenario_id, plans_id, pieces)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Design, target, build, first_seed, last_seed, time_limit, points,
                                   shard, shards)

Json ToJson(const Design& design) { return nlohmann::json(design); }
Design DesignIn(const Json& json) { return nlohmann::json(json); }

Design MakeDesign(const Request& request, const Installation& installation) {
  Design design{request.target.name,
                IdentityOfBuild(installation),
                request.first_seed,
                request.last_seed,
                request.time_limit.value_or(0),
                GridOf(request.target),
                request.shard,
                request.shards};
  if (design.last_seed - design.first_seed >= kMostRuns / design.points.size()) {
    throw InputError(fmt::format("error: a sweep has {} runs at most", kMostRuns));
  }
  const std::filesystem::path file = FindTarget(design.target, installation);
  if (IsProgram(file, {request.target})) {
    for (Point& point : design.points) {
      point.plans_id =
          Fingerprint(ReadProgramTexts(file, WithSettings({}, point.settings), installation));
    }
    return design;
  }
  std::vector<std::string> errors;
  for (Point& point : design.points) {
    Scenario scenario;
    try {
      scenario = ReadScenario(file, point.settings, installation);
    } catch (const InputError& error) {
      point.scenario_id = kUnreadable;
      errors.emplace_back(error.what());
      continue;
    }
    Identify(scenario, point);
  }
  if (errors.size() == design.points.size()) throw InputError(errors.front());
  return design;
}

std::vector<Trial> Design::Trials() const {
  std::vector<Trial> trials;
  for (std::uint64_t i = shard - 1; i < (last_seed - first_seed + 1) * points.size(); i += shards) {
    trials.push_back({i % points.size(), first_seed + i / points.size()});
  }
  return trials;
}

std::string Design::LabelOf(std::size_t point) const {
  std::vector<std::string> parts;
  for (const auto& setting : points[point].settings) {
    const auto differs = [&](const Point& other) {
      return other.settings.at(setting.first) != setting.second;
    };
    if (std::ranges::any_of(points, differs)) parts.push_back(setting.first + '=' + setting.second);
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

std::vector<std::string> Design::ArgumentsOf(const Trial& trial) const {
  std::vector<std::string> arguments = {"run", target.starts_with('-') ? "./" + target : target,
                                        "--seed", std::to_string(trial.seed)};
  for (const auto& [key, value] : points[trial.point].settings) {
    arguments.insert(arguments.end(), {"--set", fmt::format("{}={}", key, value)});
  }
  if (time_limit > 0)
    arguments.insert(arguments.end(), {"--time-limit", fmt::to_string(time_limit)});
  return arguments;
}

std::string Design::DifferenceFrom(const Design& other) const {
  const auto differ_in = [&](auto member) {
    return !std::ranges::equal(points, other.points, {}, member, member);
  };
  if (build != other.build) return "build of Tandem";
  if (first_seed != other.first_seed || last_seed != other.last_seed) return "range of seeds";
  if (time_limit != other.time_limit) return "time limit";
  if (differ_in(&Point::settings)) return "grid of settings";
  if (differ_in(&Point::plans_id)) return "version of the plans";
  if (differ_in(&Point::scenario_id)) return "version of the scenario";
  return "";
}

}  // namespace tandem::launcher::sweep
