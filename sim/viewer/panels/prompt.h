#pragma once

#include <optional>
#include <string>

#include "agents/observation/observation.pb.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// Where the user types a belief, a goal or a query for the chosen agent, and reads the answer.
class Prompt {
 public:
  /// Call it before `Draw`. Returns the height that it wants.
  float Prepare(const Desk& desk);
  void Draw(Desk& desk);

 private:
  std::string typed_;
  std::string last_typed_;
  std::optional<Observed<observed::Answer>> answer_;
  std::uint64_t dismissed_ = 0;
  float answer_height_ = 0;
};

}  // namespace tandem::viewer
