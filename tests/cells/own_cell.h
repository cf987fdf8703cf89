#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/command.h"

namespace tandem::testing {

/// A scenario that the test writes as a user would, and gives to the `tandem` command.
class OwnCell : public ::testing::Test {
 protected:
  using Words = std::vector<std::string>;

  /// Debian's own, which is the one that has Debian's packages.
  static constexpr const char* kPython = "/usr/bin/python3";

  void Describe(const std::string& yaml) const { folder_.Write("scenario.yaml", yaml); }

  [[nodiscard]] Words RunCommand(const std::string& target, const Words& flags) const {
    Words words = {"env",      std::string("TANDEM_PYTHON=") + kPython,
                   kTandem,    "run",
                   target,     "--headless",
                   "--report", folder_ / "report.json"};
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
  }

  nlohmann::json RunTarget(const std::string& target, const Words& flags = {}, int status = 0) {
    result_ = Command(RunCommand(target, flags)).Finish();
    EXPECT_EQ(result_.status, status) << result_.out << result_.err;
    return Report();
  }
  nlohmann::json Run(const Words& flags = {}, int status = 0) {
    return RunTarget(folder_.path(), flags, status);
  }
  [[nodiscard]] nlohmann::json Report() const {
    return nlohmann::json::parse(folder_.Read("report.json"));
  }

  /// What `tandem check` says is wrong, or nothing.
  [[nodiscard]] std::string Errors() const {
    const Command::Result result = Tandem({"check", folder_.path()});
    return result.status == 0 ? "" : result.err;
  }

  /// Runs a script in the test's folder, with `tandem` on the path and no display. `$1` is the
  /// source tree, and `$2` the build tree.
  [[nodiscard]] Command::Result Shell(const std::string& script) const {
    return Command({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder_.path(),
                    std::string("TANDEM_PYTHON=") + kPython, "bash", "-euc",
                    "PATH=$2/bin:$PATH\nexec 2>&1\n" + script, "bash", TANDEM_SOURCE_DIR,
                    TANDEM_BUILD_DIR})
        .Finish();
  }

  ScratchFolder folder_;
  Command::Result result_;
};

}  // namespace tandem::testing
