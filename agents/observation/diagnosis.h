#pragma once

#include <string>
#include <vector>

#include "agents/observation/board.h"

namespace tandem {

/// Why nothing is happening: what each agent waits for, followed to whoever could end the wait.
struct Diagnosis {
  struct Wait {
    std::string agent;
    std::string text;                  ///< Who waits for what, and where.
    std::vector<std::string> reasons;  ///< Why that has not come.
    observed::Site site;
  };

  struct Verdict {
    enum class Kind : std::uint8_t { kCycle, kRoot, kNote };

    Kind kind;
    std::vector<std::string> agents;  ///< The root, or those in the cycle.
    std::string text;
  };

  std::vector<Wait> waits;
  std::vector<Verdict> verdicts;     ///< Cycles first, and notes last.
  std::vector<std::string> working;  ///< The agents that will go on without any other's help.
};

/// @param halted An agent that has stopped in the middle of its turn, and so has more to do.
[[nodiscard]] Diagnosis Diagnose(const Board& board, const std::string& halted = "");

/// `Cycle`, `Root` or `Note`.
[[nodiscard]] std::string_view NameOf(Diagnosis::Verdict::Kind kind);
/// Indented lines, for a terminal.
[[nodiscard]] std::vector<std::string> Describe(const Diagnosis& diagnosis);

}  // namespace tandem
