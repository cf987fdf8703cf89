#pragma once

#include "sim/viewer/gl/surface.h"
#include "sim/viewer/model/image.h"

namespace tandem::viewer {

/// A picture in memory, which needs no display.
class Offscreen final : public Surface {
 public:
  /// @throws std::runtime_error if EGL cannot give one of that size.
  Offscreen(int width, int height);
  ~Offscreen() override;
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;

  void BeginFrame() override;
  void EndFrame() override {}
  [[nodiscard]] bool can_smooth() const override { return true; }

  [[nodiscard]] Image Read() const;

 private:
  int width_;
  int height_;
  void* display_;
};

}  // namespace tandem::viewer
