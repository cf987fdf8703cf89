#pragma once

#include <optional>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "agents/robot/cell/outline.h"
#include "arms/tool.h"
#include "vision/camera_model.h"
#include "vision/shape.h"

// The plain description of a cell. Units are SI. W is the world, z up; B is an arm's base.
namespace tandem::robot {

struct Range {
  double min = 0;
  double max = 0;
};

struct Table {
  std::string name;
  Eigen::Vector3d p_WT = Eigen::Vector3d::Zero();  ///< The centre of its top.
  Eigen::Vector2d size = Eigen::Vector2d::Zero();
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
};

struct Camera {
  std::string name;
  vision::CameraModel model;
};

struct Cell {
  std::vector<Table> tables;
  std::vector<Place> places;
  std::vector<Zone> zones;
  std::vector<Arm> arms;
  std::vector<Camera> cameras;
};

}  // namespace tandem::robot
