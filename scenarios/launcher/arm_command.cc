#include "scenarios/launcher/arm_command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "scenarios/launcher/marks.h"

namespace tandem::launcher {
namespace {

std::string DescribeArm(const nlohmann::ordered_json& findings) {
  const auto numbers = [&](const char* key) { return findings[key].get<std::vector<double>>(); };
  return fmt::format("driver  {}\njoints  {:.4f}\ntool    {:.4f}\nholding {}",
                     findings["driver"].get<std::string>(), fmt::join(numbers("q"), " "),
                     fmt::join(numbers("position"), " "),
                     findings["holding"] == true ? "yes" : "no");
}

std::string DescribeDriver(const std::string& arm, const std::vector<robot::Drive>& drives) {
  const auto drive = std::ranges::find(drives, arm, &robot::Drive::arm);
  if (drive == drives.end()) return "simulated";
  if (drive->own) return "your own";
  return drive->emulated ? "franka, on an emulator of its own"
                         : "franka, at " + drive->franka.address;
}

}  // namespace

int WorkArm(const ArmRequest& request, const Installation& installation) {
  const std::filesystem::path file = FindTarget(request.target.name, installation);
  Scenario scenario = ReadScenario(file, OverridesOf(request.target), installation);
  const std::vector<robot::Drive> drives = scenario.world.drives;
  const robot::Cell whole = scenario.world.cell;
  if (!request.mark.empty()) {
    Choose(request.mark, Marks::NamesIn(whole), "table, place or bin");
    if (file == installation.Scenario(scenario.name)) {
      throw InputError(fmt::format(
          "error: a shipped scenario cannot be marked\nhint: copy {}, and mark the copy",
          file.parent_path().string()));
    }
  }
  scenario.world.cell.cameras.clear();

  nlohmann::ordered_json findings;
  const int status = RunChore(request, std::move(scenario), installation, findings);
  if (findings.contains("arm")) findings["driver"] = DescribeDriver(findings["arm"], drives);
  Console console;
  if (findings.contains("q") && !request.mark.empty()) {
    // An arm that is being guided has a fault, and its place is just as good.
    const auto p_WT = findings["position"].get<std::array<double, 3>>();
    console.Print(Marks(file, whole).Add(request.mark, Eigen::Vector3d(p_WT.data()), whole));
    return kDone;
  }
  if (request.json && !findings.is_null()) console.Print(findings.dump());
  if (!request.json && findings.contains("q")) console.Print(DescribeArm(findings));
  return status;
}

}  // namespace tandem::launcher
