#include "agents/robot/devices/camera_link.h"

#include <lz4.h>

#include "agents/platform/codec.h"
#include "agents/robot/devices/addresses.h"

namespace tandem::robot {
namespace {

constexpr int kPoseSize = 16;

// A frame crosses two sockets, which costs several times what packing it does.
Blob ToBlob(const cv::Mat& image, bool plain) {
  if (image.empty()) return {};
  const cv::Mat whole = image.isContinuous() ? image : image.clone();
  const auto size = static_cast<int>(whole.total() * whole.elemSize());
  if (plain) return {std::make_shared<cv::Mat>(whole), std::as_bytes(std::span(whole.data, size))};
  const int room = LZ4_compressBound(size);
  const auto owner = std::make_shared<cv::Mat1b>(1, room);
  const int packed = LZ4_compress_default(whole.ptr<char>(), owner->ptr<char>(), size, room);
  return {owner, std::as_bytes(std::span(owner->data, packed))};
}

template <class Pixel>
cv::Mat_<Pixel> ToImage(const Blob& blob, const wire::CameraReply& head) {
  if (blob.bytes.empty()) return {};
  cv::Mat_<Pixel> image(static_cast<int>(head.height()), static_cast<int>(head.width()));
  const auto size = static_cast<int>(image.total() * sizeof(Pixel));
  const auto* bytes = reinterpret_cast<const char*>(blob.bytes.data());
  int given = static_cast<int>(blob.bytes.size());
  if (head.plain()) {
    std::copy_n(bytes, std::min(size, given), image.template ptr<char>());
  } else {
    given = LZ4_decompress_safe(bytes, image.template ptr<char>(), given, size);
  }
  if (given != size)
    throw std::runtime_error("a camera sent an image of another size than it stated");
  return image;
}

}  // namespace

wire::CameraReply HeadOf(const vision::CameraModel& model, bool plain) {
  wire::CameraReply head;
  head.set_width(model.width);
  head.set_height(model.height);
  head.set_fx(model.fx);
  head.set_fy(model.fy);
  head.set_cx(model.cx);
  head.set_cy(model.cy);
  head.mutable_pose()->Add(model.X_WC.data(), model.X_WC.data() + kPoseSize);
  head.set_plain(plain);
  return head;
}

std::vector<Blob> ImagesOf(const vision::Frame& frame, bool plain) {
  return {ToBlob(frame.colour, plain), ToBlob(frame.depth, plain), ToBlob(frame.labels, plain)};
}

CameraService::CameraService(const std::string& name, vision::Camera& camera, Outbox& outbox)
    : address_(CameraAddress(name)), camera_(camera), outbox_(outbox) {
  outbox_.Post(address_, "", Encode(wire::Membership::SERVICE_JOINS));
}

void CameraService::Receive(const wire::Envelope& envelope) {
  if (envelope.to() != address_ || !envelope.has_call()) return;
  wire::CameraRequest request;
  if (!request.ParseFromString(envelope.call().payload())) request.Clear();
  vision::Frame frame = camera_.Capture();
  if (!request.labels()) frame.labels.release();
  Reply(outbox_, envelope, HeadOf(frame.camera, request.plain()).SerializeAsString(),
        ImagesOf(frame, request.plain()));
}

Task<vision::Frame> Capture(CallClient& calls, std::string camera) {
  const wire::CameraRequest request;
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
  vision::Frame frame{model, ToImage<cv::Vec3b>(parcel.attachments[0], reply),
                      ToImage<float>(parcel.attachments[1], reply),
                      ToImage<std::uint16_t>(parcel.attachments[2], reply)};
  co_return frame;
}

}  // namespace tandem::robot
