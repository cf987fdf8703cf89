// A driver for an ideal arm with no tool, which is always where it is told to be. A real one would
// stream `Sample` to its controller, and report what that measures.

#include <chrono>

#include "agents/robot/extensions.h"

namespace {

namespace arms = tandem::arms;
using Clock = std::chrono::steady_clock;

class IdealArm final : public arms::ArmDriver {
 public:
  explicit IdealArm(const tandem::robot::DriverSetup& setup)
      : model_(setup.arm.model()), state_{.q = setup.q_park, .q_commanded = setup.q_park} {}

  arms::ArmState State() override {
    if (motion_) {
      state_.elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
      state_.q = state_.q_commanded = motion_->PostureAt(state_.elapsed);
      if (state_.elapsed >= motion_->duration()) motion_.reset();
    }
    state_.moving = motion_.has_value();
    state_.braking &= state_.moving;
    return state_;
  }

  std::optional<std::string> Follow(arms::Trajectory trajectory, arms::Until /*until*/) override {
    if (State().moving) return "the arm is moving";
    if (auto broken = FindBrokenLimit(trajectory, model_)) return broken;
    motion_ = std::move(trajectory);
    start_ = Clock::now();
    state_.ending = arms::Ending::kArrived;
    return std::nullopt;
  }

  void Stop() override {
    const double elapsed = State().elapsed;
    if (!motion_) return;
    motion_ = Brake(*motion_, elapsed, model_);
    state_.braking = true;
    state_.ending = arms::Ending::kStopped;
  }

  void Grip() override {}
  void Release() override {}
  void Recover() override {}

 private:
  arms::ArmModel model_;
  arms::ArmState state_;
  std::optional<arms::Trajectory> motion_;
  Clock::time_point start_;
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  tandem::robot::AddDriver(extensions, "ideal", [](const tandem::robot::DriverSetup& setup) {
    return std::make_unique<IdealArm>(setup);
  });
}
