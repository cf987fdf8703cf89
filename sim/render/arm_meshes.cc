#include "sim/render/arm_meshes.h"

#include "agents/robot/cell/board_mount.h"
#include "arms/hand.h"

namespace tandem::sim {
namespace {

using arms::Visual;
using Eigen::Isometry3d;
using Eigen::Translation3d;
using Eigen::Vector3d;

const Vector3d kMetal(0.42, 0.44, 0.48);
const Vector3d kRubber(0.12, 0.12, 0.13);
const Vector3d kShell(0.93, 0.93, 0.94);

// Parts on the z axis, from one height to another.
Visual Rod(double radius, double from, double to, const Vector3d& colour) {
  return {Visual::Cylinder{radius, to - from}, Isometry3d(Translation3d(0, 0, (from + to) / 2)),
          colour};
}

Visual Block(const Eigen::Vector2d& size, double from, double to, const Vector3d& colour) {
  return {Visual::Box{{size.x(), size.y(), to - from}},
          Isometry3d(Translation3d(0, 0, (from + to) / 2)), colour};
}

Visual Moved(const Isometry3d& X_AB, Visual visual_B) {
  visual_B.X_LV = X_AB * visual_B.X_LV;
  return visual_B;
}

// In T.
std::vector<Visual> RigidPartsOf(const arms::Tool& tool) {
  constexpr double kCupLength = 0.015;
  constexpr double kCollarRadius = 0.0315;
  constexpr double kCollarDepth = 0.012;
  const double flange = -tool.length;
  if (tool.kind == arms::Tool::Kind::kNone) return {};
  if (tool.kind == arms::Tool::Kind::kSuction) {
    return {Rod(tool.stem_radius, flange, -kCupLength, kMetal),
            Rod(tool.radius, -kCupLength, 0, kRubber)};
  }
  const Visual body = Block({arms::hand::kBodyBreadth, arms::hand::kBodyLength},
                            flange + kCollarDepth, flange + arms::hand::kBodyDepth, kShell);
  return {Rod(kCollarRadius, flange, flange + kCollarDepth, kMetal),
          Moved(arms::hand::X_TH(), body)};
}

// In H, were the finger in the middle.
std::vector<Visual> FingerOf(const arms::Tool& tool) {
  constexpr double kPadLength = 0.018;
  const Eigen::Vector2d size(arms::hand::kFingerBreadth, arms::hand::kFingerThickness);
  return {Block(size, arms::hand::kBodyDepth - tool.length, -kPadLength, kMetal),
          Block(size, -kPadLength, 0, kRubber)};
}

// In the frame A.
std::vector<Visual> PartsOf(const vision::Board& board, const Isometry3d& X_AB) {
  constexpr double kInk = 0.00005;
  constexpr double kCard = 0.003;
  const auto slab = [&](const Eigen::AlignedBox2d& area, double from, double to,
                        const Vector3d& colour) {
    const Translation3d centre(area.center().x(), area.center().y(), 0);
    return Moved(X_AB * centre, Block(area.sizes(), from, to, colour));
  };
  std::vector<Visual> parts = {slab(board.Sheet(), kInk, kCard, kShell)};
  for (const Eigen::AlignedBox2d& square : board.DarkSquares()) {
    parts.push_back(slab(square, 0, kInk, kRubber));
  }
  return parts;
}

}  // namespace

std::vector<Mesh> MeshesOfBoardAt(const Vector3d& p_WM) {
  std::vector<Mesh> meshes;
  for (const Visual& part : PartsOf(vision::Board(), robot::BoardOnTable({}, p_WM))) {
    meshes.push_back(MeshOf(part));
  }
  return meshes;
}

std::vector<std::vector<Mesh>> MeshesOf(const arms::Kinematics& arm, bool carries_board,
                                        int sectors) {
  std::vector<std::vector<Mesh>> links;
  const auto add = [&](const std::vector<Visual>& parts, const Isometry3d& X_LA) {
    for (const Visual& part_A : parts) links.back().push_back(MeshOf(Moved(X_LA, part_A), sectors));
  };
  for (const arms::Link& link : arm.model().links) {
    links.emplace_back();
    add(link.visuals, Isometry3d::Identity());
  }
  const Isometry3d X_LT = arm.model().X_LF * Translation3d(0, 0, arm.tool().length);
  add(RigidPartsOf(arm.tool()), X_LT);
  if (carries_board) add(PartsOf(vision::Board(), robot::BoardOnTool({})), X_LT);
  if (arm.tool().kind == arms::Tool::Kind::kHand) {
    links.emplace_back();
    add(FingerOf(arm.tool()), Isometry3d::Identity());
    links.push_back(links.back());
  }
  return links;
}

}  // namespace tandem::sim
