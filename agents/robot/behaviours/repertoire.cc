#include "agents/robot/behaviours/repertoire.h"

#include <set>

#include "agents/logic/names.h"
#include "agents/robot/cell/layout.h"

namespace tandem::robot {
namespace {

// What makes sense as the first argument.
std::vector<std::string> NamesFor(Errand errand, const Cell& cell) {
  if (errand == Errand::kClaim || errand == Errand::kRelease) return NamesOf(cell.zones);
  std::vector<std::string> names = NamesOf(cell.places);
  if (errand <= Errand::kDrop || errand == Errand::kSeen) names.emplace_back(kElsewhere);
  if (errand != Errand::kPickUp) return names;
  names.emplace_back(kUnclearShape);
  for (const vision::Shape& shape : PieceShapes()) names.push_back(shape.name);
  for (const OwnShape& shape : cell.shapes) names.push_back(shape.name);
  return names;
}

}  // namespace

const Extensions& ExtensionsFrom(const std::vector<std::string>& libraries) {
  // Never destroyed, because agents use it until they end.
  static auto& loaded = *new std::map<std::vector<std::string>, std::unique_ptr<Extensions>>;
  std::unique_ptr<Extensions>& known = loaded[libraries];
  if (known) return *known;
  auto extensions = std::make_unique<Extensions>();
  for (const std::string& library : libraries) extensions->Load(library);
  known = std::move(extensions);
  return *known;
}

std::span<const ErrandAction> ErrandsOf(const AgentSetup& agent) {
  if (!agent.cell.arms.empty()) return kActionsOfArms;
  if (!agent.cell.people.empty()) return kActionsOfPeople;
  return {};
}

std::vector<std::string> CompanionActionsOf(const AgentSetup& agent) {
  constexpr std::string_view kPrefix = "py.";
  if (!agent.has_companion) return {};
  std::set<std::string> names;
  for (const auto& [path, text] : agent.sources) {
    for (auto at = text.find(kPrefix); at != std::string::npos; at = text.find(kPrefix, at + 1)) {
      const std::size_t length = WordLength(std::string_view(text).substr(at + kPrefix.size()));
      if (length > 0) names.insert(text.substr(at, kPrefix.size() + length));
    }
  }
  return {names.begin(), names.end()};
}

ActionTable SignaturesOf(const AgentSetup& agent) {
  ActionTable table(&ExtensionsFrom(agent.libraries).actions());
  for (const auto& [name, least, most, errand] : ErrandsOf(agent)) {
    table.Add(name, {least, most, nullptr, NamesFor(errand, agent.cell)});
  }
  for (const std::string& name : CompanionActionsOf(agent))
    table.Add(name, {0, Action::kAnyNumber});
  return table;
}

}  // namespace tandem::robot
