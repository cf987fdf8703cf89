#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "agents/robot/cell/cell.h"
#include "agents/robot/cell/drive.h"
#include "vision/calibrate/board.h"

// What the launcher tells each process that it is to be. No other process reads a scenario's files.
namespace tandem::robot {

struct WorldSetup {
  Cell cell;
  int pieces = 0;  ///< How many the feeders present, between them.
  /// The run ends when no piece has been fed or delivered for this long; with none to feed, when no
  /// arm has moved.
  double patience = 60;
  /// The run counts as stalled while there is work left and no piece has moved for this long.
  double stall_warning = 15;
  /// A `wire::Term` that lists rules, of which one is for `goal`. Empty if the run has none.
  std::string goal;
  std::string trace;  ///< The file to write joint angles to, if any.
  /// What the world needs if it outlives the hub.
  struct Will {
    std::string report;  ///< The file to write, if any.
    std::string head;    ///< The report's first keys, as a JSON object.
  };
  std::optional<Will> will;

  std::vector<Drive> drives;   ///< In the order of their arms.
  std::string driver_program;  ///< For those.
  bool confirmed = false;      ///< Whether the operator has already allowed the first motion.
  bool steps = false;          ///< Whether each motion waits for the operator.

  [[nodiscard]] bool has_real_arm() const { return !std::ranges::all_of(drives, &Drive::emulated); }
};

struct AgentSetup {
  std::string name;
  std::string plans;                           ///< The name of its main AgentSpeak file.
  std::map<std::string, std::string> sources;  ///< The text of that file and of those it includes.
  std::vector<std::string> beliefs;            ///< In AgentSpeak.
  std::vector<std::string> contacts;
  /// Its part of the cell. It has one arm or none, and says nothing of what feeders will present.
  Cell cell;
  std::vector<std::string> watches;  ///< Places that it looks at whenever its tool is empty.
  bool explains = false;             ///< Whether it explains each failure, for `--explain`.
  bool restarted = false;

  std::vector<std::filesystem::path> source_path;  ///< Where else its includes are looked for.
  std::vector<std::string> libraries;              ///< Of the user's C++.
  std::vector<std::string> behaviours;             ///< By their names in those.
  std::string detector;                            ///< Likewise. Empty for the built-in one.
  /// For each zone in which it looks out for hands, the camera that it does so with.
  std::map<std::string, std::string> lookouts;
  // Whether a Python program serves as each of these.
  bool has_companion = false;
  bool has_scripted_detector = false;
  bool has_environment = false;
  bool has_workspaces = false;
  std::vector<std::string> entry_goals;  ///< By which it joins those, and adopts its roles.
};

/// One job for an arm, in place of its agent's plans.
struct Chore {
  enum class Kind : std::uint8_t { kRead, kPark, kMove, kGrip, kLetGo, kRecover, kCalibrate };

  Kind kind = Kind::kRead;
  Cell cell;  ///< With that arm alone, and only a camera that is to be calibrated.
  Eigen::Vector3d p_WT = Eigen::Vector3d::Zero();  ///< Where to move the tool's tip.
  std::optional<double> yaw;                       ///< And how to turn it.
  std::vector<std::string> claims;                 ///< The zones that it may enter.
  vision::Board board;
  std::optional<vision::Calibration> lens;  ///< If it is known, and only the pose is to be fitted.
};

[[nodiscard]] std::string Pack(const Chore& chore);
[[nodiscard]] std::string Pack(const Cell& cell);
[[nodiscard]] std::string Pack(const WorldSetup& setup);
[[nodiscard]] std::string Pack(const AgentSetup& setup);

/// Reads what any version has packed: a missing key keeps its default, and an unknown one is
/// ignored.
/// @throws std::runtime_error if `packed` is not a cell.
[[nodiscard]] Cell UnpackCell(const std::string& packed);
[[nodiscard]] WorldSetup UnpackWorldSetup(const std::string& packed);
[[nodiscard]] Chore UnpackChore(const std::string& packed);
[[nodiscard]] AgentSetup UnpackAgentSetup(const std::string& packed);

}  // namespace tandem::robot
