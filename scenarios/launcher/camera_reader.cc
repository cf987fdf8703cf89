#include "scenarios/launcher/camera_reader.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "scenarios/launcher/cell_reader.h"
#include "vision/calibration_file.h"

namespace tandem::launcher {
namespace {

std::optional<vision::Calibration> ReadCalibrationOf(const Section& camera) {
  const auto file = camera.Optional("calibration");
  if (!file) return std::nullopt;
  const std::filesystem::path path = file->Path();
  try {
    return vision::ReadCalibration(path);
  } catch (const std::runtime_error& error) {
    file->Fail(error.what(), "give a calibration in the YAML of ROS, OpenCV or `tandem calibrate`");
  }
}

// A device's number and a URL stand as they are, and a file is found from the scenario's folder.
std::string ReadSource(const Setting& setting) {
  std::string text = setting.Text();
  if (text.empty()) setting.Fail("the source is empty", "give a device, a URL, a file or a folder");
  const bool is_number = text.find_first_not_of("0123456789") == std::string::npos;
  if (is_number || text.find("://") != std::string::npos) return text;
  return setting.Path();
}

// The camera that `at`, `yaw`, `field_of_view` and `resolution` describe.
vision::CameraModel ReadPinhole(const Section& section, int width, int height) {
  constexpr double kDegree = std::numbers::pi / 180;
  vision::CameraModel model{.width = width, .height = height};
  if (const auto resolution = section.Optional("resolution")) {
    model.width = resolution->Items(2, 2)[0].Integer(32, 4096);
    model.height = resolution->Items(2, 2)[1].Integer(32, 4096);
  }
  const auto field = section.Optional("field_of_view");
  const double vertical_field = field ? field->Angle(5 * kDegree, 150 * kDegree) : 45 * kDegree;
  model.fx = model.fy = model.height / 2.0 / std::tan(vertical_field / 2);
  model.cx = (model.width - 1) / 2.0;
  model.cy = (model.height - 1) / 2.0;
  // It looks straight down. At a yaw of zero, up in the picture is along y.
  model.X_WC = Eigen::Translation3d(ReadPoint(section.Required("at"))) * ReadYaw(section);
  model.X_WC.linear() *= Eigen::Vector3d(1, -1, -1).asDiagonal();
  return model;
}

// The camera as it is meant to be, before any flaw.
robot::CameraFlaw ReadDesign(const Section& section,
                             const std::optional<vision::Calibration>& calibration) {
  if (!calibration) return {ReadPinhole(section, 640, 480)};
  const vision::CameraModel& calibrated = calibration->camera;
  if (calibration->has_pose && !section.Optional("at")) {
    for (const char* key : {"yaw", "field_of_view", "resolution"}) {
      if (const auto unused = section.Optional(key)) {
        unused->Fail(fmt::format("without 'at', {} comes from the calibration", key),
                     "take this key out, or give 'at' too");
      }
    }
    return {calibrated, {.distortion = calibration->distortion}};
  }
  const vision::CameraModel model = ReadPinhole(section, calibrated.width, calibrated.height);
  if (model.width != calibrated.width || model.height != calibrated.height) {
    section.Required("resolution")
        .Fail(fmt::format("the camera was calibrated at {}x{}, not {}x{}", calibrated.width,
                          calibrated.height, model.width, model.height),
              "a calibration holds for one size of image: use that size, or calibrate again");
  }
  return {model};
}

vision::Distortion ReadDistortion(const Setting& setting) {
  vision::Distortion distortion{};
  const std::vector<Setting> terms =
      setting.IsScalar() ? std::vector{setting} : setting.Items(1, distortion.size());
  std::ranges::transform(terms, distortion.begin(),
                         [](const Setting& term) { return term.Number(-1, 1); });
  return distortion;
}

void AddFlaws(const Setting& setting, robot::CameraFlaw& camera) {
  constexpr double kFurthestShift = 0.5;
  const Section section(setting, {"shift", "turn", "distortion", "noise", "depth", "depth_holes"});
  Eigen::Isometry3d& X_WC = camera.model.X_WC;
  if (const auto shift = section.Optional("shift")) {
    X_WC.translation() += ReadShift(*shift, kFurthestShift);
  }
  if (const auto turn = section.Optional("turn")) {
    X_WC.linear() = ReadTurn(*turn, std::numbers::pi / 6) * X_WC.linear();
  }
  vision::Flaws& image = camera.image;
  if (const auto terms = section.Optional("distortion")) image.distortion = ReadDistortion(*terms);
  if (const auto noise = section.Optional("noise")) image.noise = noise->Number(0, 50);
  if (const auto depth = section.Optional("depth")) {
    image.has_depth = depth->OneOf({"true", "false"}, "truth value") == "true";
  }
  if (const auto holes = section.Optional("depth_holes")) image.depth_holes = holes->Number(0, 1);
}

}  // namespace

robot::Camera ReadCamera(const std::string& name, const Setting& setting) {
  const Section section(
      setting, {"at", "yaw", "field_of_view", "resolution", "calibration", "source", "flaws"});
  const std::optional<vision::Calibration> calibration = ReadCalibrationOf(section);
  robot::CameraFlaw truth = ReadDesign(section, calibration);

  robot::Camera camera{name, truth.model};
  if (calibration) {
    camera.model = calibration->camera;
    camera.distortion = calibration->distortion;
    camera.is_calibrated = calibration->has_pose;
    if (!calibration->has_pose) camera.model.X_WC = truth.model.X_WC;
  }
  if (const auto source = section.Optional("source")) camera.source = ReadSource(*source);
  const auto flaws = section.Optional("flaws");
  if (flaws && !camera.source.empty()) {
    flaws->Fail("flaws are never added to a real camera", "give them to `tandem emulate` instead");
  }
  if (flaws) AddFlaws(*flaws, truth);
  if (flaws || calibration) camera.flaw = truth;
  return camera;
}

}  // namespace tandem::launcher
