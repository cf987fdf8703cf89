#include "sim/server.h"

#include <fmt/format.h>

#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::sim {
namespace {

// Longer than the pause between two motions of one errand, so that the last arm gets to park.
constexpr Duration kStillness = std::chrono::milliseconds(80);

}  // namespace

Server::Server(Outbox& outbox, const robot::WorldSetup& setup, std::uint64_t seed)
    : outbox_(outbox),
      supply_(setup.pieces),
      patience_(FromSeconds(setup.patience)),
      world_(setup.cell, setup.pieces, seed) {
  const robot::Cell& cell = world_.cell();
  for (std::size_t i = 0; i < cell.arms.size(); ++i) {
    SimulatedArm& driver = world_.arms()[i];
    arm_services_.emplace_back(
        cell.arms[i], robot::Guard(driver.kinematics(), cell.arms[i].working_space, cell.zones),
        driver, outbox);
  }
  for (const robot::Camera& camera : cell.cameras) {
    camera_services_.emplace_back(camera.name, cameras_.emplace_back(world_, camera.model), outbox);
  }
  outbox.Post(robot::kAttendantAddress, "", Encode(wire::Membership::SERVICE_JOINS));
  referee_.emplace(world_, [this](std::size_t arm, const std::string& zone) {
    return arm_services_[arm].HoldsClaim(zone);
  });
  if (!setup.trace.empty()) trace_.emplace(setup.trace, world_);
}

void Server::TakeTurn(Time /*now*/, std::vector<Parcel> mail) {
  for (const Parcel& parcel : mail) {
    for (robot::ArmService& service : arm_services_) service.Receive(parcel.envelope);
    for (robot::CameraService& service : camera_services_) service.Receive(parcel.envelope);
    if (parcel.envelope.to() == robot::kAttendantAddress) Attend(parcel.envelope);
  }
  for (robot::ArmService& service : arm_services_) service.Poll();
}

void Server::Attend(const wire::Envelope& call) {
  wire::AttendantRequest request;
  if (!call.has_call() || !request.ParseFromString(call.call().payload())) return;
  const robot::Place* place = robot::FindNamed(world_.cell().places, request.bin());
  if (place != nullptr && place->bin) world_.Empty(*place);
  Reply(outbox_, call, "");
}

void Server::Advance(Time until) {
  while (world_.time() + kStep <= until) {
    world_.Step();
    referee_->Observe();
    if (trace_) trace_->WriteRows();
    for (robot::ArmService& service : arm_services_) service.Poll();
    if (outbox_.has_posted() || IsFinished()) until = world_.time();
  }
  now_ = until;
}

bool Server::IsFinished() const {
  if (supply_ == 0) return world_.time() - referee_->last_motion() >= patience_;
  if (world_.time() - referee_->last_progress() >= patience_) return true;
  if (world_.time() - referee_->last_motion() < kStillness) return false;
  const Score score = referee_->score();
  return score.sorted + score.missorted + score.lost == supply_;
}

wire::Yield Server::Status() const {
  wire::Yield yield;
  yield.set_reached(now_.count());
  if (world_.IsActive()) yield.set_wake((world_.time() + kStep).count());
  yield.set_finished(IsFinished());
  if (supply_ > 0)
    yield.set_progress(fmt::format("{} of {} sorted", referee_->score().sorted, supply_));
  return yield;
}

wire::Statement Server::Close() {
  if (trace_) trace_->Flush();
  int frames = 0;
  for (const SimulatedCamera& camera : cameras_) frames += camera.frames_taken();
  wire::Statement statement;
  statement.set_result(referee_->Report(frames));
  return statement;
}

}  // namespace tandem::sim
