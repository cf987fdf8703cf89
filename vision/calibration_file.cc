#include "vision/calibration_file.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <fstream>
#include <map>
#include <stdexcept>
#include <system_error>
#include <vector>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

namespace tandem::vision {
namespace {

constexpr std::string_view kAxes = "x right, y down, z forward";
// OpenCV's samples append every corner of every view, which comes to some hundred kilobytes.
constexpr std::size_t kMaxBytes = 1 << 20;
constexpr int kMaxSidePx = 16384;

[[noreturn]] void FailAt(const YAML::Node& node, const std::string& cause) {
  throw YAML::Exception(node.Mark(), cause);
}

/// OpenCV's programs write `camera_matrix`, `Camera_Matrix` or `cameraMatrix`.
std::string Folded(std::string key) {
  std::erase(key, '_');
  for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return key == "distcoeffs" ? "distortioncoefficients" : key;
}

/// A value, with its key for messages.
struct Entry {
  YAML::Node key;
  YAML::Node value;

  [[noreturn]] void Refuse(const std::string& cause) const {
    // The mark of an empty value is that of whatever follows it.
    FailAt(value.IsScalar() ? value : key, fmt::format("'{}' {}", key.Scalar(), cause));
  }

  [[nodiscard]] double Number() const {
    double number = 0;
    if (!YAML::convert<double>::decode(value, number) || !std::isfinite(number)) {
      Refuse(value.IsScalar() ? fmt::format("needs a finite number, not '{:.40}'", value.Scalar())
                              : "needs a number");
    }
    return number;
  }

  [[nodiscard]] int Count(int most) const {
    const double number = Number();
    if (number < 1 || number > most || number != std::floor(number)) {
      Refuse(fmt::format("must be a whole number from 1 to {}, not {}", most, number));
    }
    return static_cast<int>(number);
  }
};

class Mapping {
 public:
  explicit Mapping(const Entry& whole) : whole_(whole) {
    if (!whole.value.IsMap()) whole.Refuse("must hold keys with values");
    for (const auto& pair : whole.value) {
      const Entry entry{pair.first, pair.second};
      if (!entries_.emplace(Folded(entry.key.Scalar()), entry).second) {
        entry.Refuse("is given twice");
      }
    }
  }

  [[nodiscard]] const Entry* Find(const std::string& key) const {
    const auto found = entries_.find(Folded(key));
    return found == entries_.end() ? nullptr : &found->second;
  }

  [[nodiscard]] const Entry& At(const std::string& key) const {
    if (const Entry* entry = Find(key)) return *entry;
    FailAt(whole_.value, fmt::format("'{}' is missing", key));
  }

  void AllowOnly(const std::vector<std::string>& keys) const {
    for (const auto& [name, entry] : entries_) {
      if (std::ranges::find(keys, name, Folded) != keys.end()) continue;
      entry.Refuse(fmt::format("is not a key here; those are {}", fmt::join(keys, ", ")));
    }
  }

