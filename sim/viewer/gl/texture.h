#pragma once

#include "sim/viewer/model/image.h"

namespace tandem::viewer {

/// A picture in OpenGL's memory. Its context must outlive it.
class Texture {
 public:
  Texture();
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  void Load(const Image& image);

  [[nodiscard]] unsigned name() const { return name_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

 private:
  unsigned name_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace tandem::viewer
