#include "sim/server.h"

#include <fmt/format.h>

#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::sim {
namespace {

// Longer than the pause between two motions of one errand, so that the last arm gets to park.
constexpr Duration kStillness = std::chrono::milliseconds(80);

std::deque<robot::ArmService> ServeArms(World& world, Outbox& outbox) {
  const robot::Cell& cell = world.cell();
  std::deque<robot::ArmService> services;
  for (std::size_t i = 0; i < cell.arms.size(); ++i) {
    SimulatedArm& driver = world.arms()[i];
    services.emplace_back(cell.arms[i],
                          robot::Guard(driver.kinematics(), cell.arms[i].working_space, cell.zones),
                          driver, outbox);
  }
  return services;
}

}  // namespace

Server::Server(Outbox& outbox, const robot::WorldSetup& setup, std::uint64_t seed)
    : outbox_(outbox),
      supply_(setup.pieces),
      patience_(FromSeconds(setup.patience)),
      stall_warning_(FromSeconds(setup.stall_warning)),
      world_(setup.cell, setup.pieces, seed),
      scenery_(setup.cell),
      arm_services_(ServeArms(world_, outbox)),
      referee_(world_,
               [this](std::size_t arm, const std::string& zone) {
                 return arm_services_[arm].HoldsClaim(zone);
               }),
      probe_(outbox.publisher(), world_, referee_, arm_services_, cameras_, stall_warning_) {
  for (const robot::Camera& camera : world_.cell().cameras) {
    camera_services_.emplace_back(camera.name,
                                  cameras_.emplace_back(world_, scenery_, cameras_.size()), outbox);
  }
  outbox.Post(robot::kAttendantAddress, "", Encode(wire::Membership::SERVICE_JOINS));
  if (!setup.trace.empty()) trace_.emplace(setup.trace, world_);
}

void Server::TakeTurn(Time now, std::vector<Parcel> mail) {
  for (SimulatedCamera& camera : cameras_) camera.set_time(now);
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
  const bool was_stalled = IsStalled();
  while (world_.time() + kStep <= until) {
    world_.Step();
    referee_.Observe();
    if (trace_) trace_->WriteRows();
    for (robot::ArmService& service : arm_services_) service.Poll();
    probe_.AfterStep();
    if (outbox_.has_posted() || IsFinished() || IsStalled() != was_stalled) until = world_.time();
  }
  now_ = until;
  outbox_.publisher().set_time(now_);
}

bool Server::IsFinished() const {
  if (supply_ == 0) return world_.time() - referee_.last_motion() >= patience_;
  if (world_.time() - referee_.last_progress() >= patience_) return true;
  return world_.time() - referee_.last_motion() >= kStillness && !referee_.HasWorkLeft();
}

bool Server::IsStalled() const { return world_.time() >= referee_.StallsAt(stall_warning_); }

Time Server::NextWake() const {
  const bool about_to_finish = supply_ > 0 && !referee_.HasWorkLeft();
  if (world_.IsActive() || about_to_finish) return world_.time() + kStep;
  return IsStalled() ? kNever : referee_.StallsAt(stall_warning_);
}

wire::Yield Server::Status() const {
  wire::Yield yield;
  yield.set_reached(now_.count());
  if (const Time wake = NextWake(); wake != kNever) yield.set_wake(wake.count());
  yield.set_finished(IsFinished());
  yield.set_stalled(IsStalled());
  if (const Score score = referee_.score(); score.goal > 0) {
    yield.set_progress(fmt::format("{} of {} sorted", score.sorted, score.goal));
  }
  return yield;
}

wire::Statement Server::Close() {
  if (trace_) trace_->Flush();
  int frames = 0;
  for (const SimulatedCamera& camera : cameras_) frames += camera.frames_taken();
  wire::Statement statement;
  statement.set_result(referee_.Report(frames));
  return statement;
}

}  // namespace tandem::sim
