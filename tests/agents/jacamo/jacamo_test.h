#pragma once

#include <map>
#include <optional>
#include <string>

#include <gmock/gmock.h>

#include "agents/project/extensions.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/society.h"

namespace tandem::testing {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// A `.jcm` project that the test writes as a user would, run in simulated time.
class JacamoTest : public ::testing::Test {
 protected:
  /// `!now` prints the time, and `!try(Action)` prints the reason if that fails.
  static constexpr const char* kHelpers = R"(
      +!now <- .print("at ", system.time / 1000).
      +!try(Action) <- Action.
      -!try(_)[env_failure_reason(Reason)] <- .print(Reason).
      -!try(_)[error_msg(Why)] <- .print(Why).
      { include("$jacamoJar/templates/common-cartago.asl") }
      { include("$jacamo/templates/common-moise.asl") })";

  /// @param programs By agent. @param rest What the project has after its agents.
  Lines Run(const std::map<std::string, std::string>& programs, const std::string& rest = "") {
    std::string project = "mas m {\n";
    for (const auto& [agent, program] : programs) {
      folder_.Write(agent + ".asl", program + kHelpers);
      project += "agent " + agent + '\n';
    }
    return RunProject(project + rest + "\n}");
  }
  /// Of one agent, whose goal has that body.
  Lines Do(const std::string& body, const std::string& plans = "") {
    Run({{"a", "!go. +!go <- " + body + ". " + plans}});
    return society_->printed;
  }

  Lines RunProject(const std::string& project) {
    folder_.Write("m.jcm", project);
    society_.emplace().Deploy(folder_ / "m.jcm", [this](Extensions& all) { Extend(all); });
    EXPECT_EQ(society_->Run(std::chrono::hours(24 * 400)), LocalPlatform::Ending::kQuiet);
    EXPECT_THAT(society_->warnings, IsEmpty());
    return society_->labelled;
  }

  virtual void Extend(Extensions& /*extensions*/) {}

  ScratchFolder folder_;
  std::optional<Society> society_;
};

}  // namespace tandem::testing
