#pragma once

#include <memory>

#include "agents/platform/hub_link.h"
#include "agents/robot/cell/cell.h"
#include "agents/robot/devices/camera_link.h"
#include "vision/lens.h"

namespace tandem::robot {

/// A real camera as the hub sees it. A real frame cannot be drawn again, so observers are sent a
/// copy, whenever the picture has changed.
class CameraStation final : public Participant, private Probe, private vision::Camera {
 public:
  /// `outbox` must outlive it. Frames from `raw` are corrected by the description's calibration.
  /// @throws std::runtime_error if a first frame does not come, or is not of the calibration's
  /// size.
  CameraStation(Outbox& outbox, const robot::Camera& description,
                std::unique_ptr<vision::Camera> raw);

  void TakeTurn(Time now, std::vector<Parcel> mail) override;
  [[nodiscard]] wire::Yield Status() const override { return {}; }
  [[nodiscard]] Probe* probe() override { return this; }

 private:
  vision::Frame Capture() override;
  void Obey(const observed::Order& order) override;
  void Flush() override;

  Publisher& publisher_;
  std::string name_;
  std::unique_ptr<vision::Camera> raw_;
  vision::Rectifier rectify_;
  CameraService service_;
  Time now_{};
  Time taken_at_{};
  cv::Mat3b unshown_;
  cv::Mat3b shown_thumbnail_;
};

}  // namespace tandem::robot
