#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "agents/project/extensions.h"
#include "agents/runtime/transport.h"

namespace tandem::tester {

/// One `@[test]` plan. What other intentions assert while it is the latest counts with it.
struct TestResult {
  std::string name;
  SourcePosition position;
  int passed = 0;
  std::vector<std::string> failures;  ///< Each as `file:line: why`.
  Duration took{};                    ///< Of simulated time.
};

struct FileResult {
  std::string file;
  std::vector<TestResult> tests;
  std::string error;  ///< If it could not be read: why.
};

struct TestOptions {
  /// Where to look for the files that tests include, those of the test library among them.
  std::vector<std::filesystem::path> source_path;
  std::uint64_t seed = 1;
  Duration time_limit = std::chrono::minutes(10);  ///< For each test, of simulated time.
  bool explains = false;
};

/// Starts an agent from `file`, in simulated time, and has it pursue the goal of each test plan in
/// turn. A goal that fails with no plan to recover, or a test that never ends, is one failure.
[[nodiscard]] FileResult RunTests(const std::filesystem::path& file, Extensions& extensions,
                                  const TestOptions& options, const Printer& printer);

}  // namespace tandem::tester
