#include "sim/emulator/robot.h"

#include <algorithm>

#include "sim/emulator/hand.h"
#include "sim/emulator/pump.h"

namespace tandem::emulator {
namespace {

using namespace std::chrono_literals;
using Kind = Injection::Kind;

// On the wall clock, so that a fast world does not flood a client and a still one does not starve
// it.
constexpr Duration kSteppingPeriod = 1ms;
constexpr Duration kStandingPeriod = 5ms;
constexpr Duration kStartingPeriod = 150us;
constexpr Duration kRepeatPeriod = 100ms;

constexpr std::uint16_t kOtherVersion = 6;  // That of the first FR3.

std::unique_ptr<Tool> MakeTool(sim::SimulatedArm& arm) {
  if (arm.kinematics().tool().kind == arms::Tool::Kind::kSuction)
    return std::make_unique<Pump>(arm);
  if (arm.hand() != nullptr) return std::make_unique<Hand>(*arm.hand());
  return nullptr;
}

bool HasPassed(Duration period, WallClock::time_point since) {
  return WallClock::now() - since >= period;
}

}  // namespace

Robot::Robot(sim::World& world, const Station& station, Pace pace)
    : world_(world),
      number_(station.arm),
      arm_(world.arms()[station.arm]),
      pace_(pace),
      box_(arm_.kinematics(), arm_.state().q_commanded),
      sensors_(world, station.arm),
      observed_at_(world.time() - sim::kStep),
      arm_port_(station.address, kArmDialect),
      tool_(MakeTool(arm_)) {
  if (tool_) tool_port_.emplace(station.address, tool_->dialect());
}

void Robot::Observe() {
  const Time now = world_.time();
  if (now == observed_at_) return;
  box_.Sense(sensors_.Read(box_.target().q, box_.settings().stiffness),
             ToSeconds(now - std::exchange(observed_at_, now)));
  if (tool_) tool_->Update(now);
  ApplyInjections();
}

void Robot::Watch(Poller& poller) const {
  arm_port_.Watch(poller);
  poller.Watch(arm_port_.datagrams());
  if (tool_) tool_port_->Watch(poller);
}

void Robot::Serve(const Poller& poller) {
  for (const Request& request : arm_port_.TakeRequests(poller)) box_.Handle(request);
  if (const auto datagram = arm_port_.TakeDatagram(poller, box_.commander())) {
    if (const std::optional<ArmCommand> command = DecodeCommand(*datagram)) box_.Receive(*command);
  }
  if (tool_) {
    for (const Request& request : tool_port_->TakeRequests(poller)) {
      tool_->Handle(request, world_.time());
    }
    SendToolState(kStandingPeriod);
  }
  SendReplies();
  KeepAlive();
}

void Robot::Tick() {
  const bool in_motion = box_.is_starting() || box_.is_following();
  box_.Tick();
  SendReplies();
  // A client that is late misses states too, and sees the gap in their counter.
  if (box_.is_delaying()) return;
  if (pace_ == Pace::kFreeRunning || in_motion || HasPassed(kSteppingPeriod, arm_state_sent_)) {
    SendArmState();
  }
  if (tool_) SendToolState(kSteppingPeriod);
}

void Robot::Actuate() {
  if (box_.target().q != arm_.state().q_commanded) arm_.Servo(box_.target().q);
}

void Robot::GiveUpOnClient() { box_.Trip(Errors().set(kCommunication)); }

void Robot::SendReplies() {
  for (const Reply& reply : box_.TakeReplies()) arm_port_.Send(reply);
  if (tool_) {
    for (const Reply& reply : tool_->TakeReplies()) tool_port_->Send(reply);
  }
  if (const auto client = box_.commander(); client && !arm_port_.Has(*client)) GiveUpOnClient();
}

// libfranka gives up after a second without a state.
void Robot::KeepAlive() {
  if (!HasPassed(serving_period(), arm_state_sent_)) return;
  // In a motion, a higher counter would have the client move on. It waits through a repeated one.
  if (box_.is_following()) return SendArmState();
  // A client reads two states or more before it first answers, and nothing shows how many. If they
  // piled up while it was held up, it would take them for a leap in time. So they go one by one.
  if (box_.is_starting() && arm_port_.HasDatagramInFlight(*box_.commander())) return;
  box_.RaiseCounter();
  SendArmState();
}

Duration Robot::serving_period() const {
  if (box_.is_following() || pace_ == Pace::kFreeRunning) return kRepeatPeriod;
  return box_.is_starting() ? kStartingPeriod : kStandingPeriod;
}

void Robot::SendArmState() {
  arm_state_sent_ = WallClock::now();
  if (!arm_port_.has_clients()) return;
  const std::string state = Encode(box_.State());
  if (const std::optional<int> client = box_.commander()) {
    arm_port_.SendState(*client, state);
  } else {
    arm_port_.SendStateToAll(state);
  }
}

void Robot::SendToolState(Duration period) {
  if (!tool_port_->has_clients() || !HasPassed(period, tool_state_sent_)) return;
  tool_state_sent_ = WallClock::now();
  tool_counter_ = std::max(tool_counter_ + 1, static_cast<std::uint32_t>(world_.time() / kCycle));
  tool_port_->SendStateToAll(tool_->State(tool_counter_));
}

void Robot::Inject(const Injection& injection) {
  planned_.push_back(injection);
  ApplyInjections();
}

void Robot::ApplyInjections() {
  const Time now = world_.time();
  const auto is_due = [now](const Injection& injection) { return injection.at <= now; };
  for (const Injection& injection : planned_) {
    if (!is_due(injection)) continue;
    if (injection.kind == Kind::kLatePackets) {
      box_.DelayCommands(injection.lasts / kCycle);
    } else if (injection.kind == Kind::kReflex) {
      box_.Trip(Errors().set(kCartesianReflex));
    } else {
      Time& until = suffers_until_[injection.kind];
      until = std::max(until, After(now, injection.lasts));
    }
  }
  std::erase_if(planned_, is_due);
  std::erase_if(suffers_until_, [now](const auto& entry) { return entry.second <= now; });

  box_.SetUserStop(suffers_until_.contains(Kind::kUserStop));
  box_.SetBrakes(suffers_until_.contains(Kind::kBrakesClosed));
  arm_port_.SetVersion(suffers_until_.contains(Kind::kWrongVersion) ? kOtherVersion
                                                                    : kArmDialect.version);
  arm_port_.SetUnplugged(suffers_until_.contains(Kind::kLinkLost));
  if (tool_) tool_port_->SetUnplugged(suffers_until_.contains(Kind::kLinkLost));
  SendReplies();
}

Time Robot::next_event() const {
  Time next = kNever;
  for (const Injection& injection : planned_) next = std::min(next, injection.at);
  for (const auto& [kind, until] : suffers_until_) next = std::min(next, until);
  return next;
}

}  // namespace tandem::emulator
