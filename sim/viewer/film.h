#pragma once

#include <string>

#include <sys/types.h>

#include "sim/viewer/model/image.h"

namespace tandem::viewer {

/// A video file that ffmpeg is writing, in the format that its name suggests.
class Film {
 public:
  static constexpr int kFramesPerSecond = 30;

  /// @throws std::runtime_error if ffmpeg cannot be run.
  Film(std::string path, int width, int height);
  ~Film();
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;

  /// Both throw std::runtime_error if ffmpeg has failed, which then has said why.
  void Add(const Image& frame);
  void Finish();

 private:
  bool Close();

  std::string path_;
  pid_t ffmpeg_ = 0;
  int input_ = -1;
};

}  // namespace tandem::viewer
