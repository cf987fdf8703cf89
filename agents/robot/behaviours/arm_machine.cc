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
      detector_(agent, *calls_, setup),
      eyes_(agent, *calls_, cell_.cameras,
            [this](const vision::CameraModel& model, const Mount& mount) {
              return Carried(model, mount, hand_.kinematics(), hand_.q());
            }),
      hand_(*calls_, cell_, detector_.shapes(),
            static_cast<std::uint32_t>(Random(agent.random()).Next())),
      surroundings_(agent, eyes_, cell_, detector_, publisher),
      scout_(agent, eyes_, hand_, cell_, detector_) {
  AddState({kPerception, {kCommunication}, [this] { return Perceive(); }});
  AddState({kCommunication, {kAction}, [this] { return Communicate(); }});
  AddState({kAction, {kPerception}, [this] { return Act(); }});
}

Task<std::string_view> ArmMachine::Perceive() {
  if (!std::exchange(connected_, true)) co_await hand_.Connect();
  if (order_ && !order_->outcome) {
    const std::shared_ptr<Job> order = order_;
    if (order->errand <= Errand::kDrop && order->place != &elsewhere_) {
      const bool has_seen = co_await LookAt(*order->place);
      if (!has_seen) order->outcome = BadFrame(order->place->camera);
    }
  } else if (IsWatching()) {
    for (const std::string& name : watches_) co_await LookAt(*FindNamed(cell_.places, name));
  }
  co_return kCommunication;
}

// Says whether the camera did its part.
Task<bool> ArmMachine::LookAt(const Place& place) {
  if (HasJustSeen(place)) co_return true;
  if (!CanSee(place, CameraOf(place), hand_.kinematics(), hand_.q())) {
    surroundings_.Forget(place);
    co_return true;
  }
  co_return co_await surroundings_.Look(place, /*for_room=*/hand_.held().has_value());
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
  if (order_ && order_->outcome) std::exchange(order_, nullptr)->reported = true;
  co_return kAction;
}

Task<std::string_view> ArmMachine::Act() {
  if (order_) {
    const std::shared_ptr<Job> order = order_;
    order->outcome = co_await CarryOut(*order);
    co_return kPerception;
  }
  const Duration next_look = IsWatching() ? kWatchPeriod : kForever;
  co_await Until("an order", [this] { return !queue_.empty(); }, next_look);
  if (!queue_.empty()) {
    order_ = queue_.front();
    queue_.pop_front();
  }
  co_return kPerception;
}

// Gives no outcome if the place must be looked at again first.
Task<std::optional<Outcome>> ArmMachine::CarryOut(Job& order) {
  if (order.place == &elsewhere_) co_return co_await GoElsewhere(order);
  surroundings_.Forget(elsewhere_);
  if (order.errand > Errand::kDrop) co_return co_await Move(order);
  const auto seen = surroundings_.sightings().find(order.place->name);
  if (seen == surroundings_.sightings().end()) {
    if (std::exchange(order.made_room, true)) {
      co_return Failure("hidden", "the arm hides " + order.place->name + " from its camera");
    }
    Outcome moved = co_await hand_.MakeRoomToSee(*order.place, CameraOf(*order.place));
    co_return moved ? std::nullopt : std::optional(moved);
  }
  if (order.errand == Errand::kPickUp) co_return co_await PickUp(order, seen->second);
  if (order.errand == Errand::kDrop) co_return co_await Drop(order, seen->second);
  co_return true;
}

// The errands that need no look first.
Task<Outcome> ArmMachine::Move(const Job& order) {
  constexpr double kHover = 0.15;
  switch (order.errand) {
    case Errand::kApproach: return hand_.DrawNear(*order.place, CameraOf(*order.place));
    case Errand::kMoveTo:
      if (order.p_WT) return hand_.PointAt(*order.p_WT, order.angle);
      return hand_.PointAt(order.place->p_WP + kHover * Eigen::Vector3d::UnitZ(), order.angle);
    case Errand::kTouch: return hand_.FeelFor(order.p_WT.value(), order.angle);
    case Errand::kGrip: return TakeHold();
    case Errand::kLetGo: return hand_.LetGo();
    case Errand::kRecover: return hand_.Recover();
    default: return hand_.Park();
  }
}

