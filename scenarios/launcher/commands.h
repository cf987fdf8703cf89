#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/run_options.h"

// What `tandem` does once its command line has been read. Each gives the exit status, and throws
// `InputError` or `std::system_error` for bad input, before anything has moved.
namespace tandem::launcher {

struct Target {
  std::string name;
  std::vector<std::string> assignments;  ///< Each `KEY=VALUE`.
};

struct RunRequest {
  Target target;
  RunOptions options;
  std::string report;  ///< A file to write, or empty.
  std::string trace;
  std::optional<bool>
      window;  ///< Unless the user says, a scenario has one and a lone program none.
};

int Run(const RunRequest& request, const Installation& installation);
int Check(const RunRequest& request, const Installation& installation);
/// Becomes the helper program of that name, such as `detect`. It returns only by throwing.
int HandOver(const std::string& helper, std::vector<char*> arguments,
             const Installation& installation);

}  // namespace tandem::launcher
