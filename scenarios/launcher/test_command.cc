#include "scenarios/launcher/test_command.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "agents/tester/junit.h"
#include "scenarios/launcher/commands.h"
#include "scenarios/launcher/console.h"
#include "scenarios/launcher/output_file.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

bool IsTestScenario(const fs::path& file) {
  return IsScenarioFile(file) &&
         fs::weakly_canonical(fs::absolute(file)).parent_path().filename() == "tests";
}

// A run takes Ctrl-C for itself, so the caller learns of one through `outcome`.
tester::FileResult TestScenario(const fs::path& file, const RunOptions& options,
                                const Installation& installation, ScenarioExit& outcome) {
  tester::FileResult result{.file = file};
  try {
    const RunOptions shared{
        .seed = options.seed, .time_limit = options.time_limit, .explain = options.explain};
    outcome = RunScenario(file, {.options = shared, .window = false}, installation);
    const int status = outcome.status;
    tester::TestResult& test = result.tests.emplace_back(tester::TestResult{.name = "goal"});
    if (status == kDone) ++test.passed;
    if (status != kDone) test.failures.push_back(file.string() + ": the run did not succeed");
  } catch (const InputError& error) {
    result.error = error.what();
  }
  return result;
}

std::vector<fs::path> FindPrograms(fs::path path) {
  if (!fs::exists(path))
    throw InputError(path.string() + ": error: there is no such file or folder");
  // Tests can see this name in `code_src`, and Jason's runner starts it so.
  if (path.is_relative() && !path.string().starts_with('.')) path = "." / path;
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file() && (entry.path().extension() == ".asl" || IsTestScenario(entry)))
      files.push_back(entry);
  }
  std::ranges::sort(files);
  return files;
}

// `inc` is last because Jason's tests keep their own tester_agent.asl there, which needs Java.
std::vector<fs::path> SourcePathOfTests(const Installation& installation) {
  std::vector<fs::path> folders = {"src/agt", "src/asl"};
  std::ranges::copy(installation.SourcePath(), std::back_inserter(folders));
  folders.emplace_back("inc");
  return folders;
}

struct Tally {
  std::size_t passed = 0;
  std::size_t failed = 0;

  void Add(const tester::FileResult& file) {
    failed += file.error.empty() ? 0 : 1;
    for (const tester::TestResult& test : file.tests) {
      passed += test.passed;
      failed += test.failures.size();
    }
  }
};

void Show(const tester::FileResult& file, Console& console) {
  if (!file.error.empty()) console.Say(file.error);
  for (const tester::TestResult& test : file.tests) {
    for (const std::string& failure : test.failures)
      console.Print(fmt::format("{} (in {})", failure, test.name));
  }
  Tally tally;
  tally.Add(file);
  console.Print(fmt::format("{} {}", tally.failed == 0 ? "ok    " : "FAILED", file.file));
}

}  // namespace

int Test(const TestRequest& request, const Installation& installation) {
  WriteOutput(request.junit, "", std::ios::app);
  Extensions extensions;
  for (const std::string& library : request.options.libraries) extensions.Load(library);
  tester::TestOptions options{.source_path = SourcePathOfTests(installation),
                              .seed = request.options.seed,
                              .explains = request.options.explain};
  if (request.options.time_limit != kNever) options.time_limit = request.options.time_limit;

  Console console;
  std::vector<tester::FileResult> results;
  Tally tally;
  for (const std::string& path : request.paths) {
    for (const fs::path& file : FindPrograms(path)) {
      ScenarioExit outcome;
      tester::FileResult result =
          IsScenarioFile(file) ? TestScenario(file, request.options, installation, outcome)
                               : tester::RunTests(file, extensions, options, console.printer());
      if (outcome.was_signalled) return outcome.status;
      if (result.tests.empty() && result.error.empty()) continue;
      Show(result, console);
      tally.Add(results.emplace_back(std::move(result)));
    }
  }
  if (results.empty()) {
    throw InputError(
        fmt::format("{}: error: no test was found\nhint: a test is a plan such as "
                    "@[test] +!adds <- !assert_equals(2, 1 + 1).",
                    fmt::join(request.paths, ", ")));
  }
  WriteOutput(request.junit, tester::ToJUnit(results), std::ios::trunc);
  console.Print(fmt::format("{} passed, {} failed", tally.passed, tally.failed));
  if (std::ranges::any_of(results, [](const auto& file) { return !file.error.empty(); }))
    return kBadInput;
  return tally.failed == 0 ? kDone : kGoalNotMet;
}

}  // namespace tandem::launcher
