#include "scenarios/launcher/reader/robot_reader.h"

#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "arms/plugins/plugins.h"
#include "arms/urdf.h"

namespace tandem::launcher {
namespace {

namespace fs = std::filesystem;

SourceFile ReadUrdfFile(const Setting& setting, const Installation& installation) {
  const bool is_path = setting.Text().find_first_of("./") != std::string::npos;
  try {
    return ReadSourceFile(
        is_path ? setting.Path()
                : installation.Robot(setting.OneOf(installation.RobotNames(), "robot")));
  } catch (const std::system_error& error) {
    setting.Fail(error.what(), "give a shipped robot's name, or a path from the scenario's folder");
  }
}

// Where a package may be, or be in: after those given, each folder above the file, and ROS's own.
std::vector<fs::path> PackageFolders(std::vector<fs::path> folders, const fs::path& urdf) {
  for (fs::path above = fs::absolute(urdf); above != above.root_path();) {
    folders.push_back(above = above.parent_path());
  }
  for (const auto& [variable, inside] :
       {std::pair("ROS_PACKAGE_PATH", ""), std::pair("AMENT_PREFIX_PATH", "share")}) {
    const char* value = std::getenv(variable);
    std::istringstream list(value != nullptr ? value : "");
    for (std::string folder; std::getline(list, folder, ':');)
      folders.push_back(fs::path(folder) / inside);
  }
  return folders;
}

fs::path FindMesh(std::string name, const fs::path& urdf, const std::vector<fs::path>& given) {
  constexpr std::string_view kPackage = "package://";
  if (name.starts_with("file://")) name.erase(0, name.find("//") + 2);
  if (!name.starts_with(kPackage)) return urdf.parent_path() / name;
  const std::string path = name.substr(kPackage.size());
  const std::string in_package = path.substr(path.find('/') + 1);
  std::error_code absent;
  for (const fs::path& folder : PackageFolders(given, urdf)) {
    if (fs::exists(folder / path, absent)) return folder / path;
    if (fs::exists(folder / in_package, absent)) return folder / in_package;
  }
  throw std::runtime_error(
      "it is in no folder above this file, nor in ROS's packages; name the folder under the "
      "robot's 'packages'");
}

// Adds them to `identity` too.
arms::UrdfOptions::Limits ReadLimits(const Setting& setting, std::string& identity) {
  const Section section(setting);
  arms::UrdfOptions::Limits limits;
  section.Read("speed", limits.speed);
  section.Read("acceleration", limits.acceleration);
  section.Read("jerk", limits.jerk);
  section.Read("effort", limits.effort);
  identity +=
      fmt::format(" {} {} {} {}", limits.speed, limits.acceleration, limits.jerk, limits.effort);
  return limits;
}

std::string HintFor(const arms::UrdfError& error, const SourceFile& file) {
  const std::string_view cause = error.what();
  if (cause == arms::kIsXacro) {
    return fmt::format("run `xacro '{}' > robot.urdf`, and name robot.urdf instead", file.name);
  }
  if (cause.find("flange") != std::string::npos) {
    return "in the scenario, write robot: {urdf: FILE, flange: LINK}";
  }
  if (cause.find("<limit>") != std::string::npos ||
      cause.find("above zero, not") != std::string::npos) {
    return "the scenario can give limits, as in robot: {urdf: FILE, limits: {acceleration: 10, "
           "jerk: 5000}}";
  }
  return "docs/arms.md says what an arm's URDF needs";
}

}  // namespace

const arms::ArmModel& RobotReader::Read(const Setting& setting) {
  arms::UrdfOptions options;
  std::vector<fs::path> packages;
  const SourceFile file =
      ReadUrdfFile(setting.IsScalar() ? setting : Section(setting).Required("urdf"), installation_);
  std::string identity = file.name;
  if (!setting.IsScalar()) {
    const Section section(setting);
    if (const auto flange = section.Optional("flange"))
      identity += ' ' + (options.flange = flange->Text());
    for (const Setting& folder : section.Items("packages"))
      identity += packages.emplace_back(folder.Path());
    if (const auto limits = section.Optional("limits"))
      options.limits = ReadLimits(*limits, identity);
    const auto joints = section.Optional("joints");
    for (const auto& [joint, limits] : joints ? joints->Labelled() : Setting::Entries()) {
      options.joint_limits[joint] = ReadLimits(limits, identity.append(joint));
    }
  }
  if (const auto known = known_.find(identity); known != known_.end()) return known->second;

  options.read_mesh = [&](const std::string& name) {
    return arms::ReadMeshFile(installation_.HelperFolder(), FindMesh(name, file.name, packages));
  };
  try {
    if (file.name.ends_with(".xacro")) throw arms::UrdfError(1, 1, arms::kIsXacro);
    return known_.emplace(identity, arms::ReadUrdf(file.text, options)).first->second;
  } catch (const arms::UrdfError& error) {
    throw InputError(file.Report(error.line, error.column, error.what(), HintFor(error, file)));
  }
}

}  // namespace tandem::launcher
