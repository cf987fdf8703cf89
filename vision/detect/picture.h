#pragma once

#include <optional>
#include <string>

#include "vision/detector.h"

namespace tandem::vision {

/// What a command line says of a picture of pieces.
struct PictureOptions {
  std::string image;
  std::optional<std::string> depth;
  std::optional<std::string> camera;
  std::optional<std::string> region;
  std::optional<std::string> size;
  std::string height = "30mm";
};

struct Picture {
  Frame frame;
  Search search;
  bool has_pose = false;  ///< If not, its camera is assumed, and its lengths are guesses.
};

/// @throws std::exception that names the file or the flag that is wrong.
[[nodiscard]] Picture LoadPicture(const PictureOptions& options);

}  // namespace tandem::vision
