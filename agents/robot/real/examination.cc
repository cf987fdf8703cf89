#include "agents/robot/real/examination.h"

#include <algorithm>

#include <fmt/format.h>

#include "agents/robot/drivers/check.h"
#include "vision/capture/open_camera.h"

namespace tandem::robot {
namespace {

std::vector<Finding> ExamineArm(const Arm& arm, const WorldSetup& setup) {
  const auto drive = std::ranges::find(setup.drives, arm.name, &Drive::arm);
  if (drive == setup.drives.end()) return {{"driver", true, "simulated"}};
  if (drive->own) return {{"driver", true, "your own, and not checked"}};
  if (!std::filesystem::exists(setup.driver_program)) {
    return {{"driver", false, "this Tandem has no driver for a Panda",
             "install libfranka 0.9.2, and build share/tandem/franka-driver (docs/installing.md)"}};
  }
  if (drive->emulated) return {{"driver", true, "on an emulator that the run starts"}};
  return CheckArm(setup.driver_program, drive->franka);
}

Finding ExamineCalibration(const Camera& camera, cv::Size size) {
  const vision::CameraModel& model = camera.model;
  const std::string cure = "run `tandem calibrate`, and name its file with the key 'calibration'";
  if (!camera.is_calibrated) {
    return {"calibration", false, "its lens and pose are only as the scenario describes them",
            cure};
  }
  if (size != cv::Size(model.width, model.height)) {
    return {"calibration", false,
            fmt::format("it is for {}x{} pixels, and the frames have {}x{}", model.width,
                        model.height, size.width, size.height),
            "set the camera to that size, or " + cure};
  }
  return {"calibration", true, fmt::format("for {}x{} pixels", model.width, model.height)};
}

std::vector<Finding> ExamineCamera(const Camera& camera) {
  if (camera.is_scripted()) return {{"frames", true, "from your own program, and not checked"}};
  if (camera.source.empty()) return {{"frames", true, "simulated"}};
  try {
    const cv::Size size = vision::OpenCamera(camera.source, camera.model.width, camera.model.height)
                              ->Capture()
                              .colour.size();
    return {{"frames", true, fmt::format("{}x{} from {}", size.width, size.height, camera.source)},
            ExamineCalibration(camera, size)};
  } catch (const std::runtime_error& error) {
    return {{"frames", false, error.what(), "check the cable, and the key 'source'"},
            {"calibration", false, "not checked, because there is no frame"}};
  }
}

}  // namespace

void Examine(const WorldSetup& setup,
             const std::function<void(const std::string&, const Finding&)>& tell) {
  for (const Arm& arm : setup.cell.arms) {
    for (const Finding& finding : ExamineArm(arm, setup)) tell(arm.name, finding);
  }
  for (const Camera& camera : setup.cell.cameras) {
    for (const Finding& finding : ExamineCamera(camera)) tell(camera.name, finding);
  }
}

}  // namespace tandem::robot
