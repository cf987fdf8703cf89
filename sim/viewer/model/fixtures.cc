#include "sim/viewer/model/fixtures.h"

#include <cmath>
#include <numbers>

#include "agents/robot/cell/layout.h"
#include "vision/palette.h"

namespace tandem::viewer {
namespace {

using Eigen::AlignedBox2d;
using Eigen::AlignedBox3d;
using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr std::array<Colour, 3> kTops = {0xB8A888, 0x3A3D42, 0x9EA8B2};  // For each kind of table.
constexpr Colour kPaint = 0x5C5548;
const Vector3d kFrame(0.25, 0.27, 0.31);
const Vector3d kHousing(0.45, 0.49, 0.56);
constexpr double kLegLength = 0.3;
constexpr double kLineWidth = 0.007;
constexpr double kHeightOfArms = 0.8;

Geometry Box(const Vector3d& centre, const Vector3d& size, const Vector3d& colour) {
  return Shade(sim::MeshOf(AlignedBox3d(centre - size / 2, centre + size / 2), colour));
}

// Its top is a layer of its own, which would otherwise be drawn twice.
Geometry WithoutTop(Geometry box) {
  std::erase_if(box.indices,
                [&](std::uint32_t index) { return box.vertices[index].normal.z() > 0.5F; });
  return box;
}

void AddArrows(const robot::Table& conveyor, Layers& layers) {
  constexpr double kPitch = 0.3;
  const Vector2d ahead = 0.03 * conveyor.v_W.normalized();
  const Vector2d left(-ahead.y(), ahead.x());
  const int count =
      std::max(1, static_cast<int>(std::abs(conveyor.size.dot(ahead.normalized())) / kPitch));
  for (int i = 0; i < count; ++i) {
    const Vector2d p =
        conveyor.p_WT.head<2>() + (i - (count - 1) / 2.0) * kPitch * ahead.normalized();
    layers.markings.Add(Fill({p + ahead, p - ahead + left, p - ahead / 3, p - ahead - left},
                             conveyor.p_WT.z(), kPaint));
  }
}

void AddTable(const robot::Table& table, Layers& layers) {
  const double z = table.p_WT.z();
  const robot::Outline corners = robot::CornersOf(AreaOf(table));
  layers.tops[z].Add(Fill(corners, z, kTops.at(static_cast<std::size_t>(table.kind))));
  if (table.kind == robot::Table::Kind::kConveyor) AddArrows(table, layers);
  if (table.kind != robot::Table::Kind::kTable) return;
  layers.solids.Add(WithoutTop(Shade(sim::MeshOf(robot::TopOf(table).box, {0.62, 0.55, 0.43}))));
  for (const Vector2d& corner : corners) {
    const Vector2d foot = corner + 0.1 * (table.p_WT.head<2>() - corner);
    layers.solids.Add(Box({foot.x(), foot.y(), z - robot::kTableThickness - kLegLength / 2},
                          {0.04, 0.04, kLegLength}, kFrame));
  }
}

// A bin has its shape painted on its floor, and a slot what is ordered for it.
void AddPlace(const robot::Place& place, const std::vector<vision::Shape>& shapes, Layers& layers) {
  const double z = place.p_WP.z();
  if (!place.bin)
    layers.markings.Add(Trace(robot::CornersOf(AreaOf(place)), z, kLineWidth, kPaint));
  const robot::Order order = place.order.value_or(robot::Order{place.bin ? place.bin->shape : ""});
  const vision::Shape* shape = FindNamed(shapes, order.shape);
  if (shape == nullptr || order.shape == vision::kUnknownShape) return;
  robot::Outline symbol;
  for (const Vector2d& corner : shape->outline) {
    symbol.emplace_back(place.p_WP.head<2>() + Eigen::Rotation2Dd(order.angle.value_or(0)) *
                                                   (0.3 * place.size.minCoeff() * corner));
  }
  Colour paint = kPaint;
  for (const auto& [name, rgb] : vision::kPalette) {
    if (name != order.colour) continue;
    paint = 0;
    for (const double channel : rgb) paint = paint << 8 | static_cast<Colour>(255 * channel);
  }
  layers.markings.Add(Trace(symbol, z, kLineWidth, paint));
}

void AddCamera(const robot::Camera& camera, Layers& layers) {
  const arms::Visual lens{arms::Visual::Cylinder{0.018, 0.03},
                          Eigen::Isometry3d(Eigen::Translation3d(0, 0, -0.015)), kFrame};
  layers.solids.Add(Shade(sim::MeshOf(lens)), camera.model.X_WC);
  layers.solids.Add(Box({0, 0, -0.05}, {0.09, 0.05, 0.04}, kHousing), camera.model.X_WC);
}

}  // namespace

Layers FixturesOf(const robot::Cell& cell, const sim::Scenery& scenery) {
  Layers layers;
  for (const robot::Table& table : cell.tables) AddTable(table, layers);
  for (const robot::Place& place : cell.places) AddPlace(place, robot::PieceShapes(cell), layers);
  for (const robot::Camera& camera : cell.cameras) {
    if (!camera.mount) AddCamera(camera, layers);
  }
  for (const auto& wall : std::span(scenery.furniture()).subspan(cell.tables.size())) {
    layers.solids.Add(Shade(wall.mesh));
    layers.casters.Add(Shade(wall.mesh));
  }
  return layers;
}

double SurfaceAt(const Vector2d& p_WQ, const robot::Cell& cell) {
  for (const robot::Table& table : cell.tables) {
    if (AreaOf(table).contains(p_WQ)) return table.p_WT.z();
  }
  return cell.tables.empty() ? 0 : cell.tables.front().p_WT.z();
}

std::vector<Vector3d> ExtremesOf(const robot::Cell& cell) {
  std::vector<Vector3d> points;
  const auto add = [&](const Vector3d& centre, const Vector2d& size) {
    for (const Vector2d& p : robot::CornersOf({-size / 2, size / 2}))
      points.emplace_back(centre + Vector3d(p.x(), p.y(), 0));
  };
  for (const robot::Place& place : cell.places) add(place.p_WP, place.size + Vector2d(0.25, 0.25));
  for (const robot::Arm& arm : cell.arms) {
    add(arm.X_WB.translation(), {0.4, 0.4});
    add(arm.X_WB * Vector3d(0, 0, kHeightOfArms), {0.2, 0.2});
  }
  if (points.empty()) {
    for (const robot::Table& table : cell.tables) add(table.p_WT, table.size);
  }
  for (const robot::Camera& camera : cell.cameras) {
    if (!camera.mount) points.emplace_back(camera.model.X_WC * Vector3d(0, 0, -0.2));
  }
  for (const robot::Person& person : cell.people) {
    for (const Vector3d& station : person.stations) add(station, {0.6, 0.6});
  }
  return points;
}

double FrontOf(const robot::Cell& cell) {
  Vector3d facing = Vector3d::Zero();
  for (const robot::Arm& arm : cell.arms) {
    for (const std::string& name : arm.places) {
      if (const robot::Place* place = FindNamed(cell.places, name))
        facing += place->p_WP - arm.X_WB.translation();
    }
  }
  return std::atan2(facing.y(), facing.x());
}

robot::Outline CircleAbout(const Vector2d& centre, double radius) {
  constexpr int kCorners = 28;
  robot::Outline circle;
  for (int i = 0; i < kCorners; ++i) {
    circle.emplace_back(centre + Eigen::Rotation2Dd(2 * std::numbers::pi * i / kCorners) *
                                     Vector2d(radius, 0));
  }
  return circle;
}

}  // namespace tandem::viewer
