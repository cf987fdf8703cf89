#include "vision/detect/picture.h"

#include <fmt/format.h>

#include "vision/calibration_file.h"
#include "vision/detect/assumed_camera.h"
#include "vision/detect/camera_file.h"
#include "vision/detect/files.h"
#include "vision/detect/limits.h"
#include "vision/length.h"
#include "vision/lens.h"

namespace tandem::vision {
namespace {

void RequireImageSize(const std::string& path, const cv::Size& size, const PictureOptions& options,
                      const cv::Size& image) {
  if (size == image) return;
  throw FileError(path, fmt::format("its width and height are {}x{}, but {} is {}x{}", size.width,
                                    size.height, options.image, image.width, image.height));
}

Calibration LoadCalibration(const std::string& path) {
  if (!path.ends_with(".yaml") && !path.ends_with(".yml"))
    return {.camera = ParseCamera(ReadBytes(path), path), .has_pose = true};
  Calibration calibration = ReadCalibration(path);
  if (calibration.is_on_arm) calibration.has_pose = false;  // The arm might have been anywhere.
  return calibration;
}

Frame LoadFrame(const PictureOptions& options, const std::optional<Calibration>& calibration) {
  Frame frame{.colour = ReadColour(options.image, /*upright=*/!calibration && !options.depth)};
  const cv::Size size = frame.colour.size();
  if (options.depth) {
    frame.depth = ReadDepth(*options.depth);
    RequireImageSize(*options.depth, frame.depth.size(), options, size);
  }
  if (calibration) {
    const CameraModel& camera = calibration->camera;
    RequireImageSize(*options.camera, {camera.width, camera.height}, options, size);
    frame = Rectifier(*calibration)(frame);
  } else {
    frame.camera = AssumedLens(size);
  }
  if (!calibration || !calibration->has_pose) {
    frame.camera.X_WC = AssumedPose(frame.camera, frame.depth);
  }
  return frame;
}

double PieceHeight(const std::string& text, const CameraModel& camera) {
  const std::optional<double> height = ParseLength(text);
  if (!height || *height < 0) {
    throw std::invalid_argument(
        fmt::format("--height: '{}' is not a height; try 30mm, 3cm or 0.03m", text));
  }
  if (*height >= camera.X_WC.translation().z()) {
    throw std::invalid_argument(
        fmt::format("--height: {:g} m is not below the camera; give a unit, as in 30mm", *height));
  }
  return *height;
}

}  // namespace

Picture LoadPicture(const PictureOptions& options) {
  std::optional<Calibration> calibration;
  if (options.camera) calibration = LoadCalibration(*options.camera);
  const bool has_pose = calibration && calibration->has_pose;
  const Frame frame = LoadFrame(options, calibration);
  Search search = has_pose ? Search() : SearchAtAnyScale(frame.camera);
  search.assumed_height = PieceHeight(options.height, frame.camera);
  if (options.region) LimitRegion(*options.region, frame.camera, has_pose, search);
  if (options.size) LimitSize(*options.size, frame.camera, has_pose, search);
  return {frame, search, has_pose};
}

}  // namespace tandem::vision
