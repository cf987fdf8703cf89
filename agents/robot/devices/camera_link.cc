#include "agents/robot/devices/camera_link.h"

#include <lz4.h>

#include "agents/platform/codec.h"
#include "agents/robot/cell/devices.pb.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

constexpr int kPoseSize = 16;

// A frame crosses two sockets, which costs several times what packing it does.
Blob ToBlob(const cv::Mat& image) {
  if (image.empty()) return {};
  const cv::Mat whole = image.isContinuous() ? image : image.clone();
  const auto size = static_cast<int>(whole.total() * whole.elemSize());
  const int room = LZ4_compressBound(size);
  const auto owner = std::make_shared<cv::Mat1b>(1, room);
  const int packed = LZ4_compress_default(whole.ptr<char>(), owner->ptr<char>(), size, room);
  return {owner, std::as_bytes(std::span(owner->data, packed))};
}

template <class Pixel>
cv::Mat_<Pixel> ToImage(const Blob& blob, const vision::CameraModel& camera) {
  if (blob.bytes.empty()) return {};
  cv::Mat_<Pixel> image(camera.height, camera.width);
  const auto size = static_cast<int>(image.total() * sizeof(Pixel));
  if (LZ4_decompress_safe(reinterpret_cast<const char*>(blob.bytes.data()),
                          image.template ptr<char>(), static_cast<int>(blob.bytes.size()),
                          size) != size) {
    throw std::runtime_error("a camera sent an image of another size than it stated");
  }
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
