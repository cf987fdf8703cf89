#include "sim/render/scenery.h"

#include <stdexcept>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/sight.h"
#include "arms/hand.h"
#include "sim/render/arm_meshes.h"
#include "sim/render/rasteriser.h"

namespace tandem::sim {
namespace {

// For each kind of table.
const std::array<Eigen::Vector3d, 3> kTops = {
    {{0.80, 0.72, 0.58}, {0.24, 0.25, 0.27}, {0.66, 0.70, 0.74}}};
const Eigen::Vector3d kSteel(0.42, 0.44, 0.48);
constexpr int kLabelsForPieces = 50000;
constexpr double kSpanOfABoard = 0.25;  // Beyond that of the arm which carries it.

Mesh AsBuilt(const arms::Obstacle& obstacle, const Eigen::Isometry3d& flaw,
             const Eigen::Vector3d& colour) {
  return MeshOf({arms::Visual::Box{obstacle.box.sizes()},
                 flaw * Eigen::Translation3d(obstacle.box.center()), colour});
}

}  // namespace

Scenery::Scenery(const robot::Cell& cell, int sectors)
    : cameras_(cell.cameras), shapes_(cell.shapes), optics_(cell.cameras.size()) {
  std::uint16_t label = 0;
  for (const robot::Table& table : cell.tables) {
    const Eigen::Vector3d& colour = kTops.at(static_cast<std::size_t>(table.kind));
    furniture_.push_back({AsBuilt(robot::TopOf(table), table.flaw, colour), ++label});
  }
  for (const robot::Place& place : cell.places) {
    ++label;
    for (const arms::Obstacle& wall : robot::WallsOf(place)) {
      furniture_.push_back({AsBuilt(wall, place.flaw, kSteel), label});
    }
  }
  for (const robot::Obstacle& obstacle : cell.obstacles) {
    furniture_.push_back({MeshOf(robot::BodyOf(obstacle).box, kSteel), ++label});
  }
  if (cell.board) {
    ++label;
    for (Mesh& part : MeshesOfBoardAt(*cell.board)) furniture_.push_back({std::move(part), label});
  }
  first_moving_label_ = ++label;
  for (const robot::Arm& arm : cell.arms) {
    const arms::Kinematics kinematics = robot::KinematicsOf(arm);
    arms_.push_back({kinematics, MeshesOf(kinematics, arm.carries_board, sectors), arm.name});
  }
}

std::vector<Eigen::Isometry3d> Scenery::LinkPoses(std::size_t arm, const PosedArm& posture) const {
  const arms::Kinematics& kinematics = arms_.at(arm).kinematics;
  std::vector<Eigen::Isometry3d> X_WL = kinematics.LinkPoses(posture.q);
  if (kinematics.tool().kind != arms::Tool::Kind::kHand) return X_WL;
  const Eigen::Isometry3d X_WH = kinematics.X_WT(posture.q) * arms::hand::X_TH();
  const double width = posture.finger_width.value_or(arms::hand::kOpening);
  for (const int side : {-1, 1}) {
    X_WL.push_back(X_WH * Eigen::Translation3d(0, arms::hand::FingerAt(width, side), 0));
  }
  return X_WL;
}

const Scenery::Optics& Scenery::OpticsOf(std::size_t camera) {
  std::optional<Optics>& optics = optics_.at(camera);
  if (optics) return *optics;
  const robot::Camera& described = cameras_[camera];
  vision::Frame backdrop{described.true_model()};
  if (!described.mount) backdrop = DrawFurniture(backdrop.camera);
  const vision::Flaws flaws = described.flaw ? described.flaw->image : vision::Flaws();
  return optics.emplace(Optics{backdrop, vision::Degrader(backdrop.camera, flaws),
                               vision::Rectifier(described.calibration())});
}

vision::Frame Scenery::DrawFurniture(const vision::CameraModel& camera) const {
  vision::Frame frame = BlankFrame(camera);
  for (const auto& [mesh, label] : furniture_) {
    Draw(mesh, Eigen::Isometry3d::Identity(), label, frame);
  }
  return frame;
}

vision::Frame Scenery::Backdrop(std::size_t camera, std::span<const PosedArm> postures) {
  const vision::Frame& bare = OpticsOf(camera).backdrop;
  const std::optional<robot::Mount>& mount = cameras_[camera].mount;
  if (!mount) return {bare.camera, bare.colour.clone(), bare.depth.clone(), bare.labels.clone()};
  const Arm* arm = FindNamed(arms_, mount->arm);
  if (arm == nullptr) return BlankFrame(bare.camera);
  return DrawFurniture(
      robot::Carried(bare.camera, *mount, arm->kinematics, postures[arm - arms_.data()].q));
}

vision::Frame Scenery::Correct(std::size_t camera, const vision::Frame& raw) {
  return OpticsOf(camera).rectify(raw);
}

vision::Frame Scenery::Photograph(std::size_t camera, std::span<const PosedArm> postures,
                                  std::span<const PosedPiece> pieces, std::uint64_t seed,
                                  std::span<const arms::Capsule> forearms) {
  if (postures.size() != arms_.size()) {
    throw std::invalid_argument("a picture of a cell takes one posture for each of its arms");
  }
  vision::Frame frame = Backdrop(camera, postures);
  std::uint16_t label = first_moving_label_;
  for (std::size_t i = 0; i < arms_.size(); ++i, ++label) {
    const arms::Kinematics& arm = arms_[i].kinematics;
    if (!MayBeInView(frame.camera, arm.X_WB().translation(), arm.Span() + kSpanOfABoard)) continue;
    const std::vector<Eigen::Isometry3d> X_WL = LinkPoses(i, postures[i]);
    for (std::size_t link = 0; link < X_WL.size(); ++link) {
      for (const Mesh& mesh : arms_[i].links[link]) Draw(mesh, X_WL[link], label, frame);
    }
  }
  for (const PosedPiece& piece : pieces) {
    Draw(*piece.mesh, piece.X_WP, label + piece.id % kLabelsForPieces, frame);
  }
  for (const arms::Capsule& forearm : forearms) {
    for (const Mesh& mesh : MeshesOfForearm(forearm)) {
      Draw(mesh, Eigen::Isometry3d::Identity(), label + kLabelsForPieces, frame);
    }
  }
  return OpticsOf(camera).degrade(std::move(frame), seed);
}

}  // namespace tandem::sim
