#include "agents/robot/devices/arm_service.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/platform/call_client.h"
#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

using Request = wire::ArmRequest;

constexpr int kSegmentsOfPath = 40;
constexpr double kMovedByHand = 1e-6;  // Radians.

observed::Path PathOf(const arms::Trajectory& trajectory, const arms::Kinematics& arm) {
  observed::Path path;
  for (int i = 0; i <= kSegmentsOfPath; ++i) {
    const Eigen::VectorXd q = trajectory.PostureAt(trajectory.duration() * i / kSegmentsOfPath);
    const Eigen::Vector3f p_WT = arm.X_WT(q).translation().cast<float>();
    path.mutable_p_wt()->Add(p_WT.begin(), p_WT.end());
  }
  return path;
}

// Nothing for a command that is no motion.
std::optional<arms::Until> EndOf(Request::Command command) {
  switch (command) {
    case Request::FOLLOW: return arms::Until::kEnd;
    case Request::FOLLOW_UNTIL_CONTACT: return arms::Until::kContact;
    case Request::FOLLOW_UNTIL_SEAL: return arms::Until::kSeal;
    default: return std::nullopt;
  }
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
    waiting_.clear();
    under_way_.clear();
    driver_.Stop();
  }
  if (envelope.to() != address_) return;
  if (envelope.has_call()) Accept(envelope);
  if (envelope.has_claim()) {
    const wire::Claim& claim = envelope.claim();
    claims_[claim.zone()] = {claim.ticket(), claim.kind() == wire::Claim::RELEASE};
  }
}

void ArmService::Accept(const wire::Envelope& call) {
  if (call.from() != agent_) {
    return Answer(call, Objection{"not_yours", "only " + agent_ + " may command " + address_});
  }
  Request request;
  if (!request.ParseFromString(call.call().payload())) {
    return Answer(call, Objection{"bad_request", "this is not a request for an arm"});
  }
  Command command{call, request.command()};
  if (request.has_label()) command.label = request.label();
  try {
    if (EndOf(command.kind)) command.trajectory = Decode(request.trajectory());
  } catch (const std::invalid_argument& error) {
    return Answer(call, Objection{"bad_request", error.what()});
  }
  // First, because the guard's margin counts on the speed limits.
  if (const auto broken = command.trajectory
                              ? FindBrokenLimit(*command.trajectory, guard_.arm().model())
                              : std::nullopt) {
    return Answer(call, Objection{"beyond_limits", *broken});
  }
  if (command.kind == Request::READ || command.kind == Request::STOP) {
    return Start(std::move(command));
  }
  waiting_.push_back(std::move(command));
  StartWaiting();
}

bool ArmService::has_work() const {
  return !waiting_.empty() && !(retired_ && waiting_.front().kind == Request::FOLLOW_UNTIL_SEAL);
}

bool ArmService::awaits_step() const {
  return !locked_ && steps_allowed_ == 0 && has_work() && waiting_.front().trajectory;
}

void ArmService::StartWaiting() {
  while (has_work() && !locked_ && !awaits_step() && !driver_.State().connecting) {
    Command command = std::move(waiting_.front());
    waiting_.pop_front();
    if (command.trajectory && steps_allowed_) steps_allowed_ = 0;
    Start(std::move(command));
  }
}

void ArmService::Start(Command command) {
  std::optional<Objection> objection;
  if (command.label) label_ = *command.label;
  switch (command.kind) {
    case Request::FOLLOW:
    case Request::FOLLOW_UNTIL_CONTACT:
    case Request::FOLLOW_UNTIL_SEAL:
      objection = Follow(*command.trajectory, *EndOf(command.kind));
      break;
    case Request::READ: break;
    case Request::STOP:
      driver_.Stop();
      for (const Command& withdrawn : std::exchange(waiting_, {})) {
        Answer(withdrawn.call, Objection{"interrupted", "the arm was stopped"});
      }
      break;
    case Request::GRIP:
      releasing_ = false;
      driver_.Grip();
      break;
    case Request::RELEASE:
      releasing_ = true;
      driver_.Release();
      break;
    case Request::RECOVER:
      had_fault_ = false;  // So that one that stays is told again.
      driver_.Recover();
      break;
    default: objection = {"bad_request", "this arm does not know that command"};
  }
  if (objection) return Answer(command.call, objection);
  under_way_.push_back(std::move(command));
}

