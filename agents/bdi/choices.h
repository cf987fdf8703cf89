#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "agents/bdi/plan.h"
#include "agents/runtime/message.h"
#include "agents/runtime/queue.h"

namespace tandem {

struct Event {
  Trigger trigger;
  Intention* intention = nullptr;  ///< The one that waits for it, if any.
};

/// A plan that applies to an event.
struct Option {
  std::shared_ptr<const Plan> plan;
  std::vector<Term> values;  ///< Of each of the plan's `variables`, as its context bound them.
};

/// How an agent chooses. Each function that is left empty takes the first, as Jason does. Each
/// gives an index into what it is shown, which is never empty. An atomic plan overrules them.
struct Choices {
  std::function<std::size_t(const Queue<Event>& events)> event;
  /// Gives nothing to refuse them all, so that a goal fails with `no_option`. A plan labelled
  /// `all_unifs` is an option once for each solution of its context.
  std::function<std::optional<std::size_t>(const Trigger& event, std::span<const Option> options)>
      plan;
  std::function<std::size_t(const Queue<Intention*>& ready)> intention;
  /// Whether to act on a message. An answer that an intention waits for is always taken.
  std::function<bool(const Message& message)> accept;
};

/// For `Choices::plan`: the first of those whose label has the highest `priority(N)`, or 0.
[[nodiscard]] std::optional<std::size_t> ByPriority(const Trigger& event,
                                                    std::span<const Option> options);

}  // namespace tandem
