#include "agents/robot/behaviours/errands.h"

#include <cmath>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

// Whether an argument is left out, unbound, or the word `any`.
bool IsOpen(const ActionCall& call, std::size_t index) {
  return index >= call.size() || call.IsUnbound(index) || call[index] == Term::Atom("any");
}

double Finite(const ActionCall& call, std::size_t index) {
  const double number = call.Number(index);
  if (!std::isfinite(number)) call.Reject(index, "a finite number");
  return number;
}

// `(X, Y, Z, Angle)`, `(Place, Angle)`, or for a pick `(Place, Shape, Colour)`.
Request RequestOf(Errand errand, const ActionCall& call) {
  Request request{errand};
  if (call.size() == 0) return request;
  std::size_t next = 1;
  if (errand != Errand::kPickUp && call.size() >= 3) {
    request.p_WT.emplace(Finite(call, 0), Finite(call, 1), Finite(call, 2));
    next = 3;
  } else {
    request.target = call.Text(0);
  }
  if (errand != Errand::kPickUp) {
    if (!IsOpen(call, next)) request.angle = Finite(call, next);
    return request;
  }
  if (!IsOpen(call, 1)) request.shape = call.Text(1);
  if (!IsOpen(call, 2)) request.colour = call.Text(2);
  return request;
}

bool UnifyAll(const ActionCall& call, const Term& values) {
  for (std::size_t i = 0; i < call.size(); ++i) {
    if (!call.Unify(i, values[i])) return false;
  }
  return true;
}

Term PoseTerm(const Eigen::Vector3d& p_W, double angle) {
  return Literal("pose", p_W.x(), p_W.y(), p_W.z(), angle);
}

}  // namespace

Errands::Errands(AgentHost& host, const Agent& agent, Cell cell, std::shared_ptr<CallClient> calls,
                 std::shared_ptr<ArmMachine> machine)
    : cell_(std::move(cell)),
      calls_(std::move(calls)),
      machine_(std::move(machine)),
      claims_(host, agent, machine_ ? ArmAddress(cell_.arms.at(0).name) : "") {}

Outcome Errands::Run(Errand errand, const ActionCall& call) {
  if (errand <= Errand::kRecover) return call.Await(machine_->Submit(RequestOf(errand, call)));
  if (errand <= Errand::kSeen) return Answer(errand, call);
  const std::string target = call.size() > 0 ? call.Text(0) : "";
  if (errand != Errand::kClaim && errand != Errand::kRelease) {
    return call.Await(machine_ ? CallAttendant(errand == Errand::kEmptyBin, target)
                               : UseHand(errand, target));
  }
  if (FindNamed(cell_.zones, target) == nullptr) {
    return Failure("unknown_zone", "there is no zone called " + target + " near this agent");
  }
  if (errand == Errand::kClaim) return call.Await(Claim(target));
  claims_.Release(target);
  return true;
}

Outcome Errands::Answer(Errand question, const ActionCall& call) const {
  const Manipulator& manipulator = machine_->manipulator();
  if (question == Errand::kInReach) {
    const Request request = RequestOf(question, call);
    if (request.p_WT) return manipulator.Reaches(*request.p_WT);
    const Place* place = FindNamed(cell_.places, request.target);
    return place != nullptr &&
           manipulator.Reaches(place->p_WP + place->spot / 2 * Eigen::Vector3d::UnitZ());
  }
  if (question == Errand::kToolPose) {
    const Eigen::Isometry3d X_WT = manipulator.X_WT();
    return UnifyAll(call, PoseTerm(X_WT.translation(), arms::HeadingOf(X_WT)));
  }
  const auto pieces = [&] {
    std::vector<Term> seen;
    for (const auto& [place, sighting] : machine_->sightings()) {
      for (const vision::Detection& piece : sighting.pieces) {
        seen.push_back(
            Literal("seen", place, piece.shape, piece.colour, PoseTerm(piece.p_WP, piece.yaw)));
      }
    }
    return ToTerm(seen);
  };
  return call.ForEach(pieces, [&](const Term& piece) { return UnifyAll(call, piece); });
}

Task<Outcome> Errands::Claim(std::string zone) {
  co_await claims_.Claim(zone);
  co_return true;
}

Task<Outcome> Errands::CallAttendant(bool to_empty, std::string name) {
  const Place* place = FindNamed(cell_.places, name);
  if (place == nullptr || place->bin.has_value() != to_empty) {
    co_return Failure("unknown_place", name + (to_empty ? " is not a bin" : " is no open place"));
  }
  wire::AttendantRequest request;
  request.set_place(name);
  if (!to_empty) request.set_job(wire::AttendantRequest::CLEAR_PLACE);
  const std::string purpose = name + (to_empty ? " to be emptied" : " to be cleared");
  co_await calls_->Call(kAttendantAddress, request.SerializeAsString(), purpose);
  machine_->Forget(*place);
  co_return true;
}

Task<Outcome> Errands::UseHand(Errand errand, std::string place) {
  wire::PersonRequest request;
  request.set_place(place);
  if (errand == Errand::kReach) request.set_deed(wire::PersonRequest::REACH);
  if (errand == Errand::kLoadFeeder) request.set_deed(wire::PersonRequest::LOAD);
  if (errand == Errand::kEmptyBin) request.set_deed(wire::PersonRequest::EMPTY);
  const std::string address = PersonAddress(cell_.people.at(0).name);
  const Parcel reply = co_await calls_->Call(address, request.SerializeAsString(), "the hand");
  wire::ArmReply::Refusal refusal;
  if (!refusal.ParseFromString(reply.envelope.call().payload()) || refusal.error().empty()) {
    co_return true;
  }
  co_return Failure(refusal.error(), refusal.reason());
}

}  // namespace tandem::robot
