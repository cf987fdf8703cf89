#include "scenarios/soccer/stadium.h"

#include <algorithm>
#include <stdexcept>

#include "agents/runtime/scheduler.h"
#include "scenarios/soccer/body/udp_link.h"
#include "scenarios/soccer/pitch/drawing.h"

namespace soccer {
namespace {

using namespace std::chrono_literals;
using tandem::Literal;
using tandem::Term;

constexpr auto kCycle = 100ms;
constexpr auto kTimeToThink = 25ms;

std::string TeamOf(const std::string& agent) {
  return agent.substr(0, agent.find_last_not_of("0123456789") + 1);
}

}  // namespace

void Stadium::Start(std::span<const Term> settings) {
  settings_.assign(settings.begin(), settings.end());
  server_ = Setting("server", Term::String("")).string();
  if (server_.empty()) pitch_.emplace(host().scheduler().seed());
  sketch_ = EmptyPitch();
}

Term Stadium::Setting(std::string_view name, const Term& usual) const {
  for (const Term& setting : settings_) {
    if (!setting.is_literal() || setting.functor().name() != name) continue;
    if (setting.arity() == 1 && setting[0].kind() == usual.kind()) return setting[0];
    throw std::invalid_argument(ToString(setting) + " should be like " +
                                ToString(Literal(name, usual)));
  }
  return usual;
}

void Stadium::OnJoin(const std::string& agent) {
  try {
    bodies_.try_emplace(
        agent, pitch_ ? pitch_->Connect() : Dial(server_),
        Viewpoint{.team = TeamOf(agent),
                  .names_landmarks = Setting("landmarks", Literal("false")) == Literal("true")});
    entrants_.push_back(agent);
  } catch (const std::exception& error) {
    fault_ = error.what();
  }
}

tandem::Task<tandem::Outcome> Stadium::Act(std::string agent, Term action) {
  return bodies_.at(agent).Do(std::move(action));
}

const Body* Stadium::Witness() const {
  for (const auto& [agent, body] : bodies_) {
    if (body.is_seated()) return &body;
  }
  return nullptr;
}

// A server that waits for those it has seated would never get to one that is still joining.
void Stadium::Listen() {
  if (pitch_) {
    pitch_->Step();
    Arrange(*pitch_);
    pitch_->Report();
    DrawPlay(*pitch_, entrants_, sketch_);
  }
  std::vector<Body*> order;
  for (const std::string& agent : entrants_) {
    if (bodies_.contains(agent)) order.push_back(&bodies_.at(agent));
  }
  std::ranges::stable_partition(order, &Body::is_seated);
  for (Body* body : order) body->Listen(body->is_seated() || body == order.front());
}

tandem::Task<> Stadium::Run() {
  for (tandem::Time start = host().now(); !bodies_.empty() || !fault_.empty(); start += kCycle) {
    if (start > host().now()) co_await tandem::Sleep(start - host().now());
    try {
      if (fault_.empty()) Listen();
    } catch (const std::runtime_error& error) {
      fault_ = error.what() + (server_.empty() ? "" : ", at " + server_);
    }
    if (!fault_.empty()) {
      host().Warn(fault_);
      co_return host().StopRun(1);
    }
    for (const auto& [agent, body] : bodies_) {
      ClearPercepts(agent);
      for (const Term& percept : body.Percepts()) AddPercept(agent, percept);
      AddPercept(agent,
                 Literal("squad", std::ranges::count(agents(), body.viewpoint().team, TeamOf)));
    }
    if (const Body* witness = Witness(); witness != nullptr && !Conduct(*witness))
      co_return host().StopRun();
    co_await tandem::Sleep(kTimeToThink);
    for (auto& [agent, body] : bodies_) body.Answer();
  }
}

std::string Stadium::TeamOn(bool left) const {
  for (const auto& [agent, body] : bodies_) {
    if (body.is_seated() && body.viewpoint().is_left == left) return body.viewpoint().team;
  }
  return "the others";
}

std::string Stadium::DescribeScore(const Body& witness) const {
  return TeamOn(true) + ' ' + std::to_string(witness.goals()[0]) + ", " + TeamOn(false) + ' ' +
         std::to_string(witness.goals()[1]);
}

int Stadium::CyclesMissed() const {
  int most = 0;
  for (const auto& [agent, body] : bodies_) most = std::max(most, body.cycles_missed());
  return most;
}

}  // namespace soccer