Task<Outcome> ArmMachine::TakeHold() {
  if (hand_.held()) co_return Failure("already_holding", "the tool already holds a piece");
  const Eigen::Vector3d p_WT = hand_.X_WT().translation();
  for (const auto& [name, seen] : surroundings_.last_sightings()) {
    for (const vision::Detection& piece : seen.pieces) {
      if ((piece.p_WP - p_WT).head<2>().norm() > piece.radius) continue;
      const Outcome gripped = co_await hand_.TakeHold(&piece, &seen);
      surroundings_.Forget(*FindNamed(cell_.places, name));
      co_return gripped;
    }
  }
  co_return co_await hand_.TakeHold(nullptr, nullptr);
}

// A search moves the arm, so a pick goes by the last one if it can.
Task<Outcome> ArmMachine::GoElsewhere(const Job& order) {
  if (order.errand != Errand::kPickUp || !surroundings_.sightings().contains(kElsewhere)) {
    surroundings_.Forget(elsewhere_);
    Task<Scout::Result> search =
        order.errand == Errand::kDrop ? scout_.FindRoom() : scout_.FindStray();
    Scout::Result result = co_await std::move(search);
    if (auto* failure = std::get_if<Failure>(&result)) co_return std::move(*failure);
    surroundings_.Remember(elsewhere_, std::get<Sighting>(std::move(result)));
  }
  const Sighting& sighting = surroundings_.sightings().at(kElsewhere);
  if (order.errand == Errand::kPickUp) co_return co_await PickUp(order, sighting);
  if (order.errand == Errand::kDrop) co_return co_await Drop(order, sighting);
  co_return true;
}

Task<Outcome> ArmMachine::PickUp(const Job& order, Sighting sighting) {
  const Place& place = *order.place;
  if (hand_.held()) co_return Failure("already_holding", "the tool already holds a piece");
  const auto piece = std::ranges::find_if(sighting.pieces, [&](const vision::Detection& seen) {
    return (order.shape.empty() || seen.shape == order.shape) &&
           (order.colour.empty() || seen.colour == order.colour);
  });
  if (piece == sighting.pieces.end()) {
    co_return Failure("no_object", "there is no such piece to be seen on " + place.name);
  }
  Outcome outcome = co_await hand_.PickUp(*piece, sighting);
  surroundings_.Forget(place);
  co_return outcome;
}

Task<Outcome> ArmMachine::Drop(const Job& order, Sighting sighting) {
  const Place& place = *order.place;
  if (!hand_.held()) co_return Failure("not_holding", "the tool holds nothing");
  if (!sighting.free_spot) co_return Failure("place_full", place.name + " has no free spot");
  Outcome outcome = co_await hand_.SetDown(sighting, order.angle);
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
  const auto order = queue_.emplace_back(std::make_shared<Job>(*interpreted));
  const Cleanup withdraw([&] { Withdraw(order); });
  const WaitReason reason("the state machine to do as it asks", WaitReason::Kind::kBehaviour,
                          Term::Atom(name()));
  co_await Until(reason, [&] { return order->reported; });
  co_return *order->outcome;
}

void ArmMachine::Withdraw(const std::shared_ptr<Job>& order) {
  std::erase(queue_, order);
  if (order != order_) return;
  order_ = nullptr;
  hand_.Interrupt();
}

void ArmMachine::OnPause() {
  if (order_) hand_.Interrupt();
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
  if (const auto& held = hand_.held()) {
    percepts.push_back(Literal("holding", held->shape));
    percepts.push_back(Literal("holding", held->shape, held->colour));
  }
  for (Term& percept : percepts) percept = WithSource(percept, "percept");
  return percepts;
}

}  // namespace tandem::robot
