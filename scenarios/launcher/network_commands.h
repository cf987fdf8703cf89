#pragma once

#include <string>
#include <vector>

#include "agents/remote/keys.h"
#include "scenarios/launcher/installation.h"

// The commands for a run on several machines. Each gives the exit status, and throws for bad input.
namespace tandem::launcher {

struct KeysRequest {
  std::string folder;
  std::string holder;  ///< Empty to list those that have a key.
  remote::Rights rights;
};

struct JoinRequest {
  std::string address;
  std::string name;
  std::string key;                     ///< A file. If empty, `NAME.key` if there is one.
  std::vector<std::string> libraries;  ///< In place of those at the scenario's own paths.
};

int Keys(const KeysRequest& request);
/// Runs one agent or device for a run on another machine, until that run ends.
int Join(const JoinRequest& request, const Installation& installation);

}  // namespace tandem::launcher
