#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenarios/launcher/commands.h"

// `tandem sweep` and `tandem merge`. Each gives the exit status, and throws `InputError` for bad
// input, before anything has been run or written.
namespace tandem::launcher::sweep {

struct Request {
  Target target;  ///< An assignment may have several values, and a key several assignments.
  std::uint64_t first_seed = 1;
  std::uint64_t last_seed = 1;
  std::optional<double> time_limit;  ///< Simulated seconds.
  std::optional<double> timeout;     ///< Wall seconds.
  std::string out;
  bool resume = false;
  int shard = 1;
  int shards = 1;
  std::optional<int> jobs;
};

int Sweep(const Request& request, const Installation& installation);
int Merge(const std::vector<std::string>& folders, const std::string& out);

}  // namespace tandem::launcher::sweep
