#pragma once

#include <map>
#include <string>

#include "agents/observation/observation.pb.h"
#include "sim/referee.h"
#include "sim/world.h"

namespace tandem::sim {

/// Why agents may not know of a piece that is yet to be sorted: an arm at rest hides it, it lies
/// outside every place, or it has lain at one for `neglect` or longer. At most one for each piece.
[[nodiscard]] std::map<std::string, observed::Hindrance> FindHindrances(const World& world,
                                                                        const Referee& referee,
                                                                        Duration neglect);

}  // namespace tandem::sim
