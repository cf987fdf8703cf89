#include "scenarios/launcher/reader/geometry_reader.h"

#include <numbers>

#include "agents/robot/cell/layout.h"

namespace tandem::launcher {
namespace {

double TurnOf(const Stamp& stamp) { return stamp.quarter_turns * std::numbers::pi / 2; }

}  // namespace

Eigen::VectorXd ReadNumbers(const Setting& setting) {
  const std::vector<Setting> items = setting.Items();
  Eigen::VectorXd numbers(items.size());
  std::ranges::transform(items, numbers.begin(), [](const Setting& item) { return item.Number(); });
  return numbers;
}

Eigen::Vector2d TurnedLike(const Setting& setting, Eigen::Vector2d offset) {
  for (int i = 0; i < setting.stamp().quarter_turns; ++i)
    offset = Eigen::Vector2d(-offset.y(), offset.x());
  return offset;
}

Eigen::Vector2d ReadVector(const Setting& setting) {
  return TurnedLike(setting, ReadNumbers(setting).head<2>());
}

Eigen::Vector2d ReadExtent(const Setting& setting) { return ReadVector(setting).cwiseAbs(); }

Eigen::Vector3d ReadPoint(const Setting& setting, const std::vector<robot::Table>& tables) {
  const Eigen::Vector2d p =
      ReadVector(setting) + Eigen::Vector2d(setting.stamp().x, setting.stamp().y);
  if (const Eigen::VectorXd numbers = ReadNumbers(setting); numbers.size() == 3) {
    return {p.x(), p.y(), numbers.z()};
  }
  const robot::Table* table = robot::FindTableUnder(Eigen::AlignedBox2d(p), tables);
  return {p.x(), p.y(), table != nullptr ? table->p_WT.z() : 0};
}

robot::Outline ReadOutline(const Setting& setting) {
  robot::Outline outline;
  for (const Setting& corner : setting.Items()) outline.emplace_back(ReadPoint(corner).head<2>());
  return outline;
}

Eigen::Matrix3d ReadTurn(const Setting& setting) {
  const Eigen::Vector3d turn = ReadNumbers(setting);
  return Eigen::AngleAxisd(turn.norm(), turn.normalized()).matrix();
}

double ReadAngle(const Setting& setting) { return setting.Number() + TurnOf(setting.stamp()); }

Eigen::AngleAxisd ReadYaw(const Section& part) {
  const auto yaw = part.Optional("yaw");
  return {yaw ? ReadAngle(*yaw) : TurnOf(part.Required("at").stamp()), Eigen::Vector3d::UnitZ()};
}

}  // namespace tandem::launcher
