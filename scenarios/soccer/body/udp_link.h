#pragma once

#include <memory>
#include <string>

#include "scenarios/soccer/datagram.h"

namespace soccer {

/// A socket of its own to the server at `HOST` or `HOST:PORT`. A server answers from a fresh port,
/// and all that is sent from then on goes there.
/// @throws std::runtime_error if there is no such host.
[[nodiscard]] std::unique_ptr<Link> Dial(const std::string& server);

}  // namespace soccer
