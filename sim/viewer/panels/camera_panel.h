#pragma once

#include <deque>
#include <optional>
#include <string>

#include "sim/viewer/gl/texture.h"
#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// Each camera's latest frame, with what agents found in it.
class CameraPanel {
 public:
  explicit CameraPanel(const robot::Cell& cell)
      : darkroom_(cell), screens_(darkroom_.cameras().size()) {}

  /// One camera, large.
  void Draw(Desk& desk);

  /// All of them, small, in a column. Its width in a panel of that size is zero if there are none.
  [[nodiscard]] float WidthOfStrip(float width, float height) const;
  void DrawStrip(Desk& desk);

 private:
  struct Screen {
    Texture texture;
    std::string legend;
    std::optional<Time> taken;  // None before the camera's first frame.
    std::uint64_t exposure = 0;
    Darkroom::Channel channel{};
  };

  const Screen& Refresh(std::size_t camera, const Desk& desk);
  [[nodiscard]] std::size_t LatestCamera(const Desk& desk);

  Darkroom darkroom_;
  std::deque<Screen> screens_;
  bool zoomed_ = false;
};

}  // namespace tandem::viewer
