#include "sim/simulated_camera.h"

#include "agents/robot/cell/layout.h"
#include "sim/render/rasteriser.h"

namespace tandem::sim {
namespace {

const Eigen::Vector3d kWood(0.80, 0.72, 0.58);
const Eigen::Vector3d kSteel(0.42, 0.44, 0.48);
const Eigen::Vector3d kRubber(0.12, 0.12, 0.13);
constexpr double kCupLength = 0.015;
constexpr int kLabelsForPieces = 50000;

// A cylinder on the flange's axis, between two distances from it.
Mesh ToolPart(const arms::ArmModel& model, double radius, double from, double to,
              const Eigen::Vector3d& colour) {
  return MeshOf(arms::Visual{arms::Visual::Cylinder{radius, to - from},
                             model.X_LF * Eigen::Translation3d(0, 0, (from + to) / 2), colour});
}

std::vector<std::vector<Mesh>> MeshesOf(const arms::Kinematics& arm) {
  std::vector<std::vector<Mesh>> links;
  for (const arms::Link& link : arm.model().links) {
    links.emplace_back();
    for (const arms::Visual& visual : link.visuals) links.back().push_back(MeshOf(visual));
  }
  const arms::Tool& tool = arm.tool();
  const double cup_starts = tool.length - kCupLength;
  links.back().push_back(ToolPart(arm.model(), tool.stem_radius, 0, cup_starts, kSteel));
  links.back().push_back(ToolPart(arm.model(), tool.radius, cup_starts, tool.length, kRubber));
  return links;
}

}  // namespace

void SimulatedCamera::Prepare() {
  furniture_ = BlankFrame(model_);
  const Eigen::Isometry3d X_WW = Eigen::Isometry3d::Identity();
  std::uint16_t label = 0;
  for (const robot::Table& table : world_.cell().tables) {
    Draw(MeshOf(robot::TopOf(table).box, kWood), X_WW, ++label, furniture_);
  }
  for (const robot::Place& place : world_.cell().places) {
    ++label;
    for (const arms::Obstacle& wall : robot::WallsOf(place)) {
      Draw(MeshOf(wall.box, kSteel), X_WW, label, furniture_);
    }
  }
  first_moving_label_ = ++label;
  for (const SimulatedArm& arm : world_.arms()) arms_.push_back(MeshesOf(arm.kinematics()));
}

vision::Frame SimulatedCamera::Capture() {
  if (frames_taken_++ == 0) Prepare();
  vision::Frame frame{model_, furniture_.colour.clone(), furniture_.depth.clone(),
                      furniture_.labels.clone()};
  std::uint16_t label = first_moving_label_;
  for (std::size_t i = 0; i < arms_.size(); ++i, ++label) {
    const SimulatedArm& arm = world_.arms()[i];
    const std::vector<Eigen::Isometry3d> X_WL = arm.kinematics().LinkPoses(arm.state().q);
    for (std::size_t link = 0; link < X_WL.size(); ++link) {
      for (const Mesh& mesh : arms_[i][link]) Draw(mesh, X_WL[link], label, frame);
    }
  }
  for (const auto& [id, piece] : world_.pieces()) {
    Draw(piece.mesh(), piece.X_WP(), label + id % kLabelsForPieces, frame);
  }
  return frame;
}

}  // namespace tandem::sim
