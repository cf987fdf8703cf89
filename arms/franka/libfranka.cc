// The only file that includes libfranka. It translates, and decides nothing.

#include "arms/franka/libfranka.h"

#include <cmath>

#include <franka/exception.h>
#include <franka/gripper.h>
#include <franka/robot.h>
#include <franka/vacuum_gripper.h>

#include "arms/franka/realtime.h"

namespace tandem::arms::franka {
namespace {

namespace lib = ::franka;

using std::chrono::milliseconds;

/// Makes a call, and turns the library's exceptions into ours.
template <class Call>
auto Translated(const Call& call) {
  try {
    return call();
  } catch (const lib::IncompatibleVersionException& error) {
    throw Error(Error::Kind::kVersion, error.what(), error.server_version);
  } catch (const lib::RealtimeException& error) {
    throw Error(Error::Kind::kRealtime, error.what());
  } catch (const lib::ControlException& error) {
    throw Error(Error::Kind::kRefused, error.what());
  } catch (const lib::CommandException& error) {
    throw Error(Error::Kind::kRefused, error.what());
  } catch (const lib::Exception& error) {
    // Only the text tells which of the two sockets failed.
    const bool udp = std::string_view(error.what()).find("UDP receive") != std::string_view::npos;
    throw Error(udp ? Error::Kind::kSilence : Error::Kind::kLink, error.what());
  }
}

Mode ModeOf(lib::RobotMode mode) {
  switch (mode) {
    case lib::RobotMode::kIdle: return Mode::kIdle;
    case lib::RobotMode::kMove: return Mode::kMoving;
    case lib::RobotMode::kGuiding: return Mode::kGuiding;
    case lib::RobotMode::kReflex: return Mode::kReflex;
    case lib::RobotMode::kUserStopped: return Mode::kUserStopped;
    case lib::RobotMode::kAutomaticErrorRecovery: return Mode::kRecovering;
    case lib::RobotMode::kOther: break;
  }
  return Mode::kBrakesClosed;
}

RobotState StateOf(const lib::RobotState& in) {
  RobotState state{.cycle = static_cast<std::int64_t>(in.time.toMSec()),
                   .mode = ModeOf(in.robot_mode),
                   .q = Joints(in.q.data()),
                   .q_d = Joints(in.q_d.data()),
                   .dq_d = Joints(in.dq_d.data()),
                   .ddq_d = Joints(in.ddq_d.data()),
                   .force_B = Eigen::Vector3d(in.O_F_ext_hat_K.data()),
                   .success_rate = in.control_command_success_rate};
  if (state.mode == Mode::kReflex) {
    state.reflex_causes =
        std::string(in.current_errors ? in.current_errors : in.last_motion_errors);
    std::erase_if(state.reflex_causes, [](char c) { return c == '[' || c == ']' || c == '"'; });
  }
  return state;
}

template <std::size_t kSize>
std::array<double, kSize> Each(double value) {
  std::array<double, kSize> values;
  values.fill(value);
  return values;
}

class RealRobot final : public Robot {
 public:
  explicit RealRobot(const Settings& settings)
      : robot_(settings.address, settings.require_realtime ? lib::RealtimeConfig::kEnforce
                                                           : lib::RealtimeConfig::kIgnore) {}

  RobotState Read() override {
    RobotState state;
    const auto take_one = [&](const lib::RobotState& in) {
      state = StateOf(in);
      return false;
    };
    Translated([&] { robot_.read(take_one); });  // Unlike `readOnce`, it sees a closed connection.
    return state;
  }

  void Configure(const Settings& settings) override {
    constexpr double kGyration = 0.03;  // The arm wants an inertia, and a guess does for a piece.
    const double inertia = settings.payload.mass * kGyration * kGyration;
    const auto torques = Each<kJoints>(settings.collision_torque);
    auto wrench = Each<6>(settings.collision_torque);
    std::fill_n(wrench.begin(), 3, settings.collision_force);
    Translated([&] {
      robot_.setLoad(settings.payload.mass, settings.payload.p_FC,
                     {inertia, 0, 0, 0, inertia, 0, 0, 0, inertia});
      robot_.setCollisionBehavior(torques, torques, wrench, wrench);
      // Another program may have left the joints soft, and the arm would then sag off its path.
      robot_.setJointImpedance({3000, 3000, 3000, 2500, 2500, 2000, 2000});
    });
  }

  void Control(const Controller& controller) override {
    const auto answer = [&](const lib::RobotState& in, lib::Duration) {
      const Command command = controller(StateOf(in));
      lib::JointPositions out(Each<kJoints>(0));
      Joints::Map(out.q.data()) = command.q;
      out.motion_finished = command.last;
      return out;
    };
    Translated([&] {
      robot_.control(answer, lib::ControllerMode::kJointImpedance, /*limit_rate=*/false,
                     lib::kMaxCutoffFrequency);
    });
  }

  void ClearReflex() override {
    Translated([&] { robot_.automaticErrorRecovery(); });
  }

 private:
  lib::Robot robot_;
};

class RealPump final : public Pump {
 public:
  explicit RealPump(const Settings& settings) : pump_(settings.address) {}

  State Read() override {
    const lib::VacuumGripperState in = Translated([&] { return pump_.readOnce(); });
    return {in.part_present, in.device_status == lib::VacuumGripperDeviceStatus::kRed};
  }
  bool Suck(double vacuum, milliseconds timeout) override {
    const auto kilopascals = static_cast<std::uint8_t>(std::lround(vacuum / 1e3));
    return Translated([&] { return pump_.vacuum(kilopascals, timeout); });
  }
  void DropOff(milliseconds timeout) override {
    Translated([&] { pump_.dropOff(timeout); });
  }
  void Stop() override {
    Translated([&] { pump_.stop(); });
  }

 private:
  lib::VacuumGripper pump_;
};

class RealHand final : public Hand {
 public:
  explicit RealHand(const Settings& settings) : hand_(settings.address) {}

  State Read() override {
    const lib::GripperState in = Translated([&] { return hand_.readOnce(); });
    return {in.width, in.max_width, in.is_grasped};
  }
  void Grasp(double speed, double force) override {
    constexpr double kAnyWidth = 0.1;
    Translated([&] { hand_.grasp(0, speed, force, kAnyWidth, kAnyWidth); });
  }
  void Move(double width, double speed) override {
    Translated([&] { hand_.move(width, speed); });
  }

 private:
  lib::Gripper hand_;
};

class RealLibrary final : public Library {
 public:
  std::unique_ptr<Robot> ConnectRobot(const Settings& settings) override {
    return Translated([&] { return std::make_unique<RealRobot>(settings); });
  }
  std::unique_ptr<Pump> ConnectPump(const Settings& settings) override {
    return Translated([&] { return std::make_unique<RealPump>(settings); });
  }
  std::unique_ptr<Hand> ConnectHand(const Settings& settings) override {
    return Translated([&] { return std::make_unique<RealHand>(settings); });
  }
  bool HasRealtimeKernel() override { return KernelIsRealtime(); }
  bool MayUseRealtimePriority() override { return CanTakeTopPriority(); }
};

}  // namespace

std::unique_ptr<Library> OpenLibfranka() { return std::make_unique<RealLibrary>(); }

}  // namespace tandem::arms::franka
