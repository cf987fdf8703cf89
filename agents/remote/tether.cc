#include "agents/remote/tether.h"

#include <fmt/format.h>

namespace tandem::remote {

void Tether::Queue(const wire::Consignment& consignment) {
  const std::string bytes = consignment.SerializeAsString();
  std::size_t start = 0;
  do {
    wire::Carrier& carrier = kept_.emplace_back();
    carrier.set_number(acknowledged_ + kept_.size());
    carrier.set_piece(bytes.substr(start, kPieceSize));
    start += kPieceSize;
  } while (start < bytes.size());
  kept_.back().set_last(true);
}

std::vector<wire::Carrier> Tether::TakeDue(WallTime now) {
  std::vector<wire::Carrier> due;
  while (sent_ - acknowledged_ < std::min(kept_.size(), kWindow)) {
    due.push_back(kept_[sent_++ - acknowledged_]);
  }
  if (due.empty() && (now >= pulse_due_ || received_ - confirmed_ >= kWindow / 2))
    due.emplace_back();
  for (wire::Carrier& carrier : due) {
    carrier.set_acknowledged(confirmed_ = received_);
    pulse_due_ = now + kPulsePeriod;
  }
  return due;
}

Tether::Heard Tether::Hear(const wire::Carrier& carrier) {
  if (carrier.acknowledged() > acknowledged_ + kept_.size()) {
    throw std::runtime_error("it acknowledged what was never sent");
  }
  Heard heard{carrier.acknowledged() > acknowledged_};
  for (; acknowledged_ < carrier.acknowledged(); ++acknowledged_) kept_.pop_front();
  sent_ = std::max(sent_, acknowledged_);
  if (carrier.number() != received_ + 1) return heard;

  ++received_;
  gathered_ += carrier.piece();
  if (gathered_.size() > kLargestConsignment) {
    throw std::runtime_error(fmt::format("it sent over {} MiB at once", kLargestConsignment >> 20));
  }
  if (carrier.last()) {
    if (!heard.consignment.emplace().ParseFromString(std::exchange(gathered_, {}))) {
      throw std::runtime_error("it sent what cannot be read");
    }
  } else if (carrier.piece().size() != kPieceSize) {
    throw std::runtime_error("it sent a piece of the wrong size");
  }
  heard.is_progress = true;
  return heard;
}

void Tether::Rewind() {
  sent_ = acknowledged_;
  pulse_due_ = {};
}

}  // namespace tandem::remote
