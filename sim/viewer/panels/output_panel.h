#pragma once

#include <string>

#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// What agents have printed, with the answers to what the user did.
class OutputPanel {
 public:
  void Draw(const Desk& desk);

 private:
  std::string filter_;
  Excerpt<observed::Line> lines_;
  Excerpt<observed::Answer> answers_;
};

}  // namespace tandem::viewer
