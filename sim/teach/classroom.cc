#include "sim/teach/classroom.h"

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "agents/observation/board.h"
#include "agents/robot/cell/flat.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/setup.h"
#include "agents/robot/cell/sight.h"
#include "sim/render/restaging.h"

namespace tandem::teach {
namespace {

std::optional<vision::Frame> LastFrameOf(const robot::Camera& camera, const robot::Cell& cell,
                                         const Board& board) {
  vision::Frame frame{camera.model};
  std::optional<observed::ArmPose> rider;
  const robot::Arm* arm = camera.mount ? FindNamed(cell.arms, camera.mount->arm) : nullptr;
  if (const auto photograph = board.Find<observed::Photograph>(camera.name)) {
    const std::string& jpeg = (*photograph)->jpeg();
    frame.colour = cv::imdecode(std::vector<uchar>(jpeg.begin(), jpeg.end()), cv::IMREAD_COLOR);
    if (const auto pose = board.Find<observed::ArmPose>(arm != nullptr ? arm->name : ""))
      rider = pose->payload;
  } else if (const auto exposure = board.Find<observed::Exposure>(camera.name);
             exposure && camera.source.empty()) {
    sim::Scenery scenery(cell);
    frame = sim::Develop(exposure->payload, &camera - cell.cameras.data(), scenery);
    if (arm != nullptr) rider = (*exposure)->arms(static_cast<int>(arm - cell.arms.data()));
  }
  if (frame.colour.cols != camera.model.width || (arm != nullptr && !rider)) return std::nullopt;
  if (arm != nullptr)
    frame.camera =
        Carried(camera.model, *camera.mount, KinematicsOf(*arm), sim::PostureOf(*rider).q);
  return frame;
}

}  // namespace

std::optional<vision::Picture> Classroom::LookAt(const std::string& place) {
  observed::Command peek;
  peek.set_peek(true);
  const observed::Bulletin bulletin = link_.Ask(peek);
  Board board;
  for (const Observation& observation : bulletin.observations()) board.Apply(observation);
  const auto plan = board.Find<observed::CellPlan>();
  if (!plan) throw std::runtime_error("that run has no cell");
  const robot::Cell cell = robot::UnpackCell((*plan)->cell());
  const robot::Place* found = FindNamed(cell.places, place);
  if (found == nullptr || found->camera.empty()) {
    throw std::runtime_error(
        fmt::format("the cell has no camera on a place called {}\nhint: its places are {}", place,
                    fmt::join(NamesOf(cell.places), ", ")));
  }
  const auto frame = LastFrameOf(*FindNamed(cell.cameras, found->camera), cell, board);
  if (!frame) return std::nullopt;
  return vision::Picture{*frame, {.region = AreaOf(*found), .surface_z = found->p_WP.z()}, true};
}

void Classroom::Teach(const std::string& name, const vision::Polygon& outline) {
  observed::PieceEdit lesson;
  lesson.set_kind(observed::PieceEdit::TEACH);
  lesson.set_shape(name);
  robot::Flatten(outline, *lesson.mutable_outline());
  observed::Command command;
  command.set_attach(true);
  static_cast<void>(link_.Ask(command));
  command.mutable_edit()->set_world(lesson.SerializeAsString());
  link_.Send(command);

  const auto is_answer = [](const Observation& observation) {
    return observation.topic() == TopicOf<observed::Answer>() &&
           Observed<observed::Answer>(observation)->request() == "teach";
  };
  for (bool is_taught = false; !is_taught;) {
    const auto bulletin = link_.Receive(std::chrono::milliseconds(100));
    if (bulletin ? bulletin->status().phase() == observed::RunStatus::ENDED : !link_.IsAlive()) {
      throw std::runtime_error("the run ended before it could be taught");
    }
    is_taught = bulletin && std::ranges::any_of(bulletin->observations(), is_answer);
  }
  command.set_leave(true);
  link_.Send(command);
}

}  // namespace tandem::teach
