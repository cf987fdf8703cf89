#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "arms/franka/library.h"
#include "arms/trajectory.h"

namespace tandem::arms::franka {

/// The usual posture of rest, with the tool pointing down.
inline const Joints kReady{0, -0.785, 0, -2.356, 0, 1.571, 0.785};

/// From `q`, joint 1 turns by `angle` in about `seconds`.
[[nodiscard]] Trajectory Swing(const Eigen::VectorXd& q, double angle = 1, double seconds = 2);

/// Treats commands as a Panda does, and keeps the worst that it has been asked for.
struct FakeJoints {
  /// Goes on by a cycle. With no command it keeps its acceleration.
  void Take(const std::optional<Joints>& q);

  RobotState state{.q = kReady, .q_d = kReady, .success_rate = 1};
  double worst_share = 0;  ///< Of any limit on speed, acceleration or jerk.
};

/// A library with no robot behind it. A test sets the scene, and reads what the driver did to it.
class FakePanda : public Library {
 public:
  struct Scene {
    FakeJoints arm;
    std::optional<Error> link_error;  ///< Thrown by every call to the arm.
    bool tool_answers = true;
    bool realtime_kernel = true;
    bool realtime_priority = true;
    bool piece_in_reach = true;
    Pump::State pump;
    bool pump_running = false;
    Hand::State hand{.width = 0.08, .max_width = 0.08};

    std::vector<std::string> calls;  ///< All but those that read.
    std::optional<Settings> configured;

    /// Each cycle of a motion calls this in place of the controller, on the driver's thread.
    std::function<Command(int cycle, const Robot::Controller&, const RobotState&)> intercept;
    /// Called with the name of each call before it is carried out.
    std::function<void(const std::string&)> before_call;
  };

  template <class Edit>
  auto Change(const Edit& edit) {
    const std::lock_guard lock(mutex_);
    return edit(scene_);
  }
  [[nodiscard]] Scene scene() {
    return Change([](const Scene& scene) { return scene; });
  }
  /// Has `action` happen at that cycle of each motion.
  void AtCycle(int cycle, std::function<void()> action);
  void SetMode(Mode mode, const std::string& reflex_causes = "");

  std::unique_ptr<Robot> ConnectRobot(const Settings& settings) override;
  std::unique_ptr<Pump> ConnectPump(const Settings& settings) override;
  std::unique_ptr<Hand> ConnectHand(const Settings& settings) override;
  bool HasRealtimeKernel() override { return scene().realtime_kernel; }
  bool MayUseRealtimePriority() override { return scene().realtime_priority; }

 private:
  std::mutex mutex_;
  Scene scene_;
};

}  // namespace tandem::arms::franka
