#include "agents/robot/devices/arm_service.h"

#include <algorithm>

#include "agents/platform/call_client.h"
#include "agents/platform/codec.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

constexpr int kSegmentsOfPath = 40;

observed::Path PathOf(const arms::Trajectory& trajectory, const arms::Kinematics& arm) {
  observed::Path path;
  for (int i = 0; i <= kSegmentsOfPath; ++i) {
    const Eigen::VectorXd q = trajectory.PostureAt(trajectory.duration() * i / kSegmentsOfPath);
    const Eigen::Vector3f p_WT = arm.X_WT(q).translation().cast<float>();
    path.mutable_p_wt()->Add(p_WT.begin(), p_WT.end());
  }
  return path;
}

arms::Trajectory Decode(const wire::Trajectory& encoded) {
  const Eigen::Index joints = encoded.joints();
  if (joints == 0 || encoded.control_points_size() % joints != 0) {
    throw std::invalid_argument("the trajectory's control points are not whole");
  }
  return {encoded.knot_interval(), Eigen::MatrixXd::Map(encoded.control_points().data(), joints,
                                                        encoded.control_points_size() / joints)};
}

}  // namespace

ArmService::ArmService(const Arm& arm, Guard guard, arms::ArmDriver& driver, Outbox& outbox)
    : name_(arm.name),
      address_(ArmAddress(arm.name)),
      agent_(arm.agent),
      guard_(std::move(guard)),
      driver_(driver),
      outbox_(outbox) {
  outbox_.Post(address_, "", Encode(wire::Membership::SERVICE_JOINS));
}

void ArmService::Receive(const wire::Envelope& envelope) {
  if (envelope.from() == agent_ && envelope.membership().kind() == wire::Membership::AGENT_LEAVES) {
    unanswered_.clear();
    driver_.Stop();
  }
  if (envelope.to() != address_) return;
  if (envelope.has_call()) Command(envelope);
  if (envelope.has_claim()) {
    const wire::Claim& claim = envelope.claim();
    claims_[claim.zone()] = {claim.ticket(), claim.kind() == wire::Claim::RELEASE};
  }
}

void ArmService::Command(const wire::Envelope& call) {
  wire::ArmRequest request;
  std::optional<Objection> objection;
  if (call.from() != agent_) {
    objection = {"not_yours", "only " + agent_ + " may command " + address_};
  } else if (!request.ParseFromString(call.call().payload())) {
    objection = {"bad_request", "this is not a request for an arm"};
  } else {
    objection = Carry(request);
  }
  if (objection) return Answer(call, objection);
  unanswered_.push_back(call);
}

std::optional<Objection> ArmService::Carry(const wire::ArmRequest& request) {
  switch (request.command()) {
    case wire::ArmRequest::FOLLOW: return Follow(request.trajectory(), arms::Until::kEnd);
    case wire::ArmRequest::FOLLOW_UNTIL_CONTACT:
      return Follow(request.trajectory(), arms::Until::kContact);
    case wire::ArmRequest::READ: break;
    case wire::ArmRequest::STOP: driver_.Stop(); break;
    case wire::ArmRequest::GRIP: driver_.Grip(); break;
    case wire::ArmRequest::RELEASE: driver_.Release(); break;
    case wire::ArmRequest::RECOVER: driver_.Recover(); break;
    default: return Objection{"bad_request", "this arm does not know that command"};
  }
  return std::nullopt;
}

std::optional<Objection> ArmService::Follow(const wire::Trajectory& encoded, arms::Until until) {
  try {
    arms::Trajectory trajectory = Decode(encoded);
    // First, because the guard's margin counts on the speed limits.
    if (auto broken = FindBrokenLimit(trajectory, guard_.arm().model())) {
      return Objection{"beyond_limits", *broken};
    }
    Guard::Survey survey =
        guard_.Inspect(trajectory, std::bind_front(&ArmService::HoldsClaim, this));
    if (survey.objection) return survey.objection;
    if (auto reason = driver_.Follow(trajectory, until)) {
      return Objection{"refused", *reason};
    }
    out_after_ = std::move(survey.out_after);
    undrawn_ = std::move(trajectory);
    return std::nullopt;
  } catch (const std::invalid_argument& error) {
    return Objection{"bad_request", error.what()};
  }
}

void ArmService::Answer(const wire::Envelope& call, const std::optional<Objection>& objection) {
  const arms::ArmState state = driver_.State();
  wire::ArmReply reply;
  reply.mutable_q()->Add(state.q.begin(), state.q.end());
  reply.mutable_q_commanded()->Add(state.q_commanded.begin(), state.q_commanded.end());
  reply.set_ending(static_cast<wire::ArmReply::Ending>(state.ending));  // Listed in one order.
  reply.set_holding(state.holding);
  if (objection) {
    reply.mutable_refusal()->set_error(objection->error);
    reply.mutable_refusal()->set_reason(objection->reason);
  }
  Reply(outbox_, call, reply.SerializeAsString());
}

void ArmService::Poll() {
  if (unanswered_.empty() && claims_.empty()) return;
  const arms::ArmState state = driver_.State();
  if (!state.moving && !state.tool_busy) {
    for (const wire::Envelope& call : std::exchange(unanswered_, {})) Answer(call, std::nullopt);
  }
  std::erase_if(claims_, [&](const auto& entry) {
    const auto& [zone, claim] = entry;
    if (!claim.released || !HasVacated(zone, state)) return false;
    outbox_.Post(address_, "", Encode(wire::Claim::VACATED, zone, address_, claim.ticket));
    return true;
  });
}

void ArmService::ShowPath() {
  Publisher& publisher = outbox_.publisher();
  if (!driver_.State().moving) return publisher.Unset<observed::Path>(name_, "");
  if (undrawn_) path_ = PathOf(*undrawn_, guard_.arm());
  undrawn_.reset();
  publisher.Set(name_, "", path_);
}

// Braking keeps to the path but not to its timing, so it waits until the arm is at rest.
bool ArmService::HasVacated(const std::string& zone, const arms::ArmState& state) const {
  const auto planned = out_after_.find(zone);
  const bool may_return = state.moving && planned != out_after_.end() &&
                          (state.braking || state.elapsed < planned->second);
  return !may_return && std::ranges::count(guard_.ZonesAt(state.q), zone) == 0;
}

}  // namespace tandem::robot
