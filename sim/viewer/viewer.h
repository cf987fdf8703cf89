#pragma once

#include <memory>
#include <string>

#include "sim/viewer/gl/surface.h"
#include "sim/viewer/panels/desk.h"
#include "sim/viewer/panels/landmarks.h"

namespace tandem::viewer {

class Workspace;

/// Draws frames of every panel on a surface.
class Viewer {
 public:
  /// Dear ImGui sizes and scrolls things by what it drew in the frames before.
  static constexpr int kFramesToSettle = 4;

  /// Both must outlive it.
  Viewer(Surface& surface, Desk& desk);
  ~Viewer();

  void DrawFrame();

  /// Of the last frame.
  [[nodiscard]] const Landmarks& landmarks() const { return landmarks_; }

 private:
  void MarkMouse();

  Surface& surface_;
  Desk& desk_;
  std::unique_ptr<Workspace> workspace_;
  Landmarks landmarks_;
  float font_size_ = 0;
  std::string mouse_;
  int mouse_changed_in_ = 0;  // A frame.
};

}  // namespace tandem::viewer
