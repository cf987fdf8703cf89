#include "sim/camera_post.h"

#include "agents/robot/devices/addresses.h"

namespace tandem::sim {

CameraPost::CameraPost(const std::string& name, SimulatedCamera& camera, Outbox& outbox)
    : name_(name), camera_(camera), outbox_(outbox), service_(name, camera, *this) {}

void CameraPost::Afflict(robot::FaultKind::Id kind, Duration lasts, Duration delay) {
  using enum robot::FaultKind::Id;
  if (kind == kNoisyFrame) noise_.to_come = lasts;
  if (kind == kBlankFrame) blankness_.to_come = lasts;
  if (kind != kLateFrame) return;
  lateness_.to_come = lasts;
  delay_ = delay;
}

bool CameraPost::Spell::HoldsAt(Time now) {
  until = std::max(until, now + std::exchange(to_come, {}));
  return now < until;
}

void CameraPost::Receive(Time now, const wire::Envelope& envelope) {
  if (envelope.to() != robot::CameraAddress(name_)) return;
  now_ = now;
  camera_.set_spoilage({noise_.HoldsAt(now), blankness_.HoldsAt(now)});
  if (lateness_.HoldsAt(now)) late_.Slow(lateness_.until, delay_);
  service_.Receive(envelope);
}

void CameraPost::Post(const std::string& from, const std::string& to, Parcel parcel) {
  parcel.envelope.set_from(from);
  parcel.envelope.set_to(to);
  late_.Push(now_, std::move(parcel));
  Poll(now_);
}

void CameraPost::Poll(Time now) {
  for (Parcel& parcel : late_.Take(now)) {
    const std::string from = parcel.envelope.from();
    const std::string to = parcel.envelope.to();
    outbox_.Post(from, to, std::move(parcel));
  }
}

}  // namespace tandem::sim
