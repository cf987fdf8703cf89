#include "sim/viewer/panels/desk.h"

#include <algorithm>
#include <stdexcept>

namespace tandem::viewer {
namespace {

template <auto Member, auto Value>
void Set(Desk& desk) {
  desk.*Member = Value;
}

struct Setting {
  const char* name;
  void (*apply)(Desk&);
};

constexpr auto kSettings = std::to_array<Setting>({
    {"cell", Set<&Desk::run_tab, Desk::RunTab::kCell>},
    {"cameras", Set<&Desk::run_tab, Desk::RunTab::kCameras>},
    {"messages", Set<&Desk::run_tab, Desk::RunTab::kMessages>},
    {"organisation", Set<&Desk::run_tab, Desk::RunTab::kOrganisation>},
    {"artifacts", Set<&Desk::run_tab, Desk::RunTab::kArtifacts>},
    {"waits", Set<&Desk::run_tab, Desk::RunTab::kWaits>},
    {"output", Set<&Desk::run_tab, Desk::RunTab::kOutput>},
    {"mind", Set<&Desk::agent_tab, Desk::AgentTab::kMind>},
    {"beliefs", Set<&Desk::agent_tab, Desk::AgentTab::kBeliefs>},
    {"plans", Set<&Desk::agent_tab, Desk::AgentTab::kPlans>},
    {"events", Set<&Desk::agent_tab, Desk::AgentTab::kWhy>},
    {"failures",
     [](Desk& desk) {
       desk.agent_tab = Desk::AgentTab::kWhy;
       desk.shows_failures = true;
     }},
    {"depth", Set<&Desk::channel, Darkroom::Channel::kDepth>},
    {"segmentation", Set<&Desk::channel, Darkroom::Channel::kSegmentation>},
    {"rejected", Set<&Desk::shows_rejected, true>},
});

}  // namespace

std::vector<std::string> Desk::Showable() {
  std::vector<std::string> names;
  for (const Setting& setting : kSettings) names.emplace_back(setting.name);
  return names;
}

void Desk::Show(const std::string& name) {
  const auto* setting =
      std::ranges::find_if(kSettings, [&](const Setting& each) { return each.name == name; });
  if (setting == kSettings.end()) throw std::invalid_argument("there is no " + name + " to show");
  setting->apply(*this);
}

void Desk::Choose(const std::string& other_agent) {
  if (other_agent.empty() || other_agent == agent) return;
  agent = other_agent;
  intention = 0;
  pinned_site.reset();
}

void Desk::ShowSource(const observed::Site& site) {
  agent_tab = AgentTab::kPlans;
  pinned_site = site;
}

}  // namespace tandem::viewer
