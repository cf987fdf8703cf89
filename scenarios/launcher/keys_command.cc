#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/diagnostic.h"
#include "scenarios/launcher/network_commands.h"
#include "scenarios/launcher/run_options.h"

namespace tandem::launcher {
namespace {

std::string InWords(const remote::Rights& rights) {
  std::vector<std::string> all;
  if (!rights.agents.empty())
    all.push_back(fmt::format("act as {}", fmt::join(rights.agents, ", ")));
  if (!rights.devices.empty())
    all.push_back(fmt::format("serve {}", fmt::join(rights.devices, ", ")));
  if (rights.watch) all.emplace_back("watch");
  if (rights.control) all.emplace_back("control the run");
  return fmt::format("{}", fmt::join(all, "; "));
}

bool IsPlainName(const std::string& name, std::string_view also) {
  return !name.empty() && std::ranges::all_of(name, [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' ||
           also.find(letter) != std::string_view::npos;
  });
}

}  // namespace

int Keys(const KeysRequest& request) {
  const auto& [folder, holder, rights] = request;
  if (holder.empty() && InWords(rights).empty()) {
    for (const auto& [name, grant] : remote::ReadKeyring(folder).grants) {
      fmt::print("{} may {}.\n", name, InWords(grant.rights));
    }
    return kDone;
  }
  if (!IsPlainName(holder, "-")) {
    throw InputError("error: a key needs a HOLDER, of letters, digits, '_' and '-'");
  }
  if (InWords(rights).empty()) {
    throw InputError(fmt::format(
        "error: this key would allow nothing\nhint: add --agent {}, --device, --watch or --control",
        holder));
  }
  for (const auto* names : {&rights.agents, &rights.devices}) {
    for (const std::string& name : *names) {
      if (IsPlainName(name, "*")) continue;
      throw InputError(fmt::format(
          "error: '{}' is no name\nhint: one has letters, digits, '_', and '*' for any", name));
    }
  }
  const std::filesystem::path key = remote::MakeKey(folder, holder, rights);
  fmt::print("Wrote {}, whose holder may {}.\nMove it to the machine that is to use it.\n",
             key.string(), InWords(rights));
  return kDone;
}

}  // namespace tandem::launcher
