#pragma once

#include <array>
#include <cstddef>
#include <string_view>

// What a scenario's goal can ask the referee. docs/goals.md says what each means.
namespace tandem::robot {

struct GoalFact {
  std::string_view name;
  std::size_t arity;
};

/// The first argument of each is the id of a piece.
inline constexpr auto kFactsOfPieces = std::to_array<GoalFact>({{"piece", 1},
                                                                {"shape", 2},
                                                                {"colour", 2},
                                                                {"place", 2},
                                                                {"angle", 2},
                                                                {"angle", 3},
                                                                {"time", 2},
                                                                {"sorted", 1},
                                                                {"excused", 1}});
inline constexpr auto kFactsOfTheRun = std::to_array<GoalFact>({{"time", 1}, {"to_come", 1}});
inline constexpr auto kFactsOfTheCell =
    std::to_array<GoalFact>({{"bin", 2}, {"slot", 2}, {"order", 4}});
inline constexpr auto kBuiltinsOfGoals =
    std::to_array<GoalFact>({{".count", 2}, {".member", 2}, {"math.abs", 1}, {"math.pi", 0}});

}  // namespace tandem::robot
