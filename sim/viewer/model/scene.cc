#include "sim/viewer/model/scene.h"

#include "agents/observation/wording.h"
#include "agents/robot/cell/setup.h"
#include "sim/render/restaging.h"

namespace tandem::viewer {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr int kSectorsOfShadows = 6;
constexpr double kRingRadius = 0.17;
constexpr double kPieceRadius = 0.028;

std::vector<Geometry> LinksOf(const sim::Scenery::Arm& arm) {
  std::vector<Geometry> links;
  for (const std::vector<sim::Mesh>& meshes : arm.links) {
    links.emplace_back();
    for (const sim::Mesh& mesh : meshes) links.back().Add(Shade(mesh));
  }
  return links;
}

Vector3d PointAbove(const std::vector<Eigen::Isometry3d>& X_WL) {
  constexpr double kHeadroom = 0.1;
  Vector2d middle = Vector2d::Zero();
  double top = -INFINITY;
  for (const Eigen::Isometry3d& X : X_WL) {
    middle += X.translation().head<2>() / X_WL.size();
    top = std::max(top, X.translation().z());
  }
  return {middle.x(), middle.y(), top + kHeadroom};
}

Scene::Route RouteOf(const observed::Path& path, Colour colour) {
  Scene::Route route{.colour = colour};
  const auto& p = path.p_wt();
  for (int i = 0; i + 2 < p.size(); i += 3) route.p_WT.emplace_back(p[i], p[i + 1], p[i + 2]);
  return route;
}

}  // namespace

Scene::Scene(robot::Cell cell, int sectors)
    : cell_(std::move(cell)), scenery_(cell_, sectors), fixtures_(FixturesOf(cell_, scenery_)) {
  const sim::Scenery rough(cell_, kSectorsOfShadows);
  for (std::size_t i = 0; i < cell_.arms.size(); ++i) {
    bodies_.push_back({LinksOf(scenery_.arms()[i]), LinksOf(rough.arms()[i])});
  }
}

void Scene::Update(const Board& board, const std::string& chosen_agent) {
  layers_ = fixtures_;
  labels_.clear();
  routes_.clear();
  std::vector<std::string> agents = board.Agents();
  for (std::size_t i = 0; board.Find<observed::Survey>() && i < cell_.arms.size(); ++i) {
    agents.push_back(cell_.arms[i].agent);
  }
  for (std::size_t i = 0; i < cell_.arms.size(); ++i) {
    const std::string& agent = cell_.arms[i].agent;
    AddArm(i, board, ColourOf(agent, agents), !agent.empty() && agent == chosen_agent);
  }
  for (const robot::Zone& zone : cell_.zones) AddZone(zone, board);
  AddSurvey(board);
  AddPeople(board);
  AddPieces(board);
  AddRealPieces(board);
  LabelFixtures();
}

void Scene::AddArm(std::size_t index, const Board& board, Colour colour, bool chosen) {
  const robot::Arm& arm = cell_.arms[index];
  const auto pose = board.Find<observed::ArmPose>(arm.name);
  const std::vector<Eigen::Isometry3d> X_WL =
      scenery_.LinkPoses(index, pose ? sim::PostureOf(pose->payload) : sim::PosedArm{arm.q_park});
  Body& body = bodies_[index];
  body.posed.vertices.clear();
  body.posed.indices.clear();
  for (std::size_t link = 0; link < X_WL.size(); ++link) {
    body.posed.Add(body.links[link], X_WL[link]);
    layers_.casters.Add(body.rough_links[link], X_WL[link]);
  }
  layers_.solids.Add(body.posed);

  const Vector3d p_WB = arm.X_WB.translation();
  const robot::Outline ring =
      CircleAbout((arm.X_WB * Vector3d(-0.04, 0, 0)).head<2>(), kRingRadius);
  if (chosen) layers_.markings.Add(Fill(ring, p_WB.z(), colour, 0.6));
  layers_.markings.Add(Trace(ring, p_WB.z(), 0.012, colour));

  const std::string status = StatusOf(board, arm.agent);
  labels_.push_back(
      {Scene::Label::Kind::kAgent, arm.agent,
       arm.agent.empty() ? arm.name : arm.agent + (status.empty() ? "" : ": " + status),
       PointAbove(X_WL), colour});
  if (const auto path = board.Find<observed::Path>(arm.name))
    routes_.push_back(RouteOf(path->payload, colour));
}

