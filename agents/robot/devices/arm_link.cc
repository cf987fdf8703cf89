#include "agents/robot/devices/arm_link.h"

#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

wire::ArmRequest RequestFor(wire::ArmRequest::Command command) {
  wire::ArmRequest request;
  request.set_command(command);
  return request;
}

}  // namespace

ArmLink::ArmLink(CallClient& calls, const std::string& arm)
    : calls_(calls), address_(ArmAddress(arm)) {}

Task<ArmLink::Result> ArmLink::Command(wire::ArmRequest::Command command) {
  return Call(RequestFor(command));
}

Task<ArmLink::Result> ArmLink::Follow(const arms::Trajectory& trajectory, arms::Until until) {
  wire::ArmRequest request = RequestFor(wire::ArmRequest::FOLLOW);
  if (until == arms::Until::kContact) request.set_command(wire::ArmRequest::FOLLOW_UNTIL_CONTACT);
  if (until == arms::Until::kSeal) request.set_command(wire::ArmRequest::FOLLOW_UNTIL_SEAL);
  const Eigen::MatrixXd& points = trajectory.control_points();
  wire::Trajectory& encoded = *request.mutable_trajectory();
  encoded.set_knot_interval(trajectory.knot_interval());
  encoded.set_joints(points.rows());
  encoded.mutable_control_points()->Add(points.data(), points.data() + points.size());
  return Call(std::move(request));
}

Task<ArmLink::Result> ArmLink::Travel(const arms::Trajectory& trajectory) {
  Result objection = co_await Follow(trajectory, arms::Until::kEnd);
  if (objection || state_.ending == arms::Ending::kArrived) co_return objection;
  co_return Objection{"interrupted", "the arm was stopped"};
}

void ArmLink::Stop() {
  calls_.Send(address_, RequestFor(wire::ArmRequest::STOP).SerializeAsString());
}

Task<ArmLink::Result> ArmLink::Call(wire::ArmRequest request) {
  if (request.command() == wire::ArmRequest::GRIP ||
      request.command() == wire::ArmRequest::FOLLOW_UNTIL_SEAL) {
    *request.mutable_label() = label_;
  }
  Cleanup brake_if_cancelled([this] { Stop(); });
  const Parcel parcel = co_await calls_.Call(address_, request.SerializeAsString(), "the arm");
  brake_if_cancelled.Dismiss();

  wire::ArmReply reply;
  if (!reply.ParseFromString(parcel.envelope.call().payload())) {
    throw std::runtime_error(address_ + " sent a reply that is not an arm's");
  }
  state_.q = Eigen::VectorXd::Map(reply.q().data(), reply.q_size());
  state_.q_commanded = Eigen::VectorXd::Map(reply.q_commanded().data(), reply.q_commanded_size());
  state_.ending = static_cast<arms::Ending>(reply.ending());
  state_.holding = reply.holding();
  if (reply.has_label()) label_ = reply.label();
  if (!reply.has_refusal()) co_return std::nullopt;
  co_return Objection{reply.refusal().error(), reply.refusal().reason()};
}

}  // namespace tandem::robot
