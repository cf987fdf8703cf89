#pragma once

#include <optional>
#include <string>

#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The latest messages as a sequence chart, and one of them in full.
class MessagePanel {
 public:
  void Draw(Desk& desk);

 private:
  void DrawChosen(Desk& desk);

  std::string filter_;
  bool shows_presence_ = false;
  Excerpt<observed::Message> messages_;
  Excerpt<observed::Presence> presence_;
  std::optional<Observed<observed::Message>> chosen_;
};

}  // namespace tandem::viewer
