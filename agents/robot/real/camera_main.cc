// The process of one real camera.

#include <opencv2/core/utility.hpp>

#include "agents/robot/cell/setup.h"
#include "agents/robot/real/camera_station.h"
#include "vision/capture/open_camera.h"

int main(int argc, char** argv) {
  namespace robot = tandem::robot;
  cv::setNumThreads(0);
  return tandem::ParticipantMain({argv, argv + argc}, [](tandem::HubLink& link) {
    const robot::Camera camera = robot::UnpackCell(link.setup()).cameras.at(0);
    return std::make_unique<robot::CameraStation>(
        link, camera,
        tandem::vision::OpenCamera(camera.source, camera.model.width, camera.model.height));
  });
}
