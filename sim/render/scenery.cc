#include "sim/render/scenery.h"

#include <stdexcept>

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
arms::Visual ToolPart(const arms::ArmModel& model, double radius, double from, double to,
                      const Eigen::Vector3d& colour) {
  return {arms::Visual::Cylinder{radius, to - from},
          model.X_LF * Eigen::Translation3d(0, 0, (from + to) / 2), colour};
}

std::vector<std::vector<Mesh>> MeshesOf(const arms::Kinematics& arm, int sectors) {
  std::vector<std::vector<Mesh>> links;
  const auto add = [&](const arms::Visual& visual) {
    links.back().push_back(MeshOf(visual, sectors));
  };
  for (const arms::Link& link : arm.model().links) {
    links.emplace_back();
    for (const arms::Visual& visual : link.visuals) add(visual);
  }
  const arms::Tool& tool = arm.tool();
  const double cup_starts = tool.length - kCupLength;
  add(ToolPart(arm.model(), tool.stem_radius, 0, cup_starts, kSteel));
  add(ToolPart(arm.model(), tool.radius, cup_starts, tool.length, kRubber));
  return links;
}

}  // namespace

Scenery::Scenery(const robot::Cell& cell, int sectors) {
  std::uint16_t label = 0;
  for (const robot::Table& table : cell.tables) {
    furniture_.push_back({MeshOf(robot::TopOf(table).box, kWood), ++label});
  }
  for (const robot::Place& place : cell.places) {
    ++label;
    for (const arms::Obstacle& wall : robot::WallsOf(place)) {
      furniture_.push_back({MeshOf(wall.box, kSteel), label});
    }
  }
  first_moving_label_ = ++label;
  for (const robot::Arm& arm : cell.arms) {
    const arms::Kinematics kinematics = robot::KinematicsOf(arm);
    arms_.push_back({kinematics, MeshesOf(kinematics, sectors)});
  }
  for (const robot::Camera& camera : cell.cameras) backdrops_.push_back({.camera = camera.model});
}

vision::Frame Scenery::Backdrop(std::size_t camera) {
  vision::Frame& drawn = backdrops_.at(camera);
  if (drawn.colour.empty()) {
    drawn = BlankFrame(drawn.camera);
    for (const auto& [mesh, label] : furniture_) {
      Draw(mesh, Eigen::Isometry3d::Identity(), label, drawn);
    }
  }
  return {drawn.camera, drawn.colour.clone(), drawn.depth.clone(), drawn.labels.clone()};
}

vision::Frame Scenery::Photograph(std::size_t camera, std::span<const Eigen::VectorXd> postures,
                                  std::span<const PosedPiece> pieces) {
  if (postures.size() != arms_.size()) {
    throw std::invalid_argument("a picture of a cell takes one posture for each of its arms");
  }
  vision::Frame frame = Backdrop(camera);
  std::uint16_t label = first_moving_label_;
  for (std::size_t i = 0; i < arms_.size(); ++i, ++label) {
    const std::vector<Eigen::Isometry3d> X_WL = LinkPoses(i, postures[i]);
    for (std::size_t link = 0; link < X_WL.size(); ++link) {
      for (const Mesh& mesh : arms_[i].links[link]) Draw(mesh, X_WL[link], label, frame);
    }
  }
  for (const PosedPiece& piece : pieces) {
    Draw(*piece.mesh, piece.X_WP, label + piece.id % kLabelsForPieces, frame);
  }
  return frame;
}

}  // namespace tandem::sim
