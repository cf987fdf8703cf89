// Setups travel as CBOR, which keeps every bit of a number and every byte of a file.
// Recordings keep a packed cell for ever, so a key is never renamed or given another meaning.

#include "agents/robot/cell/setup.h"

#include <stdexcept>

#include <nlohmann/json.hpp>

namespace nlohmann {

template <int kRows, int kColumns>
struct adl_serializer<Eigen::Matrix<double, kRows, kColumns>> {
  using Matrix = Eigen::Matrix<double, kRows, kColumns>;

  static void to_json(json& out, const Matrix& matrix) {
    out = std::vector<double>(matrix.data(), matrix.data() + matrix.size());
  }
  static void from_json(const json& in, Matrix& matrix) {
    if constexpr (kRows == Eigen::Dynamic) matrix.resize(std::ssize(in));
    for (Eigen::Index i = 0; i < matrix.size(); ++i) matrix.data()[i] = in.at(i);
  }
};

template <>
struct adl_serializer<Eigen::Isometry3d> {
  static void to_json(json& out, const Eigen::Isometry3d& pose) { out = pose.matrix(); }
  static void from_json(const json& in, Eigen::Isometry3d& pose) {
    adl_serializer<Eigen::Matrix4d>::from_json(in, pose.matrix());
  }
};

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) {
    out = value ? json(*value) : json();
  }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

}  // namespace nlohmann

namespace tandem::arms {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tool, length, radius, stem_radius, mass, compliance,
                                                max_force, kind)

namespace franka {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Payload, mass, p_FC)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Settings, address, require_realtime, tool, payload,
                                                collision_force, collision_torque, contact_force,
                                                vacuum, seal_time, grip_force, opening,
                                                automatic_recoveries)
}  // namespace franka
}  // namespace tandem::arms

namespace tandem::vision {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Shape, name, outline, symmetry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CameraModel, width, height, fx, fy, cx, cy, X_WC)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Flaws, distortion, noise, depth_holes, has_depth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, camera, distortion, has_pose, error)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Board, columns, rows, square)
}  // namespace tandem::vision

namespace tandem::robot {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Range, min, max)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Table, name, p_WT, size, flaw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Bin, shape, wall_height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Feeder, shapes, diameter, height, scatter, delay)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Place, name, p_WP, size, spot, camera, bin, feeder,
                                                flaw)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Zone, name, outline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Arm, name, agent, urdf, X_WB, tool, speed, q_park,
                                                working_space, places, carries_board)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CameraFlaw, model, image)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Camera, name, model, distortion, source, flaw,
                                                is_calibrated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Cell, tables, places, zones, arms, cameras)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Drive, arm, franka, emulated, virtual_pieces,
                                                faults)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chore, kind, cell, p_WT, yaw, claims, board, lens)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorldSetup::Will, report, head)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(WorldSetup, cell, pieces, patience, stall_warning,
                                                trace, will, drives, driver_program, confirmed,
                                                steps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AgentSetup, name, plans, sources, beliefs, contacts,
                                                cell, watches, explains, restarted)

namespace {

std::string ToCbor(const nlohmann::json& value) {
  std::string packed;
  nlohmann::json::to_cbor(value, packed);
  return packed;
}

}  // namespace

std::string Pack(const Chore& chore) { return ToCbor(chore); }
std::string Pack(const Cell& cell) { return ToCbor(cell); }
std::string Pack(const WorldSetup& setup) { return ToCbor(setup); }
std::string Pack(const AgentSetup& setup) { return ToCbor(setup); }
Cell UnpackCell(const std::string& packed) {
  try {
    return nlohmann::json::from_cbor(packed);
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(std::string("the description of the cell is damaged: ") +
                             error.what());
  }
}

Chore UnpackChore(const std::string& packed) { return nlohmann::json::from_cbor(packed); }
WorldSetup UnpackWorldSetup(const std::string& packed) { return nlohmann::json::from_cbor(packed); }
AgentSetup UnpackAgentSetup(const std::string& packed) { return nlohmann::json::from_cbor(packed); }

}  // namespace tandem::robot
