#include "sim/server.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::sim {
namespace {

// Longer than the pause between two motions of one errand, so that the last arm gets to park.
constexpr Duration kStillness = std::chrono::milliseconds(80);
constexpr Duration kStillnessOfDrivenArms = std::chrono::seconds(1);
// For arms that would go on with other pieces, once the goal is met.
constexpr Duration kTimeToWindUp = std::chrono::seconds(3);

}  // namespace

Server::Server(Outbox& outbox, const robot::WorldSetup& setup, std::uint64_t seed)
    : outbox_(outbox),
      pieces_(setup.pieces),
      has_drives_(!setup.drives.empty()),
      has_real_arm_(setup.has_real_arm()),
      patience_(FromSeconds(setup.patience)),
      stall_warning_(FromSeconds(setup.stall_warning)),
      driven_(setup, seed),
      scenery_(setup.cell),
      arm_services_(
          robot::ServeArms(setup.cell, std::bind_front(&DrivenWorld::DriverOf, &driven_), outbox)),
      interlock_(setup, arm_services_, outbox),
      tally_(setup, arm_services_),
      referee_(world_,
               [this](std::size_t arm, const std::string& zone) {
                 return arm_services_[arm].HoldsClaim(zone);
               }),
      probe_(outbox.publisher(), world_, referee_, arm_services_, cameras_, stall_warning_),
      executor_(setup.will) {
  for (const robot::Camera& camera : world_.cell().cameras) {
    SimulatedCamera& simulated = cameras_.emplace_back(world_, scenery_, cameras_.size());
    if (camera.source.empty()) camera_posts_.emplace_back(camera.name, simulated, outbox);
  }
  for (std::size_t arm = 0; arm < arm_services_.size(); ++arm) {
    if (driven_.IsMirrored(arm)) referee_.ExemptFromLimits(arm);
  }
  for (Figure& figure : world_.figures()) people_.emplace_back(world_, figure, outbox);
  if (!setup.goal.empty()) {
    goal_.emplace(setup.goal, world_, referee_);
    if (!goal_->needs_whole_supply()) referee_.CountOnlyWhatIsFed();
  }
  outbox.Post(robot::kAttendantAddress, "", Encode(wire::Membership::SERVICE_JOINS));
  if (!setup.trace.empty()) trace_.emplace(setup.trace, world_);
}

void Server::TakeTurn(Time now, std::vector<Parcel> mail) {
  for (SimulatedCamera& camera : cameras_) camera.set_time(now);
  for (const Parcel& parcel : mail) {
    interlock_.Receive(parcel.envelope);
    for (robot::ArmService& service : arm_services_) service.Receive(parcel.envelope);
    for (CameraPost& post : camera_posts_) post.Receive(now, parcel.envelope);
    for (PersonService& person : people_) person.Receive(parcel.envelope);
    mischief_.Receive(parcel.envelope);
    if (parcel.envelope.to() == robot::kAttendantAddress) Attend(parcel.envelope);
  }
  driven_.KeepAlive();
  interlock_.Poll(now);
}

void Server::Attend(const wire::Envelope& call) {
  wire::AttendantRequest request;
  if (!call.has_call() || !request.ParseFromString(call.call().payload())) return;
  const robot::Place* place = FindNamed(world_.cell().places, request.place());
  if (place != nullptr && IsReal(*place, world_.cell())) {
    return interlock_.AskOperator(request, call);
  }
  if (place != nullptr && request.job() == wire::AttendantRequest::CLEAR_PLACE) {
    Clear(*place);
  } else if (place != nullptr && place->bin) {
    world_.Empty(*place);
  }
  Reply(outbox_, call, "");
}

// What an arm could still pick up is left for it.
void Server::Clear(const robot::Place& place) {
  std::vector<int> toppled;
  for (const auto& [id, piece] : world_.pieces()) {
    if (piece.resting() && IsToppled(piece) && referee_.IsExcused(id) &&
        AreaOf(place).exteriorDistance(piece.p_WP().head<2>()) < piece.reach()) {
      toppled.push_back(id);
    }
  }
  for (const int id : toppled) world_.RemovePiece(id);
  referee_.ObservePieces();
}

