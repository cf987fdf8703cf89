#include "agents/robot/real/camera_station.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "agents/robot/cell/scene.pb.h"

namespace tandem::robot {
namespace {

// Shrinking averages a sensor's noise away, and leaves a piece a few pixels wide.
constexpr double kThumbnailScale = 1.0 / 8;
constexpr double kLeastChange = 16;  // Grey levels.
constexpr int kJpegQuality = 80;

}  // namespace

CameraStation::CameraStation(Outbox& outbox, const robot::Camera& description,
                             std::unique_ptr<vision::Camera> raw)
    : publisher_(outbox.publisher()),
      name_(description.name),
      raw_(std::move(raw)),
      rectify_(description.calibration()),
      service_(name_, *this, outbox) {
  // A camera that does not work then ends the run before anything moves.
  unshown_ = rectify_(raw_->Capture()).colour;
}

void CameraStation::TakeTurn(Time now, std::vector<Parcel> mail) {
  now_ = now;
  for (const Parcel& parcel : mail) service_.Receive(parcel.envelope);
}

vision::Frame CameraStation::Capture() {
  vision::Frame frame = rectify_(raw_->Capture());
  taken_at_ = now_;
  unshown_ = frame.colour;
  return frame;
}

void CameraStation::Obey(const observed::Order& /*order*/) {
  if (!publisher_.watched()) shown_thumbnail_.release();
}

void CameraStation::Flush() {
  const cv::Mat3b picture = std::exchange(unshown_, {});
  if (picture.empty()) return;
  cv::Mat3b thumbnail;
  cv::resize(picture, thumbnail, {}, kThumbnailScale, kThumbnailScale, cv::INTER_AREA);
  if (shown_thumbnail_.empty() ||
      cv::norm(thumbnail, shown_thumbnail_, cv::NORM_INF) >= kLeastChange) {
    shown_thumbnail_ = thumbnail;
    std::vector<std::uint8_t> jpeg;
    cv::imencode(".jpg", picture, jpeg, {cv::IMWRITE_JPEG_QUALITY, kJpegQuality});
    observed::Photograph photograph;
    photograph.set_jpeg(jpeg.data(), jpeg.size());
    publisher_.Set(name_, "", photograph);
  }
  observed::Exposure exposure;
  exposure.set_time(taken_at_.count());
  publisher_.Set(name_, "", exposure);
}

}  // namespace tandem::robot
