#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// For anything that is known by its `name`.
namespace tandem {

/// Null if there is none.
template <class Items>
[[nodiscard]] auto* FindNamed(Items&& items, std::string_view name) {
  const auto found =
      std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
  return found != items.end() ? &*found : nullptr;
}

template <class Items>
[[nodiscard]] std::vector<std::string> NamesOf(const Items& items) {
  std::vector<std::string> names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

template <class Map>
[[nodiscard]] std::vector<std::string> KeysOf(const Map& map) {
  std::vector<std::string> keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace tandem
