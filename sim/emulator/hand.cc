#include "sim/emulator/hand.h"

#include <array>

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

enum class HandRequest : std::uint8_t { kConnect, kHoming, kGrasp, kMove, kStop };

constexpr std::array<std::size_t, 5> kHandBodyBytes = {4, 0, 40, 16, 0};
constexpr Dialect kHandDialect = {.port = 1338,
                                  .version = 3,
                                  .command_bytes = 2,
                                  .status_bytes = 2,
                                  .body_bytes = kHandBodyBytes};

constexpr double kMostGraspForce = 140;
constexpr double kWidthTolerance = 0.001;
constexpr std::uint16_t kTemperatureCelsius = 30;

}  // namespace

const Dialect& Hand::dialect() const { return kHandDialect; }

std::string Hand::State(std::uint32_t counter) const {
  // Fingers that press on each other are grasping too, as the real ones report.
  const bool presses = fingers_.held() != nullptr || fingers_.width() == 0;
  const bool is_grasped = grasping_ && presses && IsAtWantedWidth();
  return PackFields(counter, fingers_.width(), arms::hand::kOpening, is_grasped,
                    kTemperatureCelsius);
}

void Hand::Start(const Request& request, Time /*now*/) {
  const auto command = static_cast<HandRequest>(request.ticket.command);
  if (command == HandRequest::kStop) return fingers_.Stop();

  double width = 0;
  double inner = kWidthTolerance;
  double outer = kWidthTolerance;
  double speed = arms::hand::kSpeed;
  double force = 0;
  if (command == HandRequest::kGrasp) UnpackFields(request.body, width, inner, outer, speed, force);
  if (command == HandRequest::kMove) UnpackFields(request.body, width, speed);
  const bool is_sound = width >= 0 && width <= arms::hand::kOpening + kWidthTolerance &&
                        speed > 0 && force >= 0 && force <= kMostGraspForce;
  if (!is_sound) return Finish(Outcome::kFailed);

  least_width_ = width - inner;
  most_width_ = width + outer;
  grasping_ = command == HandRequest::kGrasp;
  homing_inward_ = command == HandRequest::kHoming;
  if (grasping_) return fingers_.Grasp(speed, force);
  fingers_.MoveTo(width, speed);
}

std::optional<Tool::Outcome> Hand::Continue(std::uint32_t command, Time /*now*/) {
  if (fingers_.busy()) return std::nullopt;
  switch (static_cast<HandRequest>(command)) {
    case HandRequest::kHoming:
      if (!std::exchange(homing_inward_, false)) return Outcome::kSuccess;
      fingers_.Release();
      return std::nullopt;
    case HandRequest::kStop: return Outcome::kSuccess;
    default: return IsAtWantedWidth() ? Outcome::kSuccess : Outcome::kUnsuccessful;
  }
}

bool Hand::IsAtWantedWidth() const {
  return least_width_ <= fingers_.width() && fingers_.width() <= most_width_;
}

}  // namespace tandem::emulator
