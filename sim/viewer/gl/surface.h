#pragma once

namespace tandem::viewer {

/// Where the viewer draws, with depth and stencil unless it can smooth.
/// While one lives, its OpenGL context is current and Dear ImGui has a
/// context too, so there may be only one at a time.
class Surface {
 public:
  virtual ~Surface() = default;

  /// Gives Dear ImGui the size, the time and the user's input for the next frame.
  virtual void BeginFrame() = 0;
  virtual void EndFrame() = 0;
  /// Whether it has the time for antialiasing.
  [[nodiscard]] virtual bool can_smooth() const = 0;
};

}  // namespace tandem::viewer
