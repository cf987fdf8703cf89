#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "scenarios/launcher/sweep/command.h"

namespace tandem::launcher::sweep {

using Json = nlohmann::ordered_json;

/// The version of every file that a sweep writes.
inline constexpr int kFormat = 1;
inline constexpr std::uint64_t kMostRuns = 1'000'000;

/// One combination of settings.
struct Point {
  std::map<std::string, std::string> settings;
  std::string scenario_id;
  std::string plans_id;
  int pieces = 0;
};

struct Trial {
  std::size_t point;
  std::uint64_t seed;

  friend auto operator<=>(const Trial&, const Trial&) = default;
};

/// What a sweep is of: all that must be the same for its rows to belong together.
struct Design {
  std::string target;
  std::string build;
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 1;
  double time_limit = 0;  ///< Zero for none.
  std::vector<Point> points;
  int shard = 1;
  int shards = 1;

  /// Those of its shard, seed by seed, so that a sweep that is cut short has compared fairly.
  [[nodiscard]] std::vector<Trial> Trials() const;
  /// The settings by which that point differs from the others. Empty if there are none.
  [[nodiscard]] std::string LabelOf(std::size_t point) const;
  /// What follows `tandem`, to run it again.
  [[nodiscard]] std::vector<std::string> ArgumentsOf(const Trial& trial) const;
  /// Ends the sentence "It has another ...". Empty if the two differ in their shards at most.
  [[nodiscard]] std::string DifferenceFrom(const Design& other) const;
};

/// Reads the target with each combination of settings. One that cannot be read is kept, so that its
/// runs fail. @throws InputError if none can be, or if any could not run unattended.
[[nodiscard]] Design MakeDesign(const Request& request, const Installation& installation);

[[nodiscard]] Json ToJson(const Design& design);
/// @throws nlohmann::json::exception
[[nodiscard]] Design DesignIn(const Json& json);

}  // namespace tandem::launcher::sweep