void Server::Advance(Time until) {
  if (goal_) goal_->Update();
  const bool was_stalled = IsStalled();
  const int fed = world_.pieces_fed();
  if (!interlock_.Question().empty()) until = now_;
  while (world_.time() + kStep <= until) {
    driven_.Step();
    referee_.Observe();
    if (trace_) trace_->WriteRows();
    mischief_.AfterStep();
    if (goal_) goal_->Update();
    for (PersonService& person : people_) person.Poll();
    for (CameraPost& post : camera_posts_) post.Poll(world_.time());
    interlock_.Poll(world_.time());
    probe_.AfterStep();
    if (outbox_.has_posted() || IsFinished() || IsStalled() != was_stalled ||
        world_.pieces_fed() != fed) {
      until = world_.time();
    }
  }
  now_ = until;
  outbox_.publisher().set_time(now_);
}

void Server::NoteSilence(Duration silence) {
  executor_.ActIfBereaved(*this);
  driven_.KeepAlive();
  interlock_.NoteSilence(silence);
}

void Server::Heed(const observed::Order& order) {
  driven_.KeepAlive();
  interlock_.Heed(order);
}

bool Server::IsFinished() const {
  const Duration still_for = world_.time() - referee_.last_motion();
  const Duration stillness = has_drives_ ? kStillnessOfDrivenArms : kStillness;
  if (supply_ == 0 && has_real_arm_) return tally_.HasReached(pieces_) && still_for >= stillness;
  if (const std::optional<Time> met = goal_ ? goal_->met() : std::nullopt) {
    if (still_for >= stillness) return true;
    if (referee_.HasWorkLeft() && world_.time() - *met >= kTimeToWindUp) return true;
  }
  if (supply_ == 0) return still_for >= patience_;
  if (world_.time() - referee_.last_progress() >= patience_) return true;
  return still_for >= stillness && !referee_.HasWorkLeft() && !(goal_ && goal_->awaits_time());
}

bool Server::IsStalled() const { return world_.time() >= referee_.StallsAt(stall_warning_); }

Time Server::NextWake() const {
  const bool about_to_finish = (supply_ > 0 && !referee_.HasWorkLeft()) || (goal_ && goal_->met());
  if (about_to_finish || interlock_.is_counting_down() || !interlock_.Question().empty()) {
    return world_.time() + kStep;
  }
  Time wake =
      std::min(driven_.NextWake(), IsStalled() ? kNever : referee_.StallsAt(stall_warning_));
  for (const CameraPost& post : camera_posts_) wake = std::min(wake, post.next_due());
  if (goal_ && goal_->awaits_time()) wake = std::min(wake, world_.time() + Goal::kTick);
  return wake;
}

wire::Yield Server::Status() const {
  wire::Yield yield;
  yield.set_reached(now_.count());
  if (const Time wake = NextWake(); wake != kNever) yield.set_wake(wake.count());
  yield.set_finished(IsFinished());
  yield.set_stalled(IsStalled());
  yield.set_question(interlock_.Question());
  yield.set_failure(interlock_.breakdown());
  yield.set_fed(world_.pieces_fed());
  const Score score = referee_.score();
  if (score.to_sort > 0)
    yield.set_progress(fmt::format("{} of {} sorted", score.sorted, score.to_sort));
  yield.set_interim(fmt::format(
      R"({{"fed": {}, "sorted": {}, "missorted": {}, "lost": {}, "to_sort": {}, "collisions": {}, )"
      R"("zone_violations": {}, "limit_violations": {}}})",
      score.fed, score.sorted, score.missorted, score.lost, score.to_sort, score.collisions,
      score.zone_violations, score.limit_violations));
  return yield;
}

wire::Statement Server::Close() {
  interlock_.Shut();
  if (trace_) trace_->Flush();
  int frames = 0;
  for (const SimulatedCamera& camera : cameras_) frames += camera.frames_taken();
  auto report = nlohmann::ordered_json::parse(referee_.Report(frames));
  report["referee"] = true;
  if (goal_) {
    goal_->Update();
    report["goal_met"] = goal_->met().has_value();
    if (goal_->met()) report["goal_seconds"] = ToSeconds(*goal_->met());
  }
  if (has_real_arm_) report["real_pieces"] = nlohmann::ordered_json::parse(tally_.Report());
  for (const auto& [time, kind, target] : mischief_.deeds()) {
    report["faults"].push_back({{"time", ToSeconds(time)}, {"kind", kind}, {"target", target}});
  }
  wire::Statement statement;
  statement.set_appendix(referee_.ReportPieces());
  statement.set_result(report.dump());
  return statement;
}

}  // namespace tandem::sim
