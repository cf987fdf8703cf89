#pragma once

#include <charconv>
#include <cmath>
#include <functional>
#include <limits>
#include <string>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "scenarios/launcher/commands.h"
#include "vision/length.h"

// What the commands' flags have in common.
namespace tandem::launcher {

/// CLI11 would read "-1" as a huge seed and "010" as eight.
template <class Number>
Number Read(const std::string& flag, const std::string& text, Number least,
            std::string_view expected) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !(number >= least) ||
      number > std::numeric_limits<Number>::max()) {
    throw CLI::ValidationError(flag, fmt::format("expected {}, not '{}'", expected, text));
  }
  return number;
}

inline CLI::Option* AddFlag(CLI::App& command, const std::string& flag,
                            const std::string& value_name, const std::string& help,
                            const std::function<void(const std::string&)>& take) {
  return command.add_option_function<std::string>(flag, take, help)->type_name(value_name);
}

inline CLI::Option* AddLength(CLI::App& command, const std::string& flag, const std::string& help,
                              double& metres) {
  return AddFlag(command, flag, "LENGTH", help, [flag, &metres](const std::string& text) {
    constexpr double kLongest = 100;
    const std::optional<double> length = vision::ParseLength(text);
    if (!length || std::abs(*length) > kLongest) {
      throw CLI::ValidationError(
          flag, fmt::format("expected a length of up to {} m, as in 0.4 or 25mm, not '{}'",
                            kLongest, text));
    }
    metres = *length;
  });
}

inline double ReadSpeed(const std::string& text) {
  constexpr double kSlowest = 1e-3;
  if (text == "max") return std::numeric_limits<double>::infinity();
  return Read("--speed", text, kSlowest, "'max' or a number from 0.001");
}

inline void AddSeed(CLI::App& command, std::uint64_t& seed) {
  AddFlag(command, "--seed", "N", "What every random choice follows from (1)",
          [&](const auto& text) {
            seed = Read<std::uint64_t>("--seed", text, 0, "a whole number, 0 or more");
          });
}

inline void AddOverrides(CLI::App& command, Target& target) {
  command
      .add_option("--set", target.assignments,
                  "Override a setting of the scenario; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

inline void AddPieces(CLI::App& command, Target& target, const std::string& help) {
  AddFlag(command, "--pieces", "N", help, [&](const auto& text) {
    target.assignments.push_back(
        fmt::format("pieces={}", Read("--pieces", text, 1, "a whole number, 1 or more")));
  });
}

inline void AddConsent(CLI::App& command, bool& confirmed, bool& steps) {
  command.add_flag("--yes", confirmed,
                   "Let real arms start without asking. Later stops still ask.");
  command.add_flag("--step", steps, "Show each planned motion, and wait for Enter");
}

}  // namespace tandem::launcher