std::optional<Objection> ArmService::Follow(const arms::Trajectory& trajectory, arms::Until until) {
  const arms::ArmState state = driver_.State();
  if (state.fault) return Objection{state.fault->error, state.fault->advice};
  if (!state.moving && !(trajectory.q_start() - state.q_commanded).isZero(kMovedByHand)) {
    return Objection{"interrupted", "the arm is not where this motion was planned to start"};
  }
  Guard::Survey survey = guard_.Inspect(trajectory, std::bind_front(&ArmService::HoldsClaim, this));
  if (survey.objection) return survey.objection;
  if (auto reason = driver_.Follow(trajectory, until)) return Objection{"refused", *reason};
  out_after_ = std::move(survey.out_after);
  undrawn_ = trajectory;
  return std::nullopt;
}

void ArmService::Lock() {
  locked_ = true;
  driver_.Stop();
}

std::optional<std::string> ArmService::DescribeStep() const {
  if (!awaits_step()) return std::nullopt;
  const arms::Trajectory& trajectory = *waiting_.front().trajectory;
  const auto tip_at = [&](const Eigen::VectorXd& q) {
    const Eigen::Vector3d p_WT = guard_.arm().X_WT(q).translation();
    return fmt::format("({:.3f}, {:.3f}, {:.3f})", p_WT.x(), p_WT.y(), p_WT.z());
  };
  return fmt::format("{} is to move its tool from {} to {} in {:.1f} s.", name_,
                     tip_at(trajectory.q_start()), tip_at(trajectory.q_end()),
                     trajectory.duration());
}

void ArmService::Answer(const wire::Envelope& call, const std::optional<Objection>& objection) {
  const arms::ArmState state = driver_.State();
  wire::ArmReply reply;
  reply.mutable_q()->Add(state.q.begin(), state.q.end());
  reply.mutable_q_commanded()->Add(state.q_commanded.begin(), state.q_commanded.end());
  reply.set_ending(static_cast<wire::ArmReply::Ending>(state.ending));  // Listed in one order.
  reply.set_holding(state.holding);
  if (state.holding) *reply.mutable_label() = label_;
  if (objection) {
    reply.mutable_refusal()->set_error(objection->error);
    reply.mutable_refusal()->set_reason(objection->reason);
  }
  Reply(outbox_, call, reply.SerializeAsString());
}

void ArmService::Complain(const arms::Fault& fault) {
  Parcel parcel;
  parcel.envelope.mutable_line()->set_text(fault.error + ": " + fault.advice);
  parcel.envelope.mutable_line()->set_diagnostic(true);
  outbox_.Post(address_, "", std::move(parcel));
}

void ArmService::Watch(const arms::ArmState& state) {
  const bool has_fault = state.fault && !state.connecting;
  if (!std::exchange(had_fault_, has_fault) && has_fault) {
    Complain(*state.fault);
    if (on_fault_) on_fault_(*state.fault);
  }
  if (!std::exchange(was_holding_, state.holding) || state.holding) return;
  // The rest of the motion might press on the piece, wherever that has fallen.
  if (!releasing_) driver_.Stop();
  if (on_parting_)
    on_parting_({label_.shape(), guard_.arm().X_WT(state.q).translation(), releasing_});
}

void ArmService::Finish(Command command, const arms::ArmState& state) {
  if (command.kind == Request::RECOVER && state.fault && on_fault_) {
    return waiting_.push_front(std::move(command));
  }
  std::optional<arms::Fault> fault = state.fault;
  if (command.trajectory && !fault && state.recovered_from) {
    fault = state.recovered_from;
    Complain(*fault);
  }
  if (!fault || command.kind == Request::STOP) return Answer(command.call, std::nullopt);
  Answer(command.call, Objection{fault->error, fault->advice});
}

void ArmService::Poll() {
  if (!waiting_.empty()) StartWaiting();
  // A simulated arm that is asked nothing has nothing to tell, and this is called at every step.
  if (under_way_.empty() && claims_.empty() && !on_fault_) return;
  const arms::ArmState state = driver_.State();
  Watch(state);
  if (!state.moving && !state.tool_busy && !state.connecting) {
    for (Command& command : std::exchange(under_way_, {})) Finish(std::move(command), state);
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
  if (awaits_step()) {
    return publisher.Set(name_, "", PathOf(*waiting_.front().trajectory, guard_.arm()));
  }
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
  return !may_return && state.q.size() > 0 &&
         std::ranges::count(guard_.ZonesAt(state.q), zone) == 0;
}

std::deque<ArmService> ServeArms(const Cell& cell,
                                 const std::function<arms::ArmDriver&(std::size_t)>& driver_of,
                                 Outbox& outbox) {
  std::deque<ArmService> services;
  for (const Arm& arm : cell.arms) {
    services.emplace_back(arm, Guard(KinematicsOf(arm), arm.working_space, cell.zones),
                          driver_of(services.size()), outbox);
  }
  return services;
}

}  // namespace tandem::robot
