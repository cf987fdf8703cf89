// Setups travel as CBOR, which keeps every bit of a number and every byte of a file.
// Recordings keep a packed cell for ever, so a key is never renamed or given another meaning.

#include "agents/robot/cell/setup.h"

#include <stdexcept>

#include <nlohmann/json.hpp>

#include "arms/urdf.h"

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

// As bytes, since a mesh has thousands of numbers.
template <>
struct adl_serializer<tandem::arms::Visual::Mesh> {
  template <class Item>
  static json Bytes(const std::vector<Item>& items) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
    return json::binary({first, first + items.size() * sizeof(Item)});
  }
  template <class Item>
  static void Fill(const json& in, std::vector<Item>& items) {
    items.resize(in.get_binary().size() / sizeof(Item));
    std::copy_n(in.get_binary().data(), items.size() * sizeof(Item),
                reinterpret_cast<std::uint8_t*>(items.data()));
  }

  static void to_json(json& out, const tandem::arms::Visual::Mesh& mesh) {
    if (mesh) out = {{"vertices", Bytes(mesh->vertices)}, {"triangles", Bytes(mesh->triangles)}};
  }
  static void from_json(const json& in, tandem::arms::Visual::Mesh& out) {
    if (in.is_null()) return;
    tandem::arms::TriangleMesh mesh;
    Fill(in.at("vertices"), mesh.vertices);
    Fill(in.at("triangles"), mesh.triangles);
    std::erase_if(mesh.triangles, [&](const std::array<int, 3>& corners) {
      return std::ranges::min(corners) < 0 ||
             std::ranges::max(corners) >= std::ssize(mesh.vertices);
    });
    out = std::make_shared<const tandem::arms::TriangleMesh>(std::move(mesh));
  }
};

// A box as its three sides, a cylinder as two numbers, and a sphere as one.
template <>
struct adl_serializer<tandem::arms::Visual::Shape> {
  using Visual = tandem::arms::Visual;

  static void to_json(json& out, const Visual::Shape& shape) {
    if (const auto* box = std::get_if<Visual::Box>(&shape)) out = box->size;
    if (const auto* rod = std::get_if<Visual::Cylinder>(&shape)) out = {rod->radius, rod->length};
    if (const auto* ball = std::get_if<Visual::Sphere>(&shape)) out = ball->radius;
    if (const auto* mesh = std::get_if<Visual::Mesh>(&shape)) out = *mesh;
  }
  static void from_json(const json& in, Visual::Shape& shape) {
    if (in.is_object()) {
      shape = in.get<Visual::Mesh>();
    } else if (in.is_number()) {
      shape = Visual::Sphere{in};
    } else if (in.size() == 2) {
      shape = Visual::Cylinder{in[0], in[1]};
    } else {
      shape = Visual::Box{in.get<Eigen::Vector3d>()};
    }
  }
};

}  // namespace nlohmann

namespace tandem::arms {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Tool, length, radius, stem_radius, mass, compliance,
                                                max_force, kind)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Capsule, a, b, radius)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JointLimits, min, max, speed, acceleration, jerk, effort)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Joint, name, X_PJ, axis, limits, slides)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Visual, shape, X_LV, colour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Link, name, mass, p_LC, inertia, capsules, visuals)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ArmModel, name, joints, links, X_LF)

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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, camera, distortion, has_pose, error, is_on_arm)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Board, columns, rows, square)
}  // namespace tandem::vision

namespace tandem::robot {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Range, min, max)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Table, name, p_WT, size, flaw, kind, v_W)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Obstacle, name, p_WO, size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(OwnShape, name, outline, symmetry, radius, height,
                                                reach, mesh, taught)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Order, shape, colour, angle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Bin, shape, wall_height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Feeder, shapes, diameter, height, scatter, delay,
                                                colours, by_hand)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Place, name, p_WP, size, spot, camera, bin, feeder,
                                                flaw, v_W, tray, order)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Zone, name, outline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Arm, name, agent, model, X_WB, tool, speed, q_park,
                                                working_space, places, carries_board)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CameraFlaw, model, image)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Mount, arm, link, X_LM)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Camera, name, model, distortion, source, flaw,
                                                is_calibrated, mount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Person, name, stations, places)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Cell, tables, places, zones, arms, cameras,
                                                obstacles, shapes, people, board)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OwnDriver, name, program, libraries, cell)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Drive, arm, franka, emulated, virtual_pieces,
                                                faults, own)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chore, kind, cell, p_WT, yaw, claims, board, lens)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorldSetup::Will, report, head)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(WorldSetup, cell, pieces, patience, stall_warning,
                                                goal, trace, will, drives, driver_program,
                                                confirmed, steps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(AgentSetup, name, plans, sources, beliefs, contacts,
                                                cell, watches, explains, restarted, source_path,
                                                libraries, behaviours, detector, lookouts,
                                                has_companion, has_scripted_detector,
                                                has_environment, has_workspaces, entry_goals)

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
    nlohmann::json cell = nlohmann::json::from_cbor(packed);
    for (nlohmann::json& arm : cell["arms"]) {
      // A recording may have an arm's description in place of its model.
      if (arm.contains("urdf")) arm["model"] = arms::ReadUrdf(arm["urdf"]);
    }
    return cell;
  } catch (const nlohmann::json::exception& error) {
    throw std::runtime_error(std::string("the description of the cell is damaged: ") +
                             error.what());
  }
}

Chore UnpackChore(const std::string& packed) { return nlohmann::json::from_cbor(packed); }
WorldSetup UnpackWorldSetup(const std::string& packed) { return nlohmann::json::from_cbor(packed); }
AgentSetup UnpackAgentSetup(const std::string& packed) { return nlohmann::json::from_cbor(packed); }

}  // namespace tandem::robot
