#pragma once

#include <string>
#include <vector>

#include "scenarios/launcher/installation.h"
#include "scenarios/launcher/run_options.h"

namespace tandem::launcher {

struct TestRequest {
  std::vector<std::string> paths;  ///< Files, or folders to search.
  RunOptions options;
  std::string junit;  ///< A file to write, or empty.
};

/// `tandem test`. Gives the exit status.
/// @throws InputError if a path does not exist, or there is no test at all.
int Test(const TestRequest& request, const Installation& installation);

}  // namespace tandem::launcher
