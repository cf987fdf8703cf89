#include "vision/detect/limits.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include <fmt/core.h>

#include "vision/length.h"
#include "vision/projection.h"

namespace tandem::vision {
namespace {

/// Empty if any item is not a length, or not a number of pixels.
std::vector<double> ListOfLengths(const std::string& text, bool in_world) {
  std::vector<double> numbers;
  std::istringstream items(text);
  for (std::string item; std::getline(items, item, ',');) {
    if (!in_world && item.ends_with("px")) item.resize(item.size() - 2);
    const std::optional<double> number = ParseLength(item);
    if (!number || (!in_world && item.find('m') != std::string::npos)) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

[[noreturn]] void RefuseOption(std::string_view option, const std::string& text,
                               std::string_view wanted, bool in_world) {
  throw std::invalid_argument(
      fmt::format("{}: '{}' is not {}, in {}", option, text, wanted,
                  in_world ? "lengths such as 40mm, since the camera's pose is known"
                           : "pixels, since the camera's pose is not known"));
}

}  // namespace

void LimitRegion(const std::string& text, const CameraModel& camera, bool in_world,
                 Search& search) {
  const std::vector<double> n = ListOfLengths(text, in_world);
  if (n.size() != 4 || n[0] >= n[2] || n[1] >= n[3]) {
    RefuseOption("--region", text, "X0,Y0,X1,Y1 with the lower corner first", in_world);
  }
  Eigen::AlignedBox2d region;
  for (const Eigen::Vector2d& corner : {Eigen::Vector2d(n[0], n[1]), {n[2], n[3]}}) {
    region.extend(in_world ? corner
                           : PointAtHeight(camera, corner, search.assumed_height).head<2>().eval());
  }
  search.region = region;
}

void LimitSize(const std::string& text, const CameraModel& camera, bool in_world, Search& search) {
  const std::vector<double> n = ListOfLengths(text, in_world);
  if (n.size() != 2 || n[0] <= 0 || n[0] >= n[1]) {
    RefuseOption("--size", text, "MIN,MAX with 0 < MIN < MAX", in_world);
  }
  const double unit = in_world ? 1
                               : PixelSizeAt(camera, PointAtHeight(camera, {camera.cx, camera.cy},
                                                                   search.assumed_height));
  const double width_per_radius = search.min_width / search.min_radius;
  search.min_radius = unit * n[0] / 2;
  search.max_radius = unit * n[1] / 2;
  search.min_width = width_per_radius * search.min_radius;
}

}  // namespace tandem::vision
