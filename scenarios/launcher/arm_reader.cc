#include "scenarios/launcher/arm_reader.h"

#include <system_error>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/guard.h"
#include "arms/planner.h"
#include "arms/urdf.h"
#include "scenarios/launcher/cell_reader.h"
#include "scenarios/launcher/drive_reader.h"

namespace tandem::launcher {
namespace {

// The tool's heights over a surface: on the flattest piece, and with the tallest lifted clear.
constexpr std::array kWorkingHeights = {0.01, 0.11};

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

arms::ArmModel ReadModel(const SourceFile& file) {
  try {
    return arms::ReadUrdf(file.text);
  } catch (const arms::UrdfError& error) {
    throw InputError(file.Report(error.line, error.column, error.what(),
                                 "docs/arms.md says what an arm's URDF needs"));
  }
}

arms::Tool ToolCalled(const Setting& setting) {
  const std::vector<std::string> kinds = {"suction", "hand", "none"};  // As in Tool::Kind.
  const auto kind = std::ranges::find(kinds, setting.OneOf(kinds, "tool"));
  return arms::Tool::Of(static_cast<arms::Tool::Kind>(kind - kinds.begin()));
}

arms::Tool ReadTool(const Setting& setting) {
  if (setting.IsScalar()) return ToolCalled(setting);
  const auto kind = setting.Find("kind");
  arms::Tool tool = kind ? ToolCalled(*kind) : arms::Tool();
  const bool is_hand = tool.kind == arms::Tool::Kind::kHand;
  std::vector<std::string> keys = {"kind"};
  if (tool.kind != arms::Tool::Kind::kNone) keys.insert(keys.end(), {"length", "max_force"});
  if (tool.kind == arms::Tool::Kind::kSuction) keys.emplace_back("radius");

  const Section section(setting, keys);
  if (const auto length = section.Optional("length")) {
    tool.length = length->Length(is_hand ? 0.09 : 0.04, 0.5);
  }
  if (const auto radius = section.Optional("radius")) tool.radius = radius->Length(0.002, 0.05);
  if (const auto force = section.Optional("max_force")) {
    tool.max_force = is_hand ? force->Number(5, 70) : force->Number(0, 1000);
  }
  return tool;
}

Eigen::VectorXd ReadPark(const Setting& setting, const robot::Guard& guard,
                         const robot::Cell& cell) {
  const auto q = arms::FindRestPosture(guard.arm(), ReadPoint(setting));
  if (!q) setting.Fail("the parking place is out of reach", "it is where the tool's tip waits");
  if (const auto hit = arms::FindCollision(guard.arm(), *q, FurnitureOf(cell))) {
    setting.Fail("when parked, " + *hit, "park it higher, or further from its base");
  }
  if (!guard.IsInWorkingSpace(*q)) {
    setting.Fail("when parked, the arm is not inside its working space",
                 "the outline must go round the whole arm, base and elbow included");
  }
  for (const std::string& zone : guard.ZonesAt(*q)) {
    setting.Fail("when parked, the arm is in the zone " + zone, "park it clear of every zone");
  }
  return *q;
}

// The corners of the area in which the centres of a place's pieces can be.
std::vector<Eigen::Vector3d> ExtremesOf(const robot::Place& place, const arms::Tool& tool) {
  Eigen::AlignedBox3d centres;
  for (const Eigen::Vector3d& spot : SpotsOf(place, tool)) centres.extend(spot);
  if (place.feeder) {
    const Eigen::Vector3d scatter(place.feeder->scatter, place.feeder->scatter, 0);
    centres = {place.p_WP - scatter, place.p_WP + scatter};
  }
  using Box = Eigen::AlignedBox3d;
  return {centres.corner(Box::BottomLeftFloor), centres.corner(Box::BottomRightFloor),
          centres.corner(Box::TopLeftFloor), centres.corner(Box::TopRightFloor)};
}

void CheckPlace(const Setting& setting, const robot::Arm& arm, const robot::Guard& guard,
                const robot::Cell& cell) {
  const robot::Place& place = *robot::FindNamed(cell.places, setting.Text());
  const arms::Planner planner(guard.arm(), {}, arm.q_park);
  for (const Eigen::Vector3d& p_WS : ExtremesOf(place, arm.tool)) {
    for (const double height : kWorkingHeights) {
      const auto q = planner.PostureAt(p_WS + height * Eigen::Vector3d::UnitZ());
      if (!q) {
        setting.Fail(fmt::format("{} is out of {}'s reach", place.name, arm.name),
                     fmt::format("the point ({:.2f}, {:.2f}) is {:.2f} m from the arm's base",
                                 p_WS.x(), p_WS.y(), (p_WS - arm.X_WB.translation()).norm()));
      }
      if (!guard.IsInWorkingSpace(*q)) {
        setting.Fail(
            fmt::format("{} would leave its working space at {}", arm.name, place.name),
            fmt::format("widen it to hold the whole arm, with the tool at ({:.2f}, {:.2f})",
                        p_WS.x(), p_WS.y()));
      }
    }
  }
  const vision::CameraModel& camera = robot::FindNamed(cell.cameras, place.camera)->model;
  if (IsHidden(place, camera, guard.arm().Capsules(arm.q_park))) {
    setting.Fail(
        fmt::format("when parked, {} hides {} from {}", arm.name, place.name, place.camera),
        "move the parking place, or the camera");
  }
}

}  // namespace

robot::Arm ReadArm(const std::string& name, const Setting& setting, const robot::Cell& cell,
                   const std::vector<robot::Table>& unmarked, const Installation& installation) {
  std::vector<std::string> keys = {"robot", "at",   "yaw",    "tool",
                                   "speed", "park", "places", "working_space"};
  keys.insert(keys.end(), DriveKeys().begin(), DriveKeys().end());
  const Section section(setting, keys);
  const SourceFile urdf = ReadUrdfFile(section.Required("robot"), installation);
  robot::Arm arm{.name = name, .urdf = urdf.text};
  arm.X_WB = Eigen::Translation3d(ReadPoint(section.Required("at"), unmarked)) * ReadYaw(section);
  if (const auto tool = section.Optional("tool")) arm.tool = ReadTool(*tool);
  if (const auto speed = section.Optional("speed")) arm.speed = speed->Number(0.02, 1);
  const Setting working_space = section.Required("working_space");
  arm.working_space = ReadOutline(working_space);

  const robot::Guard guard({ReadModel(urdf), arm.X_WB, arm.tool}, arm.working_space, cell.zones);
  arm.q_park = ReadPark(section.Required("park"), guard, cell);
  for (const Setting& place : section.Items("places")) {
    arm.places.push_back(place.OneOf(NamesOf(cell.places), "place"));
    CheckPlace(place, arm, guard, cell);
  }
  for (const robot::Arm& other : cell.arms) {
    if (const auto point = FindUnguardedOverlap(arm, other, cell.zones)) {
      working_space.Fail(fmt::format("the working spaces of {} and {} overlap outside every zone",
                                     other.name, name),
                         fmt::format("part them at ({:.2f}, {:.2f}), or put a zone there",
                                     point->x(), point->y()));
    }
  }
  return arm;
}

}  // namespace tandem::launcher
