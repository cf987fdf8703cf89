#pragma once

#include <array>
#include <utility>

#include "sim/viewer/model/fixtures.h"

namespace tandem::viewer {

/// Draws a cell on the current surface, lit and with shadows. That surface must outlive it.
class CellRenderer {
 public:
  /// A part of the surface, in its pixels, from its bottom left corner.
  struct Viewport {
    int x;
    int y;
    int width;
    int height;
  };

  /// @param smooth Whether to antialias, which makes software OpenGL several times slower.
  /// @throws std::runtime_error if OpenGL refuses its shaders.
  explicit CellRenderer(bool smooth);
  ~CellRenderer();
  CellRenderer(const CellRenderer&) = delete;
  CellRenderer& operator=(const CellRenderer&) = delete;

  /// That part of the surface must be blank.
  void Draw(const Layers& layers, const vision::CameraModel& eye, const Viewport& viewport);

 private:
  void BindSamples(int width, int height);
  void DrawLayers(const Layers& layers, const vision::CameraModel& eye);
  void DrawFloors(const Layers& layers, const Eigen::Matrix4f& to_clip);
  void Submit(const Geometry& geometry, const Eigen::Matrix4f& to_clip) const;
  [[nodiscard]] int Uniform(const char* name) const;

  bool smooth_;
  unsigned program_;
  unsigned vertex_array_ = 0;
  std::array<unsigned, 2> buffers_{};        // Vertices, and indices.
  unsigned samples_ = 0;                     // The framebuffer for antialiasing.
  std::array<unsigned, 2> renderbuffers_{};  // Its colour, and its depth and stencil.
  std::pair<int, int> size_of_samples_;
};

}  // namespace tandem::viewer
