#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "agents/observation/observed.h"

namespace tandem::viewer {

/// Messages as arrows between lifelines, with changes of presence as notes on them.
struct SequenceChart {
  struct Row {
    std::uint64_t number;
    Time time;
    std::size_t from;               ///< A lifeline.
    std::optional<std::size_t> to;  ///< None for a note.
    std::string label;
  };

  std::vector<std::string> lifelines;  ///< The agents, and then whoever else takes part.
  std::vector<Row> rows;               ///< In the order that they happened.
};

/// A small society keeps all its lifelines, so that they stay put. In a large one, those who take
/// no part have none.
[[nodiscard]] SequenceChart Chart(std::span<const Observed<observed::Message>> messages,
                                  std::span<const Observed<observed::Presence>> presence,
                                  const std::vector<std::string>& agents);

}  // namespace tandem::viewer
