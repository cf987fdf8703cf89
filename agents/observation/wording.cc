#include "agents/observation/wording.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/runtime/fipa_frames.h"

namespace tandem {
namespace {

std::string At(const observed::Site& site) {
  return site.line() > 0 ? " at " + Describe(site) : "";
}

}  // namespace

std::string Describe(Time time) { return fmt::format("{:.2f} s", ToSeconds(time)); }

std::string Describe(const observed::Site& site) {
  if (site.line() == 0) return "C++";
  return fmt::format("{}:{}", site.file().substr(site.file().rfind('/') + 1), site.line());
}

std::string Describe(const observed::Presence& presence) {
  return presence.available() ? presence.status() : "gone";
}

std::string Describe(const observed::Attempt& attempt) {
  switch (attempt.verdict()) {
    case observed::Attempt::CHOSEN: return "chosen";
    case observed::Attempt::OTHER_EVENT: return "its trigger does not match";
    case observed::Attempt::CONTEXT_FALSE: return "its context fails at " + attempt.failed_part();
    default: return "not tried, since an earlier plan was chosen";
  }
}

std::string Describe(const observed::Failure& failure) {
  std::string text =
      fmt::format("{} failed{} with {}", failure.goal(), At(failure.site()), failure.error());
  if (failure.attempts().empty() && !failure.step().empty()) text += " in " + failure.step();
  if (failure.attempts().empty() && !failure.message().empty()) text += ": " + failure.message();
  for (const observed::Attempt& attempt : failure.attempts()) {
    text += fmt::format("; for the plan{}, {}", At(attempt.site()), Describe(attempt));
  }
  return text;
}

std::string Describe(const observed::Wait& wait) {
  return wait.text().empty() ? "ready" : "waits for " + wait.text();
}

std::string Describe(const observed::Wait::Need& need) {
  return (need.in_the_way() ? "still believes " : "lacks ") + need.literal();
}

std::string Describe(const observed::Halt& halt) {
  return fmt::format("{} {}{}", halt.agent(), halt.cause(), At(halt.site()));
}

std::string DescribeWriter(const observed::Belief& belief) {
  return belief.writer() + At(belief.site());
}

std::string Describe(const observed::Post& post) {
  std::string count = std::to_string(post.least());
  if (!post.has_most()) count += " or more";
  if (post.has_most() && post.most() != post.least()) count += fmt::format(" to {}", post.most());
  return fmt::format("{} ({}): {}{}", post.name(), count, fmt::join(post.players(), ", "),
                     post.players().empty() ? "nobody" : "");
}

std::string Describe(const observed::Scheme::Goal& goal) {
  std::string text = Lowered(observed::Scheme::Goal::State_Name(goal.state()));
  if (!goal.plan().empty()) text += ", " + goal.plan();
  const bool is_done = goal.state() == observed::Scheme::Goal::SATISFIED;
  const auto& agents = is_done ? goal.done_by() : goal.committed();
  if (agents.empty()) return text;
  return fmt::format("{}, {} {}", text, is_done ? "by" : "with", fmt::join(agents, ", "));
}

std::string DescribeDeadline(const observed::Obligation& obligation, Time now) {
  if (!obligation.has_deadline()) return "with no deadline";
  const Time deadline(obligation.deadline());
  return fmt::format("by {}, in {}", Describe(deadline), Describe(deadline - now));
}

std::vector<observed::Obligation> ObligationsOn(const Board& board) {
  std::vector<observed::Obligation> open;
  for (auto& each : board.All<observed::Obligation>()) open.push_back(std::move(each.payload));
  std::ranges::stable_sort(open, {}, [](const observed::Obligation& each) {
    return each.has_deadline() ? Time(each.deadline()) : kNever;
  });
  return open;
}

std::string StatusOf(const Board& board, const std::string& name) {
  const auto presence = board.Find<observed::Presence>(name);
  return presence ? Describe(presence->payload) : "";
}

std::vector<observed::Intention> IntentionsOf(const Board& board, const std::string& agent) {
  std::vector<observed::Intention> intentions;
  for (auto& intention : board.Of<observed::Intention>(agent)) {
    if (!intention->frames().empty()) intentions.push_back(std::move(intention.payload));
  }
  std::ranges::sort(intentions, {}, &observed::Intention::id);
  return intentions;
}

}  // namespace tandem
