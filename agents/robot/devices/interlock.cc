#include "agents/robot/devices/interlock.h"

#include <algorithm>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/platform/call_client.h"
#include "agents/robot/cell/layout.h"

namespace tandem::robot {
namespace {

using namespace std::chrono_literals;

constexpr Duration kRetryPeriod = 500ms;
// Longer than braking from top speed takes, and shorter than the launcher waits after Ctrl-C.
constexpr auto kLongestBraking = 800ms;

}  // namespace

Interlock::Interlock(const WorldSetup& setup, std::deque<ArmService>& arms, Outbox& outbox)
    : arms_(arms), outbox_(outbox), steps_(setup.steps) {
  std::vector<std::string> real_names;
  for (const Drive& drive : setup.drives) {
    ArmService& arm = *std::ranges::find(arms, drive.arm, &ArmService::name);
    arm.set_on_fault([this, &arm, is_emulated = drive.emulated](const arms::Fault& fault) {
      NoteFault(arm, fault, is_emulated);
    });
    if (drive.emulated) continue;
    real_arms_.push_back(&arm);
    real_agents_.push_back(FindNamed(setup.cell.arms, drive.arm)->agent);
    real_names.push_back(fmt::format("{} at {}", drive.arm, drive.franka.address));
  }
  if (steps_) std::ranges::for_each(arms_, &ArmService::RequireSteps);
  if (!setup.confirmed) Hold(fmt::format("Real arms will move: {}.", fmt::join(real_names, ", ")));
}

void Interlock::NoteFault(ArmService& arm, const arms::Fault& fault, bool is_emulated) {
  if (fault.error == "driver_fault") {
    std::ranges::for_each(arms_, &ArmService::Lock);
    breakdown_ = fmt::format("the driver of {} crashed: {}", arm.name(), fault.advice);
  } else if (is_emulated) {
    arm.Lock();
    retries_.emplace(now_ + kRetryPeriod, &arm);
  } else {
    Hold(fmt::format("{} has the fault {}.", arm.name(), fault.error));
  }
}

void Interlock::Hold(const std::string& reason) {
  if (real_arms_.empty()) return;
  std::ranges::for_each(arms_, &ArmService::Lock);
  if (std::ranges::count(reasons_, reason) == 0) reasons_.push_back(reason);
}

void Interlock::Receive(const wire::Envelope& envelope) {
  if (envelope.membership().kind() == wire::Membership::AGENT_LEAVES &&
      std::ranges::count(real_agents_, envelope.from()) > 0) {
    Hold(fmt::format("The agent {} has left.", envelope.from()));
  }
}

void Interlock::AskOperator(const wire::AttendantRequest& request, const wire::Envelope& call) {
  Hold(request.job() == wire::AttendantRequest::EMPTY_BIN
           ? fmt::format("Empty the bin {}.", request.place())
           : fmt::format("Clear {} of what the arms cannot pick up.", request.place()));
  operator_calls_.push_back(call);
}

void Interlock::Heed(const observed::Order& order) {
  if (order.word() == observed::Order::BRAKE) Hold("The run was paused.");
  if (order.edit().has_reload()) Hold("Plans were reloaded.");
  if (order.word() == observed::Order::GO_AHEAD) Confirm();
}

void Interlock::NoteSilence(Duration silence) {
  if (silence >= kLongestSilence && reasons_.empty() && IsAnyRealArmMoving()) {
    Hold("The arms were stopped, because the hub went silent.");
  }
}

void Interlock::Confirm() {
  if (!std::exchange(reasons_, {}).empty()) {
    std::ranges::for_each(arms_, &ArmService::Unlock);
    for (const wire::Envelope& call : std::exchange(operator_calls_, {})) Reply(outbox_, call, "");
  } else if (const auto next = std::ranges::find_if(
                 arms_, [](const ArmService& arm) { return arm.DescribeStep().has_value(); });
             next != arms_.end()) {
    next->AllowStep();
  }
  Poll(now_);
}

void Interlock::Poll(Time now) {
  now_ = now;
  while (!retries_.empty() && retries_.begin()->first <= now) {
    ArmService* arm = retries_.extract(retries_.begin()).mapped();
    if (reasons_.empty()) arm->Unlock();
  }
  for (ArmService& arm : arms_) arm.Poll();
}

void Interlock::Shut() {
  Hold("The run has ended.");
  const auto deadline = std::chrono::steady_clock::now() + kLongestBraking;
  while (IsAnyRealArmMoving() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(5ms);
  }
}

// Nobody is asked to reach in, and no clock is stopped, while a real arm is still moving.
std::string Interlock::Question() const {
  if ((reasons_.empty() && !steps_) || IsAnyRealArmMoving()) return "";
  if (!reasons_.empty()) {
    if (operator_calls_.empty() && std::ranges::none_of(arms_, &ArmService::wants_unlocking))
      return "";
    return fmt::format("{} Is everyone clear of the cell?", fmt::join(reasons_, " "));
  }
  for (const ArmService& arm : arms_) {
    if (const auto step = arm.DescribeStep()) return *step;
  }
  return "";
}

bool Interlock::IsAnyRealArmMoving() const {
  return std::ranges::any_of(real_arms_,
                             [](const ArmService* arm) { return arm->driver().State().moving; });
}

}  // namespace tandem::robot
