#include "tests/arms/franka/fake_panda.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <thread>

#include "arms/franka/panda.h"

namespace tandem::arms::franka {
namespace {

using Scene = FakePanda::Scene;

// As a real device does, so that a driver at rest does not spin.
void AwaitNextState() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

void RequireArm(const Scene& scene) {
  if (scene.link_error) throw Error(*scene.link_error);
}

void RequireTool(const Scene& scene) {
  if (!scene.tool_answers) throw Error(Error::Kind::kSilence, "libfranka: UDP receive: Timeout");
}

template <class Effect>
auto Call(FakePanda& panda, const std::string& name, void (*require)(const Scene&),
          const Effect& effect) {
  if (const auto hook = panda.scene().before_call) hook(name);
  return panda.Change([&](Scene& scene) {
    scene.calls.push_back(name);
    require(scene);
    return effect(scene);
  });
}

void RequireMode(const Scene& scene, Mode mode) {
  if (scene.arm.state.mode != mode) throw Error(Error::Kind::kRefused, "libfranka: not possible!");
}

class FakeRobot final : public Robot {
 public:
  explicit FakeRobot(FakePanda& panda) : panda_(panda) {}

  RobotState Read() override {
    AwaitNextState();
    return panda_.Change([](Scene& scene) {
      RequireArm(scene);
      ++scene.arm.state.cycle;
      return scene.arm.state;
    });
  }

  void Configure(const Settings& settings) override {
    Call(panda_, "configure", RequireArm, [&](Scene& scene) {
      RequireMode(scene, Mode::kIdle);
      scene.configured = settings;
    });
  }

  void Control(const Controller& controller) override {
    RobotState state = Call(panda_, "control", RequireArm, [](Scene& scene) {
      RequireMode(scene, Mode::kIdle);
      scene.arm.state.mode = Mode::kMoving;
      return scene.arm.state;
    });
    const auto intercept = panda_.scene().intercept;
    for (int cycle = 0; state.mode == Mode::kMoving; ++cycle) {
      const Command command = intercept ? intercept(cycle, controller, state) : controller(state);
      state = panda_.Change([&](Scene& scene) { return Obey(command, scene); });
    }
  }

  void ClearReflex() override {
    Call(panda_, "clear reflex", RequireArm, [](Scene& scene) {
      RequireMode(scene, Mode::kReflex);
      scene.arm.state.mode = Mode::kIdle;
      scene.arm.state.reflex_causes.clear();
    });
  }

 private:
  static RobotState Obey(const Command& command, Scene& scene) {
    RobotState& state = scene.arm.state;
    if (scene.link_error || state.mode != Mode::kMoving) {
      state.dq_d = state.ddq_d = Joints::Zero();
      if (state.mode == Mode::kMoving) state.mode = Mode::kReflex;
      throw scene.link_error.value_or(Error(Error::Kind::kRefused, "libfranka: aborted!"));
    }
    scene.arm.Take(command.q);
    if (command.last) state.mode = Mode::kIdle;
    return state;
  }

  FakePanda& panda_;
};

template <class State>
State ReadTool(FakePanda& panda, State Scene::* state) {
  AwaitNextState();
  return panda.Change([&](Scene& scene) {
    RequireTool(scene);
    return scene.*state;
  });
}

class FakePump final : public Pump {
 public:
  explicit FakePump(FakePanda& panda) : panda_(panda) {}

  State Read() override { return ReadTool(panda_, &Scene::pump); }
  bool Suck(double, std::chrono::milliseconds) override {
    return Call(panda_, "suck", RequireTool, [](Scene& scene) {
      scene.pump_running = true;
      return scene.pump.part_present = scene.piece_in_reach;
    });
  }
  void DropOff(std::chrono::milliseconds) override { Call(panda_, "drop off", RequireTool, Vent); }
  void Stop() override { Call(panda_, "stop pump", RequireTool, Vent); }

 private:
  static void Vent(Scene& scene) { scene.pump_running = scene.pump.part_present = false; }

  FakePanda& panda_;
};

class FakeHand final : public Hand {
 public:
  explicit FakeHand(FakePanda& panda) : panda_(panda) {}

  State Read() override { return ReadTool(panda_, &Scene::hand); }
  void Grasp(double, double) override {
    Call(panda_, "grasp", RequireTool, [](Scene& scene) {
      scene.hand.width = scene.piece_in_reach ? 0.04 : 0;
      scene.hand.grasping = true;
    });
  }
  void Move(double width, double) override {
    Call(panda_, "move fingers", RequireTool, [&](Scene& scene) {
      scene.hand.width = width;
      scene.hand.grasping = false;
    });
  }

 private:
  FakePanda& panda_;
};

}  // namespace

Trajectory Swing(const Eigen::VectorXd& q, double angle, double seconds) {
  constexpr int kKnots = 100;
  Eigen::MatrixXd points = q.replicate(1, kKnots + 5);
  for (int i = 0; i < points.cols(); ++i) {
    const double share = std::clamp((i - 2.0) / kKnots, 0.0, 1.0);
    points(0, i) += angle * (1 - std::cos(std::numbers::pi * share)) / 2;
  }
  return {seconds / kKnots, points};
}

void FakeJoints::Take(const std::optional<Joints>& q) {
  static const Joints kSpeed = PandaLimits(&JointLimits::speed);
  static const Joints kAcceleration = PandaLimits(&JointLimits::acceleration);
  static const Joints kJerk = PandaLimits(&JointLimits::jerk);

  const Joints q_d = q.value_or(state.q_d + (state.dq_d + state.ddq_d * kCycle) * kCycle);
  const Joints dq = (q_d - state.q_d) / kCycle;
  const Joints ddq = (dq - state.dq_d) / kCycle;
  const Joints dddq = (ddq - state.ddq_d) / kCycle;
  worst_share = std::max({worst_share, (dq / kSpeed).abs().maxCoeff(),
                          (ddq / kAcceleration).abs().maxCoeff(), (dddq / kJerk).abs().maxCoeff()});
  ++state.cycle;
  state.q = state.q_d = q_d;
  state.dq_d = dq;
  state.ddq_d = ddq;
}

void FakePanda::AtCycle(int cycle, std::function<void()> action) {
  Change([&](Scene& scene) {
    scene.intercept = [=](int now, const Robot::Controller& controller, const RobotState& state) {
      if (now == cycle) action();
      return controller(state);
    };
  });
}

void FakePanda::SetMode(Mode mode, const std::string& reflex_causes) {
  Change([&](Scene& scene) {
    scene.arm.state.mode = mode;
    scene.arm.state.reflex_causes = reflex_causes;
  });
}

std::unique_ptr<Robot> FakePanda::ConnectRobot(const Settings&) {
  Call(*this, "connect arm", RequireArm, [](Scene&) {});
  return std::make_unique<FakeRobot>(*this);
}

std::unique_ptr<Pump> FakePanda::ConnectPump(const Settings&) {
  Call(*this, "connect pump", RequireTool, [](Scene&) {});
  return std::make_unique<FakePump>(*this);
}

std::unique_ptr<Hand> FakePanda::ConnectHand(const Settings&) {
  Call(*this, "connect hand", RequireTool, [](Scene&) {});
  return std::make_unique<FakeHand>(*this);
}

}  // namespace tandem::arms::franka
