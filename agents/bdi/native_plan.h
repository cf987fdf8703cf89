#pragma once

#include <memory>
#include <string_view>

#include "agents/bdi/action.h"
#include "agents/bdi/plan.h"

namespace tandem {

/// A plan whose body is one action, which is given the event's arguments as its own.
[[nodiscard]] std::shared_ptr<const Plan> NativePlan(Trigger::Kind kind, std::string_view functor,
                                                     Action body);

}  // namespace tandem
