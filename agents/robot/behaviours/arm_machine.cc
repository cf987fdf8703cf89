#include "agents/robot/behaviours/arm_machine.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/logic/annotations.h"
#include "agents/robot/cell/layout.h"
#include "agents/runtime/agent.h"

namespace tandem::robot {
namespace {

constexpr const char* kPerception = "perception";
constexpr const char* kCommunication = "communication";
constexpr const char* kAction = "action";

}  // namespace

ArmMachine::ArmMachine(Agent& agent, std::shared_ptr<CallClient> calls, const AgentSetup& setup,
                       std::unique_ptr<vision::Detector> detector, Publisher& publisher)
    : StateMachine(agent, "the state machine"),
      calls_(std::move(calls)),
      cell_(setup.cell),
      watches_(setup.watches),
      detector_(std::move(detector)),
      eyes_(agent, *calls_),
      hand_(*calls_, cell_, cell_.arms.at(0)),
      surroundings_(agent, eyes_, cell_, *detector_, publisher),
      scout_(agent, eyes_, hand_, cell_, *detector_) {
  AddState({kPerception, {kCommunication}, [this] { return Perceive(); }});
  AddState({kCommunication, {kAction}, [this] { return Communicate(); }});
  AddState({kAction, {kPerception}, [this] { return Act(); }});
}

Task<std::string_view> ArmMachine::Perceive() {
  if (!std::exchange(connected_, true)) co_await hand_.Connect();
  if (order_ && !order_->outcome) {
    const std::shared_ptr<Order> order = order_;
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
  if (IsHidden(place, FindNamed(cell_.cameras, place.camera)->model, hand_.Capsules())) {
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
    const std::shared_ptr<Order> order = order_;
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
Task<std::optional<Outcome>> ArmMachine::CarryOut(Order& order) {
  if (order.place == &elsewhere_) co_return co_await GoElsewhere(order);
  surroundings_.Forget(elsewhere_);
  if (order.errand == Errand::kApproach) {
    co_return co_await hand_.DrawNear(*order.place,
                                      FindNamed(cell_.cameras, order.place->camera)->model);
  }
  if (order.errand == Errand::kPark) co_return co_await hand_.Park();
  if (order.errand == Errand::kRecover) co_return co_await hand_.Recover();
  const auto seen = surroundings_.sightings().find(order.place->name);
  if (seen == surroundings_.sightings().end()) {
    if (std::exchange(order.made_room, true)) {
      co_return Failure("hidden", "the arm hides " + order.place->name + " from its camera");
    }
    Outcome parked = co_await hand_.Park();
    co_return parked ? std::nullopt : std::optional(parked);
  }
  if (order.errand == Errand::kPickUp) co_return co_await PickUp(order, seen->second);
  if (order.errand == Errand::kDrop) co_return co_await Drop(order, seen->second);
  co_return true;
}

// A search moves the arm, so a pick goes by the last one if it can.
Task<Outcome> ArmMachine::GoElsewhere(const Order& order) {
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

Task<Outcome> ArmMachine::PickUp(const Order& order, Sighting sighting) {
  const Place& place = *order.place;
  if (hand_.held()) co_return Failure("already_holding", "the tool already holds a piece");
  const auto piece = std::ranges::find_if(sighting.pieces, [&](const vision::Detection& seen) {
    return order.shape.empty() || seen.shape == order.shape;
  });
  if (piece == sighting.pieces.end()) {
    co_return Failure("no_object", "there is no such piece to be seen on " + place.name);
  }
  Outcome outcome = co_await hand_.PickUp(*piece, sighting);
  surroundings_.Forget(place);
  co_return outcome;
}

Task<Outcome> ArmMachine::Drop(const Order& order, Sighting sighting) {
  const Place& place = *order.place;
  if (!hand_.held()) co_return Failure("not_holding", "the tool holds nothing");
  if (!sighting.free_spot) co_return Failure("place_full", place.name + " has no free spot");
  Outcome outcome = co_await hand_.SetDown(sighting);
  surroundings_.Forget(place);
  co_return outcome;
}

std::optional<ArmMachine::Order> ArmMachine::Interpret(Errand errand,
                                                       const std::string& target) const {
  if (errand == Errand::kPark || errand == Errand::kRecover) return Order{errand};
  if (target == kElsewhere && errand <= Errand::kDrop) return Order{errand, &elsewhere_};
  if (std::ranges::count(cell_.arms[0].places, target) > 0) {
    return Order{errand, FindNamed(cell_.places, target)};
  }
  for (const auto& [place, sighting] : surroundings_.sightings()) {
    if (errand == Errand::kPickUp && place != kElsewhere &&
        std::ranges::count(sighting.pieces, target, &vision::Detection::shape) > 0) {
      return Order{errand, FindNamed(cell_.places, place), target};
    }
  }
  return std::nullopt;
}

Task<Outcome> ArmMachine::Submit(Errand errand, std::string target) {
  const std::optional<Order> interpreted = Interpret(errand, target);
  if (!interpreted && errand == Errand::kPickUp && FindNamed(cell_.places, target) == nullptr) {
    co_return Failure("no_object", "no piece of the shape " + target + " has been seen");
  }
  if (!interpreted) {
    co_return Failure("unknown_place", fmt::format("{} is none of this arm's places: {}", target,
                                                   fmt::join(cell_.arms[0].places, ", ")));
  }
  const auto order = queue_.emplace_back(std::make_shared<Order>(*interpreted));
  const Cleanup withdraw([&] { Withdraw(order); });
  const WaitReason reason("the state machine to do as it asks", WaitReason::Kind::kBehaviour,
                          Term::Atom(name()));
  co_await Until(reason, [&] { return order->reported; });
  co_return *order->outcome;
}

void ArmMachine::Withdraw(const std::shared_ptr<Order>& order) {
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
    }
    if (sighting.cluttered) percepts.push_back(Literal("cluttered", place));
    if (sighting.maybe_toppled) percepts.push_back(Literal("maybe_toppled", place));
    for (const std::string& zone : sighting.zones) percepts.push_back(Literal("on_the_way", zone));
  }
  if (hand_.held()) percepts.push_back(Literal("holding", hand_.held()->shape));
  for (Term& percept : percepts) percept = WithSource(percept, "percept");
  return percepts;
}

}  // namespace tandem::robot
