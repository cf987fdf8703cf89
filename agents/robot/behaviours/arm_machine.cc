#include "agents/robot/behaviours/arm_machine.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/logic/annotations.h"
#include "agents/robot/cell/sight.h"
#include "agents/runtime/agent.h"

namespace tandem::robot {
namespace {

constexpr const char* kPerception = "perception";
constexpr const char* kCommunication = "communication";
constexpr const char* kAction = "action";

}  // namespace

ArmMachine::ArmMachine(Agent& agent, std::shared_ptr<CallClient> calls, const AgentSetup& setup,
                       Publisher& publisher)
    : StateMachine(agent, "the state machine"),
      calls_(std::move(calls)),
      cell_(setup.cell),
      watches_(setup.watches),
      recogniser_(agent, *calls_, setup),
      eyes_(agent, *calls_, cell_.cameras,
            [this](const vision::CameraModel& model, const Mount& mount) {
              return Carried(model, mount, manipulator_.kinematics(), manipulator_.q());
            }),
      manipulator_(*calls_, cell_, recogniser_.shapes(),
                   static_cast<std::uint32_t>(Random(agent.random()).Next())),
      surroundings_(agent, eyes_, cell_, recogniser_, publisher),
      scout_(agent, eyes_, manipulator_, cell_, recogniser_) {
  AddState({kPerception, {kCommunication}, [this] { return Perceive(); }});
  AddState({kCommunication, {kAction}, [this] { return Communicate(); }});
  AddState({kAction, {kPerception}, [this] { return Act(); }});
}

Task<std::string_view> ArmMachine::Perceive() {
  if (!std::exchange(connected_, true)) co_await manipulator_.Connect();
  if (job_ && !job_->outcome) {
    const std::shared_ptr<Job> job = job_;
    if (job->errand <= Errand::kDrop && job->place != &elsewhere_) {
      const bool has_seen = co_await LookAt(*job->place);
      if (!has_seen) job->outcome = BadFrame(job->place->camera);
    }
  } else if (IsWatching()) {
    for (const std::string& name : watches_) co_await LookAt(*FindNamed(cell_.places, name));
  }
  co_return kCommunication;
}

// Says whether the camera did its part.
Task<bool> ArmMachine::LookAt(const Place& place) {
  if (HasJustSeen(place)) co_return true;
  if (!CanSee(place, CameraOf(place), manipulator_.kinematics(), manipulator_.q())) {
    surroundings_.Forget(place);
    co_return true;
  }
  co_return co_await surroundings_.Look(place, /*for_room=*/manipulator_.held().has_value());
}

Task<std::string_view> ArmMachine::Communicate() {
  const std::vector<Term> before = std::exchange(percepts_, Percepts());
  for (const Term& percept : before) {
    if (std::ranges::count(percepts_, percept) > 0) continue;
    // One belief stands for a shape on several places, and must outlast all but the last of them.
    const auto is_alike = [&](const Term& other) {
      return CanUnify(WithAnnotations(percept, {}), other);
    };
    if (std::ranges::any_of(percepts_, is_alike) && std::ranges::count_if(before, is_alike) > 1) {
      agent().beliefs().RemoveAnnotations(WithoutSources(percept));
    } else {
      agent().beliefs().Remove(percept);
    }
  }
  for (const Term& percept : percepts_) agent().beliefs().Add(percept, Position::kLast);
  if (job_ && job_->outcome) std::exchange(job_, nullptr)->reported = true;
  co_return kAction;
}

Task<std::string_view> ArmMachine::Act() {
  if (job_) {
    const std::shared_ptr<Job> job = job_;
    job->outcome = co_await CarryOut(*job);
    co_return kPerception;
  }
  const Duration next_look = IsWatching() ? kWatchPeriod : kForever;
  co_await Until("an order", [this] { return !queue_.empty(); }, next_look);
  if (!queue_.empty()) {
    job_ = queue_.front();
    queue_.pop_front();
  }
  co_return kPerception;
}

// Gives no outcome if the place must be looked at again first.
Task<std::optional<Outcome>> ArmMachine::CarryOut(Job& job) {
  if (job.place == &elsewhere_) co_return co_await GoElsewhere(job);
  surroundings_.Forget(elsewhere_);
  if (job.errand > Errand::kDrop) co_return co_await Move(job);
  const auto seen = surroundings_.sightings().find(job.place->name);
  if (seen == surroundings_.sightings().end()) {
    if (std::exchange(job.made_room, true)) {
      co_return Failure("hidden", "the arm hides " + job.place->name + " from its camera");
    }
    Outcome moved = co_await manipulator_.MakeRoomToSee(*job.place, CameraOf(*job.place));
    co_return moved ? std::nullopt : std::optional(moved);
  }
  if (job.errand == Errand::kPickUp) co_return co_await PickUp(job, seen->second);
  if (job.errand == Errand::kDrop) co_return co_await Drop(job, seen->second);
  co_return true;
}

// The errands that need no look first.
Task<Outcome> ArmMachine::Move(const Job& job) {
  switch (job.errand) {
    case Errand::kApproach: return manipulator_.DrawNear(*job.place, CameraOf(*job.place));
    case Errand::kMoveTo:
      if (job.p_WT) return manipulator_.PointAt(*job.p_WT, job.angle);
      return manipulator_.PointAt(job.place->p_WP + Manipulator::kHover * Eigen::Vector3d::UnitZ(),
                                  job.angle);
    case Errand::kTouch: return manipulator_.FeelFor(job.p_WT.value(), job.angle);
    case Errand::kGrip: return TakeHold();
    case Errand::kLetGo: return manipulator_.LetGo();
    case Errand::kRecover: return manipulator_.Recover();
    default: return manipulator_.Park();
  }
}

Task<Outcome> ArmMachine::TakeHold() {
  if (manipulator_.held()) co_return Failure("already_holding", "the tool already holds a piece");
  const Eigen::Vector3d p_WT = manipulator_.X_WT().translation();
  for (const auto& [name, seen] : surroundings_.last_sightings()) {
    for (const vision::Detection& piece : seen.pieces) {
      if ((piece.p_WP - p_WT).head<2>().norm() > piece.radius) continue;
      const Outcome gripped = co_await manipulator_.TakeHold(&piece, &seen);
      surroundings_.Forget(*FindNamed(cell_.places, name));
      co_return gripped;
    }
  }
  co_return co_await manipulator_.TakeHold(nullptr, nullptr);
}

// A search moves the arm, so a pick goes by the last one if it can.
Task<Outcome> ArmMachine::GoElsewhere(const Job& job) {
  if (job.errand != Errand::kPickUp || !surroundings_.sightings().contains(kElsewhere)) {
    surroundings_.Forget(elsewhere_);
    Task<Scout::Result> search =
        job.errand == Errand::kDrop ? scout_.FindRoom() : scout_.FindStray();
    Scout::Result result = co_await std::move(search);
    if (auto* failure = std::get_if<Failure>(&result)) co_return std::move(*failure);
    surroundings_.Remember(elsewhere_, std::get<Sighting>(std::move(result)));
  }
  const Sighting& sighting = surroundings_.sightings().at(kElsewhere);
  if (job.errand == Errand::kPickUp) co_return co_await PickUp(job, sighting);
  if (job.errand == Errand::kDrop) co_return co_await Drop(job, sighting);
  co_return true;
}

Task<Outcome> ArmMachine::PickUp(const Job& job, Sighting sighting) {
  const Place& place = *job.place;
  if (manipulator_.held()) co_return Failure("already_holding", "the tool already holds a piece");
  const auto piece = std::ranges::find_if(sighting.pieces, [&](const vision::Detection& seen) {
    return (job.shape.empty() || seen.shape == job.shape) &&
           (job.colour.empty() || seen.colour == job.colour);
  });
  if (piece == sighting.pieces.end()) {
    co_return Failure("no_object", "there is no such piece to be seen on " + place.name);
  }
  Outcome outcome = co_await manipulator_.PickUp(*piece, sighting);
  surroundings_.Forget(place);
  co_return outcome;
}

Task<Outcome> ArmMachine::Drop(const Job& job, Sighting sighting) {
  const Place& place = *job.place;
  if (!manipulator_.held()) co_return Failure("not_holding", "the tool holds nothing");
  if (!sighting.free_spot) co_return Failure("place_full", place.name + " has no free spot");
  Outcome outcome = co_await manipulator_.SetDown(sighting, job.angle);
  surroundings_.Forget(place);
  co_return outcome;
}

std::optional<ArmMachine::Job> ArmMachine::Interpret(Request request) const {
  const Errand errand = request.errand;
  const std::string target = request.target;
  if (request.p_WT || errand >= Errand::kGrip) return Job{request};
  if (target == kElsewhere && errand <= Errand::kDrop) return Job{request, &elsewhere_};
  if (std::ranges::count(cell_.arms[0].places, target) > 0) {
    return Job{request, FindNamed(cell_.places, target)};
  }
  request.shape = target;
  for (const auto& [place, sighting] : surroundings_.sightings()) {
    if (errand == Errand::kPickUp && place != kElsewhere &&
        std::ranges::count(sighting.pieces, target, &vision::Detection::shape) > 0) {
      return Job{request, FindNamed(cell_.places, place)};
    }
  }
  return std::nullopt;
}

const Camera& ArmMachine::CameraOf(const Place& place) const {
  return *FindNamed(cell_.cameras, place.camera);
}

Task<Outcome> ArmMachine::Submit(Request request) {
  const Errand errand = request.errand;
  const std::string& target = request.target;
  const std::optional<Job> interpreted = Interpret(request);
  if (!interpreted && errand == Errand::kPickUp && FindNamed(cell_.places, target) == nullptr) {
    co_return Failure("no_object", "no piece of the shape " + target + " has been seen");
  }
  if (!interpreted) {
    co_return Failure("unknown_place", fmt::format("{} is none of this arm's places: {}", target,
                                                   fmt::join(cell_.arms[0].places, ", ")));
  }
  const auto job = queue_.emplace_back(std::make_shared<Job>(*interpreted));
  const Cleanup withdraw([&] { Withdraw(job); });
  const WaitReason reason("the state machine to do as it asks", WaitReason::Kind::kBehaviour,
                          Term::Atom(name()));
  co_await Until(reason, [&] { return job->reported; });
  co_return *job->outcome;
}

void ArmMachine::Withdraw(const std::shared_ptr<Job>& job) {
  std::erase(queue_, job);
  if (job != job_) return;
  job_ = nullptr;
  manipulator_.Interrupt();
}

void ArmMachine::OnPause() {
  if (job_) manipulator_.Interrupt();
}

// Frames take no simulated time, so one from this instant is as good as another.
bool ArmMachine::HasJustSeen(const Place& place) const {
  const auto seen = surroundings_.sightings().find(place.name);
  return seen != surroundings_.sightings().end() && seen->second.time == agent().now();
}

std::vector<Term> ArmMachine::Percepts() const {
  std::vector<Term> percepts;
  for (const auto& [place, sighting] : surroundings_.sightings()) {
    for (const vision::Detection& piece : sighting.pieces) {
      percepts.push_back(Annotated(Literal("object", piece.shape), {Literal("at", place)}));
      percepts.push_back(Literal("piece", place, piece.shape, piece.colour));
    }
    if (sighting.cluttered) percepts.push_back(Literal("cluttered", place));
    if (sighting.maybe_toppled) percepts.push_back(Literal("maybe_toppled", place));
    for (const std::string& zone : sighting.zones) percepts.push_back(Literal("on_the_way", zone));
  }
  if (const auto& held = manipulator_.held()) {
    percepts.push_back(Literal("holding", held->shape));
    percepts.push_back(Literal("holding", held->shape, held->colour));
  }
  for (Term& percept : percepts) percept = WithSource(percept, "percept");
  return percepts;
}

}  // namespace tandem::robot
