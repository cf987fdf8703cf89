#include "agents/environment/stepped_environment.h"

#include <algorithm>

#include "agents/runtime/scheduler.h"

namespace tandem {

Task<Outcome> SteppedEnvironment::Act(std::string agent, Term action) {
  if (requests_.contains(agent) && rules_.surplus != Surplus::kWaits) {
    if (rules_.surplus == Surplus::kIsIgnored) co_return true;
    co_return Failure("action_failed", agent + " has already asked for an action in this step");
  }
  Request request{action, StepsFor(agent, action)};
  requests_[agent].push_back(&request);
  const Cleanup withdraw([&] {
    const auto own = requests_.find(agent);
    if (own != requests_.end() && own->second.remove(&request) > 0 && own->second.empty()) {
      requests_.erase(own);
    }
  });
  host().Wake();
  const WaitReason reason("the next step of " + host().name(), WaitReason::Kind::kOther);
  co_await Until(reason, [&] { return request.outcome.has_value(); });
  co_return *request.outcome;
}

Task<> SteppedEnvironment::Run() {
  const auto all_have_asked = [this] {
    return !requests_.empty() && requests_.size() >= agents().size();
  };
  while (true) {
    co_await Until("every agent to ask for an action", all_have_asked, rules_.patience);
    co_await Sleep(rules_.step_time);
    TakeStep();
  }
}

void SteppedEnvironment::TakeStep() {
  ++step_;
  for (auto& [agent, queue] : requests_) {
    Request& request = *queue.front();
    if (--request.steps_left > 0) continue;
    queue.pop_front();
    try {
      request.outcome = Execute(agent, request.action);
    } catch (const std::exception& error) {
      request.outcome = Failure("action_failed", error.what());
    }
    host().scheduler().Find(agent)->Wake();
  }
  std::erase_if(requests_, [](const auto& entry) { return entry.second.empty(); });
  AfterStep();
}

}  // namespace tandem
