#include "scenarios/launcher/reader/arm_reader.h"

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/reader/arm_checks.h"
#include "scenarios/launcher/reader/camera_reader.h"
#include "scenarios/launcher/reader/geometry_reader.h"
#include "scenarios/launcher/reader/place_reader.h"

namespace tandem::launcher {
namespace {

arms::Tool ToolCalled(const Setting& setting) {
  using enum arms::Tool::Kind;
  const std::string kind = setting.Choice();
  if (kind == "none") return arms::Tool::Of(kNone);
  return arms::Tool::Of(kind == "hand" ? kHand : kSuction);
}

arms::Tool ReadTool(const Setting& setting) {
  if (setting.IsScalar()) return ToolCalled(setting);
  const auto kind = setting.Find("kind");
  arms::Tool tool = kind ? ToolCalled(*kind) : arms::Tool();
  const bool is_hand = tool.kind == arms::Tool::Kind::kHand;
  std::vector<std::string> senseless;
  if (tool.kind == arms::Tool::Kind::kNone) senseless = {"length", "max_force"};
  if (tool.kind != arms::Tool::Kind::kSuction) senseless.emplace_back("radius");

  const Section section(setting, senseless);
  if (const auto length = section.Optional("length")) {
    tool.length = is_hand ? length->Number(0.09, 0.5) : length->Number();
  }
  section.Read("radius", tool.radius);
  if (const auto force = section.Optional("max_force")) {
    tool.max_force = is_hand ? force->Number(5, 70) : force->Number();
  }
  return tool;
}

}  // namespace

robot::Arm ReadArm(const std::string& name, const Section& section, const Section& scenario,
                   const std::vector<robot::Table>& unmarked, RobotReader& robots,
                   robot::Cell& cell, Problems& problems) {
  robot::Arm arm{.name = name, .model = robots.Read(section.Required("robot"))};
  arm.X_WB = Eigen::Translation3d(ReadPoint(section.Required("at"), unmarked)) * ReadYaw(section);
  if (const auto tool = section.Optional("tool")) arm.tool = ReadTool(*tool);
  section.Read("speed", arm.speed);
  arm.working_space = ReadOutline(section.Required("working_space"));
  for (robot::Camera& camera : cell.cameras) {
    if (!camera.mount || camera.mount->arm != name) continue;
    MountCamera(Section(*scenario.Required("cameras").Find(camera.name)), camera, arm.model);
  }
  const Setting::Entries places = ReadPlaceNames(section, "places", cell);
  for (const auto& [place, item] : places) arm.places.push_back(place);

  const Setting park = section.Required("park");
  const auto q_park = arms::FindRestPosture(KinematicsOf(arm), ReadPoint(park), FurnitureOf(cell));
  arm.q_park = q_park.value_or(arm.model.q_middle());
  ArmChecks checks(arm, cell, problems);
  checks.CheckBase(section.Required("at"));
  if (q_park) {
    checks.CheckPark(park);
    for (const auto& [place, item] : places)
      checks.CheckPlace(*FindNamed(cell.places, place), item);
  } else {
    problems.Add(park, "the parking place is out of reach", "it is where the tool's tip waits",
                 ReadPoint(park));
  }
  checks.CheckNeighbours(section.Required("working_space"));
  return arm;
}

}  // namespace tandem::launcher
