#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/robot/cell/outline.h"
#include "scenarios/launcher/reader/setting.h"

namespace tandem::launcher {

/// A mistake in a scenario.
struct Problem {
  std::string report;  ///< With its file, line and column.
  std::optional<Eigen::Vector3d> p_W;
  robot::Outline cure;  ///< A zone that would mend it.
};

/// Gathers mistakes, so that one reading tells of them all and still leaves a cell to draw.
class Problems {
 public:
  /// Of a part that could be read, but is in the wrong place.
  void Add(const Setting& setting, std::string_view message, std::string_view hint,
           const Eigen::Vector3d& p_W, robot::Outline cure = {}) {
    Note({setting.Report(message, hint), p_W, std::move(cure)});
  }

  /// Of what would still run.
  void Warn(const Setting& setting, std::string_view message, std::string_view hint) {
    warnings_.push_back(setting.Report(message, hint, "warning"));
  }

  /// Has `read` take each of a scenario's `parts` in turn. Once any could not be read, nothing more
  /// is told of later kinds of part, whose mistakes may only follow from that.
  void ReadEach(const Setting::Entries& parts,
                const std::function<void(const std::string& name, const Setting&)>& read) {
    bool is_whole = true;
    for (const auto& part : parts) is_whole &= Try([&] { read(part.first, part.second); });
    muted_ |= !is_whole;
  }

  /// Says whether `read` went through.
  bool Try(const std::function<void()>& read) {
    try {
      read();
      return true;
    } catch (const InputError& error) {
      Note({error.what()});
      return false;
    }
  }

  [[nodiscard]] const std::vector<Problem>& all() const { return all_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void Note(Problem problem) {
    constexpr std::size_t kMostTold = 50;
    const bool is_new = std::ranges::count(all_, problem.report, &Problem::report) == 0;
    if (!muted_ && is_new && all_.size() < kMostTold) all_.push_back(std::move(problem));
  }

  std::vector<Problem> all_;
  std::vector<std::string> warnings_;
  bool muted_ = false;
};

}  // namespace tandem::launcher
