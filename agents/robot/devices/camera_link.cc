#include "agents/robot/devices/camera_link.h"

#include <cstring>

#include "agents/platform/codec.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

constexpr int kPoseSize = 16;

Blob ToBlob(const cv::Mat& image) {
  const auto owner = std::make_shared<cv::Mat>(image.isContinuous() ? image : image.clone());
  return {owner, std::as_bytes(std::span(owner->data, owner->total() * owner->elemSize()))};
}

template <class Pixel>
cv::Mat_<Pixel> ToImage(const Blob& blob, const vision::CameraModel& camera) {
  if (blob.bytes.empty()) return {};
  if (blob.bytes.size() != sizeof(Pixel) * camera.width * camera.height) {
    throw std::runtime_error("a camera sent an image of another size than it stated");
  }
  cv::Mat_<Pixel> image(camera.height, camera.width);
  std::memcpy(image.data, blob.bytes.data(), blob.bytes.size());
  return image;
}

}  // namespace

CameraService::CameraService(const std::string& name, vision::Camera& camera, Outbox& outbox)
    : address_(CameraAddress(name)), camera_(camera), outbox_(outbox) {
  outbox_.Post(address_, "", Encode(wire::Membership::SERVICE_JOINS));
}

void CameraService::Receive(const wire::Envelope& envelope) {
  if (envelope.to() != address_ || !envelope.has_call()) return;
  wire::CameraRequest request;
  const bool with_labels = request.ParseFromString(envelope.call().payload()) && request.labels();
  const vision::Frame frame = camera_.Capture();
  const vision::CameraModel& model = frame.camera;
  wire::CameraReply reply;
  reply.set_width(model.width);
  reply.set_height(model.height);
  reply.set_fx(model.fx);
  reply.set_fy(model.fy);
  reply.set_cx(model.cx);
  reply.set_cy(model.cy);
  reply.mutable_pose()->Add(model.X_WC.data(), model.X_WC.data() + kPoseSize);
  Reply(outbox_, envelope, reply.SerializeAsString(),
        {ToBlob(frame.colour), ToBlob(frame.depth), with_labels ? ToBlob(frame.labels) : Blob()});
}

Task<vision::Frame> Capture(CallClient& calls, std::string camera, Labels labels) {
  wire::CameraRequest request;
  request.set_labels(labels == Labels::kWith);
  const Parcel parcel = co_await calls.Call(CameraAddress(camera), request.SerializeAsString(),
                                            "a frame from " + camera);

  wire::CameraReply reply;
  if (!reply.ParseFromString(parcel.envelope.call().payload()) || reply.pose_size() != kPoseSize ||
      parcel.attachments.size() != 3) {
    throw std::runtime_error(camera + " sent a reply that is not a frame");
  }
  const vision::CameraModel model{static_cast<int>(reply.width()),
                                  static_cast<int>(reply.height()),
                                  reply.fx(),
                                  reply.fy(),
                                  reply.cx(),
                                  reply.cy(),
                                  Eigen::Isometry3d(Eigen::Matrix4d::Map(reply.pose().data()))};
  vision::Frame frame{model, ToImage<cv::Vec3b>(parcel.attachments[0], model),
                      ToImage<float>(parcel.attachments[1], model),
                      ToImage<std::uint16_t>(parcel.attachments[2], model)};
  co_return frame;
}

}  // namespace tandem::robot
