#pragma once

#include <optional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "agents/robot/cell/outline.h"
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

struct Table {
  std::string name;
  Eigen::Vector3d p_WT = Eigen::Vector3d::Zero();  ///< The centre of its top.
  Eigen::Vector2d size = Eigen::Vector2d::Zero();
  /// Takes a point of it, in W, from where it is described to where it is.
  Eigen::Isometry3d flaw = Eigen::Isometry3d::Identity();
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
};

/// A column of shared space, which an arm may enter only while it holds the claim.
struct Zone {
  std::string name;
  Outline outline;
};

struct Arm {
  std::string name;
  std::string agent;  ///< The only one that may command it.
  std::string urdf;   ///< The description itself, so that no process needs the file.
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

struct Camera {
  std::string name;
  vision::CameraModel model;  ///< As agents believe it to be, once `distortion` is corrected.
  vision::Distortion distortion{};
  std::string source;  ///< A real one's device, URL or files. Empty for a simulated one.
  std::optional<CameraFlaw> flaw;
  bool is_calibrated = false;  ///< Whether `model`, pose included, was measured.

  [[nodiscard]] vision::Calibration calibration() const { return {model, distortion, true}; }
  [[nodiscard]] const vision::CameraModel& true_model() const { return flaw ? flaw->model : model; }
};

struct Cell {
  std::vector<Table> tables;
  std::vector<Place> places;
  std::vector<Zone> zones;
  std::vector<Arm> arms;
  std::vector<Camera> cameras;
};

}  // namespace tandem::robot
