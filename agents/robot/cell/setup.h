#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/robot/cell/cell.h"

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
  std::string trace;  ///< The file to write joint angles to, if any.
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
};

[[nodiscard]] std::string Pack(const Cell& cell);
[[nodiscard]] std::string Pack(const WorldSetup& setup);
[[nodiscard]] std::string Pack(const AgentSetup& setup);

/// Reads what any version has packed: a missing key keeps its default, and an unknown one is
/// ignored.
/// @throws std::runtime_error if `packed` is not a cell.
[[nodiscard]] Cell UnpackCell(const std::string& packed);
[[nodiscard]] WorldSetup UnpackWorldSetup(const std::string& packed);
[[nodiscard]] AgentSetup UnpackAgentSetup(const std::string& packed);

}  // namespace tandem::robot
