#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "agents/robot/cell/outline.h"
#include "arms/model.h"
#include "arms/tool.h"
#include "vision/calibration.h"
#include "vision/camera_model.h"
#include "vision/shape.h"

// The plain description of a cell. Units are SI. W is the world, z up; B is an arm's base.
// A `flaw` is how the simulation differs from the description. Agents are never told of one.
namespace tandem::robot {

struct Range {
  double min = 0;
  double max = 0;
};

/// A level surface that pieces stand on.
struct Table {
  /// Recordings keep these as numbers, so a new one goes last.
  enum class Kind : std::uint8_t { kTable, kConveyor, kTray };

  std::string name;
  Eigen::Vector3d p_WT = Eigen::Vector3d::Zero();  ///< The centre of its top.
  Eigen::Vector2d size = Eigen::Vector2d::Zero();
  /// Takes a point of it, in W, from where it is described to where it is.
  Eigen::Isometry3d flaw = Eigen::Isometry3d::Identity();
  Kind kind = Kind::kTable;
  Eigen::Vector2d v_W = Eigen::Vector2d::Zero();  ///< Of a conveyor's belt.
};

/// A box that arms must keep clear of.
struct Obstacle {
  std::string name;
  Eigen::Vector3d p_WO = Eigen::Vector3d::Zero();  ///< The centre of its base.
  Eigen::Vector3d size = Eigen::Vector3d::Zero();
};

/// A kind of piece that the scenario defines. Unlike a built-in shape, it has one size.
struct OwnShape : vision::Shape {
  double radius = 0;  ///< Of its top face, by which `outline` is scaled.
  double height = 0;
  double reach = 0;  ///< The radius of all of it, which may be wider lower down.
  /// In the piece's frame P: at half its height, under the centroid of its top. Null for a prism.
  arms::Visual::Mesh mesh;
  bool taught = true;  ///< Whether detectors know it from the start.
};

/// What belongs in one slot of a tray. Whatever is left out does not matter.
struct Order {
  std::string shape;
  std::string colour;
  std::optional<double> angle;
};

/// What makes a place a bin: walls on its edges, and the shape that belongs in it.
struct Bin {
  std::string shape;  ///< `vision::kUnknownShape` for the reject bin.
  double wall_height = 0.04;
};

/// What makes a place a feeder: it presents one piece at a time, drawn from these ranges.
struct Feeder {
  std::vector<vision::Shape> shapes;
  Range diameter{0.046, 0.056};  ///< Of the circle round a piece's outline.
  Range height{0.02, 0.04};
  double scatter = 0.04;  ///< The most that a piece's centre is off the place's, in x and in y.
  double delay = 0;       ///< From the moment that the place is clear to the next piece.
  std::vector<std::string> colours;  ///< Names in `vision::kPalette`. None for any hue.
  bool by_hand = false;              ///< Whether it waits for a person to load each piece.
};

/// A rectangle on a table where pieces are picked up or set down.
struct Place {
  std::string name;
  Eigen::Vector3d p_WP = Eigen::Vector3d::Zero();  ///< Its centre, on the surface.
  Eigen::Vector2d size = Eigen::Vector2d::Zero();
  double spot = 0.066;  ///< The side of the square that one piece is given.
  std::string camera;   ///< The one that sees it best.
  std::optional<Bin> bin;
  std::optional<Feeder> feeder;
  Eigen::Isometry3d flaw = Eigen::Isometry3d::Identity();  ///< That of its table.
  Eigen::Vector2d v_W = Eigen::Vector2d::Zero();  ///< That of its pieces, if it is on a conveyor.
  std::string tray;                               ///< The one that it is a slot of, if any.
  std::optional<Order> order;

  [[nodiscard]] bool moves() const { return !v_W.isZero(); }
};

/// A column of shared space, which an arm may enter only while it holds the claim.
struct Zone {
  std::string name;
  Outline outline;
};

struct Arm {
  std::string name;
  std::string agent;     ///< The only one that may command it.
  arms::ArmModel model;  ///< So that no process needs its files.
  Eigen::Isometry3d X_WB = Eigen::Isometry3d::Identity();
  arms::Tool tool;
  double speed = 1;        ///< The share of its top speed at which it moves.
  Eigen::VectorXd q_park;  ///< Where it starts, and waits out of the way.
  Outline working_space;
  std::vector<std::string> places;  ///< Those that it serves.
  bool carries_board = false;  ///< Whether a simulated one has a calibration board on its tool.
};

/// A simulated camera as it truly is.
struct CameraFlaw {
  vision::CameraModel model;
  vision::Flaws image;
};

/// Where a camera rides. Such a camera's poses are in the mount's frame M, wherever they say W.
struct Mount {
  std::string arm;
  int link = 0;
  Eigen::Isometry3d X_LM = Eigen::Isometry3d::Identity();
};

struct Camera {
  std::string name;
  vision::CameraModel model;  ///< As agents believe it to be, once `distortion` is corrected.
  vision::Distortion distortion{};
  std::string source;  ///< A real one's device, URL or files. Empty for a simulated one.
  std::optional<CameraFlaw> flaw;
  bool is_calibrated = false;  ///< Whether `model`, pose included, was measured.
  std::optional<Mount> mount;

  /// Whether a Python program serves it. Its frames then come uncorrected.
  [[nodiscard]] bool is_scripted() const { return source.ends_with(".py"); }
  [[nodiscard]] vision::Calibration calibration() const { return {model, distortion, true}; }
  [[nodiscard]] const vision::CameraModel& true_model() const { return flaw ? flaw->model : model; }
};

/// The body of an agent who is a person.
struct Person {
  std::string name;                       ///< The agent's.
  std::vector<Eigen::Vector3d> stations;  ///< Where the hand may start from, level with the tables.
  std::vector<std::string> places;
};

struct Cell {
  std::vector<Table> tables;
  std::vector<Place> places;
  std::vector<Zone> zones;
  std::vector<Arm> arms;
  std::vector<Camera> cameras;
  std::vector<Obstacle> obstacles;
  std::vector<OwnShape> shapes;
  std::vector<Person> people;
  /// Where the middle of a simulated calibration board lies, for a camera that rides on an arm.
  std::optional<Eigen::Vector3d> board;
};

}  // namespace tandem::robot
