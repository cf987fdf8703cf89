// What a scene adds for a cell that has not been started.

#include "agents/robot/cell/flat.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/scene.pb.h"
#include "agents/robot/cell/sight.h"
#include "sim/viewer/model/scene.h"

namespace tandem::viewer {
namespace {

Scene::Route LoopAt(const robot::Outline& outline, double z, Colour colour) {
  Scene::Route loop{.colour = colour};
  for (const Eigen::Vector2d& p : outline) loop.p_WT.emplace_back(p.x(), p.y(), z);
  if (!outline.empty()) loop.p_WT.push_back(loop.p_WT.front());
  return loop;
}

}  // namespace

void Scene::AddSurvey(const Board& board) {
  const auto survey = board.Find<observed::Survey>();
  if (!survey) return;
  std::vector<std::string> agents;
  for (const robot::Arm& arm : cell_.arms) agents.push_back(arm.agent);
  for (const observed::Survey::Reach& reach : (*survey)->reaches()) {
    const robot::Arm* arm = FindNamed(cell_.arms, reach.arm());
    if (arm == nullptr) continue;
    const double z = arm->X_WB.translation().z();
    const Colour colour = ColourOf(arm->agent, agents);
    layers_.markings.Add(Fill(robot::OutlineFrom(reach.outline()), z, colour, 0.2));
    routes_.push_back(LoopAt(arm->working_space, z, colour));
  }
  for (const robot::Camera& camera : cell_.cameras) {
    vision::CameraModel model = camera.model;
    if (camera.mount) {
      const robot::Arm* arm = FindNamed(cell_.arms, camera.mount->arm);
      if (arm == nullptr) continue;
      model = Carried(model, *camera.mount, KinematicsOf(*arm), arm->q_park);
    }
    const double z = SurfaceAt(model.X_WC.translation().head<2>(), cell_);
    const Route& view =
        routes_.emplace_back(LoopAt(robot::FootprintOf(model, z), z, palette::kFaint));
    for (const Eigen::Vector3d& corner : std::vector(view.p_WT)) {
      routes_.push_back({{corner, model.X_WC.translation()}, palette::kControl});
    }
  }
  for (int i = 0; i < (*survey)->problems_size(); ++i) {
    const observed::Survey::Problem& problem = (*survey)->problems(i);
    if (problem.p_w().empty()) continue;
    const Eigen::Vector3d p_W = robot::PointFrom(problem.p_w());
    routes_.push_back(LoopAt(CircleAbout(p_W.head<2>(), 0.06), p_W.z(), palette::kBad));
    routes_.push_back(LoopAt(robot::OutlineFrom(problem.cure()), p_W.z(), palette::kWarning));
    const std::string name = "error " + std::to_string(i + 1);
    labels_.insert(labels_.begin(), {Label::Kind::kProblem, name, name, p_W, palette::kBad});
  }
}

}  // namespace tandem::viewer
