#pragma once

#include <array>
#include <optional>
#include <string>

#include "arms/tool.h"

namespace tandem::arms::franka {

/// What the arm carries besides the end effector that is set up in Desk. F is the flange.
struct Payload {
  double mass = 0;
  std::array<double, 3> p_FC{};  ///< Its centre of mass.
};

/// How to drive one Panda. Units are SI.
struct Settings {
  std::string address;  ///< Of the control box: an IP address or a host name.
  /// Whether to refuse motions without a real-time kernel and priority. If not, neither is used.
  bool require_realtime = true;
  Tool::Kind tool = Tool::Kind::kSuction;  ///< No other is ever contacted.
  Payload payload;

  double collision_force = 40;   ///< On the tool. Beyond it, the arm's reflex stops it.
  double collision_torque = 30;  ///< The same, at any joint and about the tool.
  double contact_force = 5;      ///< The rise in force that ends a motion `Until::kContact`.

  double vacuum = 40e3;    ///< The pump's set point, in pascals below the air's pressure.
  double seal_time = 1;    ///< How long the pump tries for a seal.
  double grip_force = 20;  ///< Of the Hand's fingers.
  double opening = 0.08;   ///< The gap between them when they hold nothing.

  /// How many reflexes the driver may clear unasked, in all. It never resumes the motion.
  int automatic_recoveries = 0;
};

/// What is wrong with the first setting that makes no sense, or nothing.
[[nodiscard]] std::optional<std::string> FindBadSetting(const Settings& settings);

}  // namespace tandem::arms::franka
