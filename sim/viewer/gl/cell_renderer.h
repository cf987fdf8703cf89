#pragma once

#include <array>

#include "sim/viewer/gl/texture.h"
#include "sim/viewer/model/fixtures.h"

namespace tandem::viewer {

/// Draws a cell into a texture, lit and with shadows. Its context must outlive it.
class CellRenderer {
 public:
  /// @throws std::runtime_error if OpenGL refuses its shaders.
  CellRenderer();
  ~CellRenderer();
  CellRenderer(const CellRenderer&) = delete;
  CellRenderer& operator=(const CellRenderer&) = delete;

  /// The texture has the eye's size, and lasts until the next call.
  /// @param smooth Whether to antialias, which makes software OpenGL several times slower.
  const Texture& Draw(const Layers& layers, const vision::CameraModel& eye, bool smooth);

 private:
  void Resize(int width, int height, bool smooth);
  void DrawFloors(const Layers& layers, const Eigen::Matrix4f& to_clip);
  void Submit(const Geometry& geometry, const Eigen::Matrix4f& to_clip) const;
  [[nodiscard]] int Uniform(const char* name) const;

  unsigned program_;
  unsigned vertex_array_ = 0;
  std::array<unsigned, 2> buffers_{};        // Vertices, and indices.
  std::array<unsigned, 2> framebuffers_{};   // What is drawn to, and what it is resolved into.
  std::array<unsigned, 2> renderbuffers_{};  // Samples of colour, and of depth and stencil.
  Texture picture_;
  bool smooth_ = false;
};

}  // namespace tandem::viewer
