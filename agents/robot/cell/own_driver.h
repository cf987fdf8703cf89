#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tandem::robot {

/// An arm's driver that is in a library of the user's.
struct OwnDriver {
  std::string name;
  std::string program;  ///< The one that loads it.
  std::vector<std::string> libraries;
  std::vector<std::uint8_t> cell;  ///< Packed, with that arm alone.
};

}  // namespace tandem::robot
