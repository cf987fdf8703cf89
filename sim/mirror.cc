#include "sim/mirror.h"

namespace tandem::sim {
namespace {

// Measurements come in bursts, a few steps apart, and a twin that jumped to each would shake its
// piece off. So it follows through a critically damped filter, and lags by twice this.
constexpr double kSmoothing = 0.02;
constexpr double kCaughtUp = 2e-4;  // Radians: more than the noise of an arm that stands still.

}  // namespace

Mirror::Mirror(arms::ArmDriver& real, SimulatedArm& twin, bool virtual_pieces)
    : real_(real),
      twin_(twin),
      virtual_pieces_(virtual_pieces),
      q_(twin.state().q),
      v_(Eigen::VectorXd::Zero(q_.size())) {}

arms::ArmDriver& Mirror::gripping() const { return virtual_pieces_ ? twin_ : real_; }

bool Mirror::IsBehind(const Eigen::VectorXd& q_real) const {
  return q_real.size() == q_.size() && !(q_real - q_).isZero(kCaughtUp);
}

arms::ArmState Mirror::State() {
  arms::ArmState state = real_.State();
  if (!state.moving && IsBehind(state.q) && !state.fault) {
    // One that is guided by hand is behind too, and commands wait for that as they should.
    state.moving = state.braking = true;
  }
  if (state.q.size() > 0) state.q = twin_.state().q;
  if (!virtual_pieces_) return state;
  const arms::ArmState twin = twin_.State();
  state.holding = twin.holding;
  state.tool_busy = twin.tool_busy;
  const bool has_ended_well = !state.fault && state.ending != arms::Ending::kFault;
  if (touched_ && has_ended_well) state.ending = arms::Ending::kContact;
  return state;
}

std::optional<std::string> Mirror::Follow(arms::Trajectory trajectory, arms::Until until) {
  std::optional<std::string> refusal = real_.Follow(std::move(trajectory), until);
  if (refusal) return refusal;
  feels_ = virtual_pieces_ && until != arms::Until::kEnd;
  touched_ = false;
  return std::nullopt;
}

void Mirror::BeforeStep() {
  if (feels_ && twin_.tool().IsTouching() && IsPressing(twin_.kinematics(), q_, v_)) {
    real_.Stop();
    feels_ = false;
    touched_ = true;
  }
  const Eigen::VectorXd q_real = real_.State().q;
  if (!IsBehind(q_real) && v_.isZero(kCaughtUp / kSmoothing)) return;
  v_ += kStepSeconds * ((q_real - q_) / kSmoothing - 2 * v_) / kSmoothing;
  q_ += kStepSeconds * v_;
  twin_.Servo(q_);
}

}  // namespace tandem::sim
