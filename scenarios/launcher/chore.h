#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "scenarios/launcher/commands.h"
#include "scenarios/launcher/console.h"

// What the commands that work one arm have in common.
namespace tandem::launcher {

struct ChoreRequest {
  Target target{"."};
  std::string arm;     ///< May be empty if the cell has only one.
  robot::Chore chore;  ///< But for its cell.
  bool confirmed = false;
  bool steps = false;
};

/// `name`, or if that is empty the only one that is `known`.
/// @param kind What they are, and the name of the flag that chooses one.
/// @throws InputError if there is no such one.
std::string Choose(const std::string& name, const std::vector<std::string>& known,
                   std::string_view kind);

/// Runs `scenario` with that arm alone and no agents, and has a technician do the chore. Gives the
/// exit status, and says why unless that is 0.
/// @param findings Becomes the technician's last word, if there is one.
int RunChore(const ChoreRequest& request, Scenario scenario, const Installation& installation,
             nlohmann::ordered_json& findings);

}  // namespace tandem::launcher
