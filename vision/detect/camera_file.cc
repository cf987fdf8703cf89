#include "vision/detect/camera_file.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "vision/detect/files.h"

namespace tandem::vision {
namespace {

using nlohmann::json;

/// The members of a JSON object, each read as what it must be.
class Fields {
 public:
  Fields(const json& object, const std::string& path) : object_(object), path_(path) {}

  [[nodiscard]] double Number(const char* key) const {
    if (!At(key).is_number()) Refuse(key, "a number");
    return At(key);
  }

  [[nodiscard]] double Positive(const char* key) const {
    if (Number(key) <= 0) Refuse(key, "above zero");
    return Number(key);
  }

  [[nodiscard]] int Count(const char* key) const {
    const double value = Positive(key);
    if (value != std::floor(value) || value > std::numeric_limits<int>::max()) {
      Refuse(key, "a whole number of pixels");
    }
    return static_cast<int>(value);
  }

  [[nodiscard]] std::vector<double> Numbers(const char* key, size_t count) const {
    const json& list = At(key);
    if (!list.is_array() || list.size() != count || !std::ranges::all_of(list, &json::is_number)) {
      Refuse(key, fmt::format("a list of {} numbers", count));
    }
    return list;
  }

  [[nodiscard]] Eigen::Quaterniond Rotation(const char* key) const {
    constexpr double kRounding = 0.02;  // Enough for a quaternion typed to two places.
    const std::vector<double> q = Numbers(key, 4);
    const Eigen::Quaterniond rotation(q[0], q[1], q[2], q[3]);
    if (std::abs(rotation.norm() - 1) > kRounding) Refuse(key, "of length 1");
    return rotation.normalized();
  }

 private:
  [[nodiscard]] const json& At(const char* key) const {
    if (!object_.contains(key)) throw FileError(path_, fmt::format("'{}' is missing", key));
    return object_[key];
  }

  [[noreturn]] void Refuse(const char* key, const std::string& wanted) const {
    const json& value = At(key);
    // Printing recurses, so a value nested without limit is only described.
    const bool nested = value.is_structured() && std::ranges::any_of(value, &json::is_structured);
    throw FileError(path_, fmt::format("'{}' must be {}, not {}", key, wanted,
                                       nested ? "a nested value" : value.dump()));
  }

  const json& object_;
  const std::string& path_;
};

json ParseJson(const std::string& text, const std::string& path) {
  try {
    return json::parse(text);
  } catch (const json::exception& error) {
    // What follows the library's "[json.exception.name] " gives the line, column and cause.
    const std::string message = error.what();
    throw FileError(path, message.substr(message.find(' ') + 1));
  }
}

}  // namespace

CameraModel ParseCamera(const std::string& text, const std::string& path) {
  const json file = ParseJson(text, path);
  const json& object = file.contains("camera") && !file.contains("fx") ? file["camera"] : file;
  if (!object.is_object()) {
    throw FileError(path, fmt::format("expected a JSON object, found {}", object.type_name()));
  }
  const Fields fields(object, path);
  CameraModel camera{.width = fields.Count("width"),
                     .height = fields.Count("height"),
                     .fx = fields.Positive("fx"),
                     .fy = fields.Positive("fy"),
                     .cx = fields.Number("cx"),
                     .cy = fields.Number("cy")};
  camera.X_WC.translation() = Eigen::Vector3d(fields.Numbers("position", 3).data());
  camera.X_WC.linear() = fields.Rotation("quaternion_wxyz").matrix();

  if (camera.X_WC.translation().z() <= 0) {
    throw FileError(path, "'position' must be above the table, whose top is at z = 0");
  }
  if (camera.X_WC.linear()(2, 2) >= 0) {
    throw FileError(path,
                    "'quaternion_wxyz' turns the camera away from the table; one that looks "
                    "straight down is [0, 1, 0, 0]");
  }
  return camera;
}

}  // namespace tandem::vision
