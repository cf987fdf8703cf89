#include "scenarios/launcher/reader/camera_reader.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/reader/geometry_reader.h"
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
    model.width = resolution->Items()[0].Integer();
    model.height = resolution->Items()[1].Integer();
  }
  double vertical_field = 45 * kDegree;
  section.Read("field_of_view", vertical_field);
  model.fx = model.fy = model.height / 2.0 / std::tan(vertical_field / 2);
  model.cx = (model.width - 1) / 2.0;
  model.cy = (model.height - 1) / 2.0;
  if (section.Optional("arm")) {
    double yaw = 0;
    section.Read("yaw", yaw);
    model.X_WC = Eigen::Translation3d(ReadNumbers(section.Required("at"))) *
                 Eigen::AngleAxisd(yaw, Eigen::Vector3d::UnitZ());
    return model;
  }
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
  std::ranges::transform(setting.OneOrMany(), distortion.begin(),
                         [](const Setting& term) { return term.Number(); });
  return distortion;
}

void AddFlaws(const Setting& setting, robot::CameraFlaw& camera) {
  const Section section(setting);
  Eigen::Isometry3d& X_WC = camera.model.X_WC;
  if (const auto shift = section.Optional("shift")) {
    X_WC.translation() += ReadNumbers(*shift);
  }
  if (const auto turn = section.Optional("turn")) {
    X_WC.linear() = ReadTurn(*turn) * X_WC.linear();
  }
  vision::Flaws& image = camera.image;
  if (const auto terms = section.Optional("distortion")) image.distortion = ReadDistortion(*terms);
  section.Read("noise", image.noise);
  if (const auto depth = section.Optional("depth")) image.has_depth = depth->Truth();
  section.Read("depth_holes", image.depth_holes);
}

// So that it is planned round, and drawn. It is all behind the lens, and so hides nothing.
void AddHousing(const Eigen::Isometry3d& X_LC, const Eigen::Vector3d& p_LM, arms::Link& link) {
  constexpr double kRadius = 0.022;
  const Eigen::Vector3d grey(0.2, 0.21, 0.24);
  const Eigen::Isometry3d X_LH = X_LC * Eigen::Translation3d(0, 0, -kRadius - 0.002);
  link.capsules.push_back({X_LH.translation(), X_LH.translation(), kRadius});
  link.visuals.push_back({arms::Visual::Box{{0.03, 0.03, 0.025}}, X_LH, grey});
  const Eigen::Vector3d stalk = X_LH.translation() - p_LM;
  if (stalk.norm() < kRadius) return;
  const Eigen::Vector3d along = stalk.normalized();
  Eigen::Isometry3d X_LS(Eigen::Translation3d(p_LM + stalk / 2));
  X_LS.linear() << along.unitOrthogonal(), along.cross(along.unitOrthogonal()), along;
  link.visuals.push_back({arms::Visual::Cylinder{0.006, stalk.norm()}, X_LS, grey});
}

}  // namespace

void MountCamera(const Section& section, robot::Camera& camera, arms::ArmModel& model) {
  robot::Mount& mount = camera.mount.value();
  mount = {mount.arm, model.dof(), model.X_LF};
  if (const auto link = section.Optional("link")) {
    const std::string name = link->OneOf(NamesOf(model.links), "link that moves");
    mount = {mount.arm, static_cast<int>(FindNamed(model.links, name) - model.links.data())};
  }
  AddHousing(mount.X_LM * camera.model.X_WC, mount.X_LM.translation(), model.links[mount.link]);
}

robot::Camera ReadCamera(const std::string& name, const Section& section,
                         const std::vector<std::string>& arms) {
  const std::optional<vision::Calibration> calibration = ReadCalibrationOf(section);
  if (calibration && calibration->has_pose &&
      calibration->is_on_arm != section.Optional("arm").has_value()) {
    section.Required("calibration")
        .Fail(calibration->is_on_arm ? "this is the calibration of a camera on an arm"
                                     : "this is the calibration of a fixed camera",
              "make one for this camera, with `tandem calibrate`");
  }
  robot::CameraFlaw truth = ReadDesign(section, calibration);

  robot::Camera camera{name, truth.model};
  if (calibration) {
    camera.model = calibration->camera;
    camera.distortion = calibration->distortion;
    camera.is_calibrated = calibration->has_pose;
    if (!calibration->has_pose) camera.model.X_WC = truth.model.X_WC;
  }
  if (const auto source = section.Optional("source")) camera.source = ReadSource(*source);
  if (const auto arm = section.Optional("arm")) {
    camera.mount = {arm->OneOf(arms, "arm")};
  } else if (const auto link = section.Optional("link")) {
    link->Fail("this camera rides on no arm", "name the arm too, with the key 'arm'");
  }
  const auto flaws = section.Optional("flaws");
  if (flaws && !camera.source.empty()) {
    flaws->Fail("flaws are never added to a real camera", "give them to `tandem emulate` instead");
  }
  if (flaws) AddFlaws(*flaws, truth);
  if (flaws || calibration) camera.flaw = truth;
  return camera;
}

}  // namespace tandem::launcher
