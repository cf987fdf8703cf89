#include "sim/viewer/model/focus.h"

#include <algorithm>
#include <span>

#include "agents/observation/wording.h"
#include "agents/robot/cell/scene.pb.h"

namespace tandem::viewer {
namespace {

template <class Enum>
bool Choose(std::span<const std::string_view> names, std::string_view name, Enum& choice) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) choice = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

}  // namespace

bool Focus::Show(std::string_view name) {
  if (name == kRejectedName) rejected = true;
  return name == kRejectedName || Choose(kRunTabNames, name, run_tab) ||
         Choose(kMindTabNames, name, mind_tab) || Choose(kLayerNames, name, layer);
}

void Focus::Follow(const Session& session) {
  // An agent that has gone stays selected, since scrubbing may bring it back.
  if (agent.empty() && !session.agents().empty()) agent = session.agents().front();

  const observed::Halt* halt = session.halt();
  if (halt == nullptr || std::exchange(halts_seen, session.halts()) == session.halts()) return;
  SelectAgent(halt->agent());
  intention = halt->intention();
  visited.reset();
  // Someone who steps while watching another tab wants to stay there.
  if (!halt->breakpoint().empty() || mind_tab == MindTab::kMind) {
    mind_tab = halt->site().line() > 0 ? MindTab::kSource : MindTab::kWhy;
  }
}

void Focus::SelectAgent(const std::string& name) {
  if (name == agent) return;
  agent = name;
  intention = 0;
  visited.reset();
  belief.clear();
}

void Focus::Visit(const observed::Site& place) {
  if (place.line() == 0) return;
  visited = place;
  mind_tab = MindTab::kSource;
}

std::optional<observed::Intention> Focus::IntentionIn(const Board& board) const {
  const std::vector<observed::Intention> all = IntentionsOf(board, agent);
  if (all.empty()) return std::nullopt;
  const auto selected = std::ranges::find(all, intention, &observed::Intention::id);
  return selected == all.end() ? all.front() : *selected;
}

}  // namespace tandem::viewer