void Scene::AddZone(const robot::Zone& zone, const Board& board) {
  const auto claim = board.Find<observed::Claim>(zone.name);
  const std::string holder = claim ? (*claim)->holder() : "";
  const Colour colour = holder.empty() ? palette::kText : ColourOf(holder, board.Agents());
  Vector2d centre = Vector2d::Zero();
  for (const Vector2d& corner : zone.outline) centre += corner / zone.outline.size();
  const double z = SurfaceAt(centre, cell_);
  layers_.markings.Add(Fill(zone.outline, z, colour, holder.empty() ? 0.15 : 0.5));
  layers_.markings.Add(Trace(zone.outline, z, 0.008, colour));

  // At the corner that is nearest to the usual eye, where it hides none of the work.
  const double front = FrontOf(cell_);
  const Vector2d corner = std::ranges::max(zone.outline, {}, [&](const Vector2d& p) {
    return p.dot(Vector2d(std::cos(front), std::sin(front)));
  });
  labels_.push_back({Scene::Label::Kind::kZone,
                     zone.name,
                     zone.name + (holder.empty() ? ": free" : ": held by " + holder),
                     {corner.x(), corner.y(), z},
                     colour});
}

void Scene::AddPeople(const Board& board) {
  for (const auto& seen : board.All<observed::Forearm>()) {
    const arms::Capsule forearm = sim::CapsuleOf(seen.payload);
    for (const sim::Mesh& mesh : sim::MeshesOfForearm(forearm)) {
      layers_.solids.Add(Shade(mesh));
      layers_.casters.Add(Shade(mesh));
    }
    const std::string status = StatusOf(board, seen.subject);
    labels_.push_back({Scene::Label::Kind::kAgent, seen.subject,
                       seen.subject + (status.empty() ? "" : ": " + status),
                       forearm.a + 0.1 * Vector3d::UnitZ(),
                       ColourOf(seen.subject, board.Agents())});
  }
}

void Scene::AddPieces(const Board& board) {
  std::map<int, Piece> known = std::exchange(pieces_, {});
  for (const auto& seen : board.All<observed::Piece>()) {
    const auto pose = board.Find<observed::PiecePose>("", seen.key);
    if (!pose) continue;
    const auto id = static_cast<int>(seen->id());
    Piece& piece = pieces_[id];
    piece = {seen->shape(), sim::PoseOf(pose->payload), (*pose)->held(),
             known.contains(id) ? std::move(known[id].geometry)
                                : Shade(sim::MeshOf(seen.payload, cell_.shapes))};
    layers_.solids.Add(piece.geometry, piece.X_WP);
    layers_.casters.Add(piece.geometry, piece.X_WP);
  }
}

// They are only drawn: the mouse cannot move them.
void Scene::AddRealPieces(const Board& board) {
  for (const auto& place : board.All<observed::SeenPieces>()) {
    for (const observed::Exposure::PieceInView& seen : place->pieces()) {
      const Geometry geometry = Shade(sim::MeshOf(seen.piece()));
      layers_.solids.Add(geometry, sim::PoseOf(seen.pose()));
      layers_.casters.Add(geometry, sim::PoseOf(seen.pose()));
    }
  }
}

void Scene::LabelFixtures() {
  for (const robot::Place& place : cell_.places) {
    if (place.tray.empty() && std::ranges::count(cell_.zones, place.name, &robot::Zone::name) == 0)
      labels_.push_back({Scene::Label::Kind::kPlace, place.name, place.name, place.p_WP});
  }
  for (const robot::Table& table : cell_.tables) {
    if (table.kind != robot::Table::Kind::kTray) continue;
    labels_.push_back({Scene::Label::Kind::kPlace, table.name, table.name, table.p_WT});
  }
  for (const robot::Camera& camera : cell_.cameras) {
    if (camera.mount) continue;
    labels_.push_back(
        {Scene::Label::Kind::kCamera, camera.name, camera.name, camera.model.X_WC.translation()});
  }
}

std::optional<int> Scene::PieceAt(const Ray& ray, double slack) const {
  std::optional<int> nearest;
  double least = 1;  // As a share of what is allowed.
  for (const auto& [id, piece] : pieces_) {
    const Vector3d p_WP = piece.X_WP.translation();
    const double miss =
        ray.distance(p_WP) / std::max(kPieceRadius, slack * (p_WP - ray.origin()).norm());
    if (miss < least) std::tie(least, nearest) = std::pair(miss, id);
  }
  return nearest;
}

const robot::Arm* Scene::ArmAt(const Ray& ray) const {
  const robot::Arm* nearest = nullptr;
  double least = INFINITY;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const double distance = bodies_[i].posed.Intersect(ray).value_or(INFINITY);
    if (distance < least) std::tie(least, nearest) = std::pair(distance, &cell_.arms[i]);
  }
  return nearest;
}

std::optional<Vector3d> Scene::TableAt(const Ray& ray) const {
  std::optional<Vector3d> highest;
  for (const auto& [z, top] : fixtures_.tops) {
    if (const auto distance = top.Intersect(ray)) highest = ray.pointAt(*distance);
  }
  return highest;
}

std::optional<robot::Cell> CellOf(const Board& board) {
  const auto plan = board.Find<observed::CellPlan>();
  if (!plan) return std::nullopt;
  return robot::UnpackCell((*plan)->cell());
}

}  // namespace tandem::viewer