 private:
  Entry whole_;
  std::map<std::string, Entry> entries_;
};

/// The numbers of a matrix row by row, given as `rows`, `cols` and `data` or as a bare list.
std::vector<double> NumbersOf(const Entry& matrix) {
  const bool bare = matrix.value.IsSequence();
  const YAML::Node list = bare ? matrix.value : Mapping(matrix).At("data").value;
  if (!list.IsSequence()) matrix.Refuse("needs its 'data' as a list of numbers in brackets");
  std::vector<double> numbers;
  for (const YAML::Node& item : list) numbers.push_back(Entry{matrix.key, item}.Number());
  if (bare) return numbers;

  const Mapping fields(matrix);
  const double rows = fields.At("rows").Number();
  const double cols = fields.At("cols").Number();
  if (rows * cols != static_cast<double>(numbers.size())) {
    matrix.Refuse(fmt::format("is {} by {}, but has {} numbers", rows, cols, numbers.size()));
  }
  return numbers;
}

CameraModel PinholeOf(const Mapping& file) {
  CameraModel camera{.width = file.At("image_width").Count(kMaxSidePx),
                     .height = file.At("image_height").Count(kMaxSidePx)};
  const Entry& matrix = file.At("camera_matrix");
  const std::vector<double> k = NumbersOf(matrix);
  if (k.size() != 9) matrix.Refuse(fmt::format("needs 9 numbers, not {}", k.size()));
  if (k[0] <= 0 || k[4] <= 0 || k[1] != 0 || k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1) {
    matrix.Refuse("must be [fx, 0, cx, 0, fy, cy, 0, 0, 1], with fx and fy above zero");
  }
  if (k[2] < 0 || k[2] > camera.width || k[5] < 0 || k[5] > camera.height) {
    matrix.Refuse(fmt::format("has its centre at ({}, {}), outside an image of {}x{}", k[2], k[5],
                              camera.width, camera.height));
  }
  camera.fx = k[0];
  camera.cx = k[2];
  camera.fy = k[4];
  camera.cy = k[5];
  return camera;
}

Distortion DistortionOf(const Mapping& file) {
  const std::string cure = "calibrate again with plumb_bob, the model of five coefficients";
  if (const Entry* model = file.Find("distortion_model")) {
    // The rational model is plumb_bob if its further terms are zero, as some drivers leave them.
    const std::string& name = model->value.Scalar();
    if (name != "plumb_bob" && name != "rational_polynomial") {
      model->Refuse(fmt::format("is '{:.40}', which is not supported; {}", name, cure));
    }
  }
  if (const Entry* fisheye = file.Find("fisheye_model"); fisheye && fisheye->Number() != 0) {
    fisheye->Refuse("is not supported; " + cure);
  }
  const Entry& coefficients = file.At("distortion_coefficients");
  const std::vector<double> numbers = NumbersOf(coefficients);
  if (numbers.size() < 4) {
    coefficients.Refuse(fmt::format("needs k1, k2, p1, p2 and k3, not {} numbers", numbers.size()));
  }
  Distortion distortion{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i < distortion.size()) {
      distortion[i] = numbers[i];
    } else if (numbers[i] != 0) {
      coefficients.Refuse("has terms after k3, which are not supported; " + cure);
    }
  }
  return distortion;
}

Eigen::Isometry3d PoseOf(const Mapping& pose) {
  constexpr double kRounding = 0.02;  // Enough for a quaternion typed to two places.
  pose.AllowOnly({"axes", "position", "quaternion"});
  if (const Entry& axes = pose.At("axes"); axes.value.Scalar() != kAxes) {
    axes.Refuse(fmt::format("must be '{}', those of the camera's optical frame", kAxes));
  }
  const Mapping p(pose.At("position"));
  const Mapping q(pose.At("quaternion"));
  p.AllowOnly({"x", "y", "z"});
  q.AllowOnly({"w", "x", "y", "z"});
  const Eigen::Quaterniond R_WC(q.At("w").Number(), q.At("x").Number(), q.At("y").Number(),
                                q.At("z").Number());
  if (std::abs(R_WC.norm() - 1) > kRounding) {
    pose.At("quaternion").Refuse(fmt::format("must be of length 1, not {:.3g}", R_WC.norm()));
  }
  return Eigen::Translation3d(p.At("x").Number(), p.At("y").Number(), p.At("z").Number()) *
         R_WC.normalized();
}

void RequireOwnFormat(const Mapping& file) {
  const Entry& format = file.At("format");
  if (format.Number() > kCalibrationFormat) {
    format.Refuse(fmt::format("is {}, newer than the {} that this Tandem reads; update Tandem",
                              format.Number(), kCalibrationFormat));
  }
  if (format.Number() != kCalibrationFormat)
    format.Refuse(fmt::format("must be {}", kCalibrationFormat));
  // A misspelt pose must not pass for none. ROS's spare keys stay, for a file extended by hand.
  file.AllowOnly({"format", "image_width", "image_height", "camera_matrix", "distortion_model",
                  "distortion_coefficients", "pose_in_world", "pose_on_arm", "error", "camera_name",
                  "rectification_matrix", "projection_matrix"});
}

Calibration CalibrationOf(const YAML::Node& root) {
  if (!root.IsMap()) FailAt(root, "not a calibration: expected keys such as 'camera_matrix'");
  const Mapping file({root, root});
  const Entry* on_arm = file.Find("pose_on_arm");
  const Entry* pose = file.Find("pose_in_world");
  if (on_arm != nullptr && pose != nullptr) on_arm->Refuse("cannot stand beside 'pose_in_world'");
  if (on_arm != nullptr) pose = on_arm;
  const bool is_own = pose != nullptr || file.Find("format") != nullptr;
  if (is_own) RequireOwnFormat(file);

  Calibration calibration{PinholeOf(file), DistortionOf(file), pose != nullptr, std::nullopt,
                          on_arm != nullptr};
  if (pose != nullptr) calibration.camera.X_WC = PoseOf(Mapping(*pose));
  if (const Entry* error = file.Find("error"); error && is_own) {
    calibration.error = error->Number();
    if (*calibration.error < 0) error->Refuse("cannot be negative");
  }
  return calibration;
}

std::string TextOf(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(kMaxBytes + 1, '\0');
  if (!file || file.read(text.data(), std::ssize(text)).bad()) {
    throw std::runtime_error(fmt::format("{}: cannot read it: {}", path.string(),
                                         std::generic_category().message(errno)));
  }
  text.resize(file.gcount());
  if (text.size() > kMaxBytes) {
    throw std::runtime_error(path.string() + ": over 1 MiB, which is too large for a calibration");
  }
  // YAML takes a lone CR for the end of a line, and yaml-cpp does not.
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace

Calibration ReadCalibration(const std::filesystem::path& path) {
  try {
    // yaml-cpp passes over OpenCV's `%YAML:1.0` as a directive that it does not know.
    return CalibrationOf(YAML::Load(TextOf(path)));
  } catch (const YAML::ParserException& error) {
    throw std::runtime_error(fmt::format(
        "{}:{}: this is not valid YAML: {}; indent with spaces, and close every bracket",
        path.string(), error.mark.line + 1, error.msg));
  } catch (const YAML::Exception& error) {
    throw std::runtime_error(
        fmt::format("{}:{}: {}", path.string(), std::max(1, error.mark.line + 1), error.msg));
  }
}

std::string ToYaml(const Calibration& calibration) {
  const CameraModel& camera = calibration.camera;
  std::string text = fmt::format(
      "# A camera's calibration for Tandem. Pixel centres are at integers.\n"
      "format: {}\n"
      "image_width: {}\n"
      "image_height: {}\n"
      "camera_matrix:\n"
      "  rows: 3\n"
      "  cols: 3\n"
      "  data: [{:.10g}, 0, {:.10g}, 0, {:.10g}, {:.10g}, 0, 0, 1]\n"
      "distortion_model: plumb_bob\n"
      "distortion_coefficients:  # k1, k2, p1, p2, k3\n"
      "  rows: 1\n"
      "  cols: 5\n"
      "  data: [{:.10g}]\n",
      kCalibrationFormat, camera.width, camera.height, camera.fx, camera.cx, camera.fy, camera.cy,
      fmt::join(calibration.distortion, ", "));
  if (calibration.has_pose) {
    const Eigen::Vector3d p = camera.X_WC.translation();
    const Eigen::Quaterniond q(camera.X_WC.linear());
    text += fmt::format(
        "{}\n"
        "  axes: {}\n"
        "  position: {{x: {:.10g}, y: {:.10g}, z: {:.10g}}}\n"
        "  quaternion: {{w: {:.10g}, x: {:.10g}, y: {:.10g}, z: {:.10g}}}\n",
        calibration.is_on_arm
            ? "pose_on_arm:  # Of the camera, in metres from the link that it rides on."
            : "pose_in_world:  # Of the camera. The world is in metres, with z up.",
        kAxes, p.x(), p.y(), p.z(), q.w(), q.x(), q.y(), q.z());
  }
  if (calibration.error) {
    text += fmt::format("error: {:.6f}  # Metres, on points not used for the fit.\n",
                        *calibration.error);
  }
  return text;
}

}  // namespace tandem::vision
