#pragma once

#include <cstdint>
#include <string>

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The controls of time, their keys, the list of breakpoints, and the operator's Stop and Confirm.
class Toolbar {
 public:
  void Draw(Desk& desk);

 private:
  void DrawTimeControls(Desk& desk);
  void DrawBreakpoints(Session& session);

  std::string typed_;
  std::string submitted_;  // The breakpoint that was last asked for.
  std::uint64_t submitted_after_ = 0;
};

}  // namespace tandem::viewer
