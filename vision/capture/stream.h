#pragma once

#include <opencv2/core/mat.hpp>

namespace tandem::vision {

/// Pictures that arrive at their own pace, and queue up if nobody reads them.
class Stream {
 public:
  enum class Arrival {
    kAwaited,  ///< The queue was empty, so the picture has only just come.
    kQueued,   ///< It was there already, and may be of any age.
    kEnded,
  };

  virtual ~Stream() = default;

  /// Moves on to the next picture, and blocks until there is one.
  [[nodiscard]] virtual Arrival Advance() = 0;

  /// The picture that Advance reached, for the caller to keep. Empty if it is damaged.
  [[nodiscard]] virtual cv::Mat3b Picture() = 0;
};

}  // namespace tandem::vision
