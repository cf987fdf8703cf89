#include "sim/emulator/pump.h"

#include <array>

#include "sim/emulator/bytes.h"

namespace tandem::emulator {
namespace {

enum class PumpRequest : std::uint8_t { kConnect, kVacuum, kDropOff, kStop };

constexpr std::array<std::size_t, 4> kPumpBodyBytes = {4, 10, 8, 0};
constexpr Dialect kPumpDialect = {.port = 1339,
                                  .version = 1,
                                  .command_bytes = 2,
                                  .status_bytes = 2,
                                  .body_bytes = kPumpBodyBytes};

constexpr std::uint8_t kLastProfile = 3;
constexpr std::uint8_t kHealthy = 0;
constexpr int kMbarPerUnit = 10;

}  // namespace

const Dialect& Pump::dialect() const { return kPumpDialect; }

std::string Pump::State(std::uint32_t counter) const {
  const bool holding = arm_.state().holding;
  const std::int32_t power_percent = running_ ? 100 : 0;
  const std::int32_t vacuum_mbar = holding ? set_point_mbar_ : 0;
  return PackFields(counter, /*in control range*/ holding, dropped_off_, /*part present*/ holding,
                    kHealthy, power_percent, vacuum_mbar);
}

void Pump::Start(const Request& request, Time now) {
  const auto command = static_cast<PumpRequest>(request.ticket.command);
  dropped_off_ = false;
  if (command != PumpRequest::kVacuum) return SwitchOff();

  std::uint8_t set_point = 0;
  std::uint8_t profile = 0;
  std::int64_t timeout_ms = 0;
  UnpackFields(request.body, set_point, profile, timeout_ms);
  if (profile > kLastProfile || timeout_ms < 0) return Finish(Outcome::kFailed);
  running_ = true;
  set_point_mbar_ = set_point * kMbarPerUnit;
  deadline_ = After(now, FromSeconds(static_cast<double>(timeout_ms) / 1000));
}

std::optional<Tool::Outcome> Pump::Continue(std::uint32_t command, Time now) {
  const arms::ArmState& cup = arm_.state();
  if (static_cast<PumpRequest>(command) != PumpRequest::kVacuum) {
    if (cup.tool_busy) return std::nullopt;
    dropped_off_ = static_cast<PumpRequest>(command) == PumpRequest::kDropOff;
    return Outcome::kSuccess;
  }
  if (cup.holding) return Outcome::kSuccess;
  if (now >= deadline_) {
    SwitchOff();
    return Outcome::kUnsuccessful;
  }
  if (!cup.tool_busy) arm_.Grip();  // Again and again, since the cup may still be on its way down.
  return std::nullopt;
}

void Pump::SwitchOff() {
  running_ = false;
  arm_.Release();
}

}  // namespace tandem::emulator
