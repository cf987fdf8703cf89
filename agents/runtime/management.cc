#include "agents/runtime/management.h"

#include <cmath>

#include "agents/logic/annotations.h"
#include "agents/runtime/fipa_frames.h"
#include "agents/runtime/scheduler.h"

namespace tandem {
namespace {

constexpr std::size_t kMostSubscriptions = 1000;  // For each agent.

Term Unwrapped(const Term& content) {
  return IsLiteral(content, "action", 2) ? content[1] : content;
}

// As in FIPA, one result unless more are asked for; a negative number asks for all.
Term Limited(std::vector<Term> results, const Term& search) {
  const Term most = search.arity() > 1 ? SlotOf(search[1], "max-results") : Term();
  const double limit = most.is_number() ? most.number() : 1;
  if (0 <= limit && limit < static_cast<double>(results.size())) {
    results.resize(static_cast<std::size_t>(limit));
  }
  return Term::List(results);
}

bool IsSearch(const Term& function, std::string_view frame) {
  return (IsLiteral(function, "search", 1) || IsLiteral(function, "search", 2)) &&
         IsLiteral(function[0], frame, 0);
}

bool IsUpdate(const Term& function, std::string_view frame) {
  return (IsLiteral(function, "register", 1) || IsLiteral(function, "modify", 1) ||
          IsLiteral(function, "deregister", 1)) &&
         IsLiteral(function[0], frame, 0);
}

Term Unsupported(const Term& function) {
  return Literal("unsupported-function", Term::Atom(function.functor()));
}

void Tell(Agent& agent, const std::string& service, Message message) {
  message.sender = service;
  agent.Deliver(std::make_unique<Message>(std::move(message)));
}

}  // namespace

void Management::Answer(Agent& sender, const std::string& service, const Message& message) {
  // Two that each answered these would never finish.
  if (message.performative == "not_understood"_sym || message.performative == "failure"_sym) return;
  Tell(sender, service, Respond(sender, service, message));
}

Message Management::Respond(Agent& sender, const std::string& service, const Message& message) {
  const Term& content = message.content;
  if (message.performative == "cancel"_sym) {
    const bool had_one = subscriptions_[sender.name()].erase(message.conversation_id) > 0;
    return had_one ? message.Reply("inform", Literal("done", "cancel"))
                   : message.Reply("failure", Literal("not-registered"));
  }
  if (message.performative == "subscribe"_sym && service == kFacilitator) {
    return Subscribe(sender, message);
  }
  if (message.performative != "request"_sym) {
    return message.Reply("not_understood",
                         Literal("unsupported-act", Term::Atom(message.performative)));
  }
  const Term function = Unwrapped(content);
  if (!function.is_literal()) {
    return message.Reply("not_understood", Literal("unrecognised-value", "content"));
  }
  const auto [result, error, performative] =
      service == kFacilitator ? Facilitate(sender, function) : Manage(sender, function);
  if (error) return message.Reply(performative, Literal("tuple", content, error));
  return message.Reply("inform",
                       result ? Literal("result", content, result) : Literal("done", content));
}

// FIPA writes `(iota ?x (result (action df (search ...)) ?x))`. The search alone is taken too.
Message Management::Subscribe(Agent& sender, const Message& message) {
  const Term& content = message.content;
  const bool is_full = IsLiteral(content, "iota", 2) && IsLiteral(content[1], "result", 2);
  const Term search = Unwrapped(is_full ? content[1][0] : content);
  if (!IsSearch(search, "df-agent-description")) {
    return message.Reply("not_understood", Literal("unrecognised-value", "content"));
  }
  auto& subscriptions = subscriptions_[sender.name()];
  if (subscriptions.size() >= kMostSubscriptions) {
    return message.Reply("refuse", Literal("tuple", content, "too-many-subscriptions"));
  }
  const auto news = [message](const std::vector<Term>& descriptions) {
    return message.Reply("inform", Literal("=", message.content, descriptions));
  };
  const Description pattern = DescriptionIn(search[0]);
  subscriptions[message.conversation_id] = scheduler_.directory().Subscribe(
      pattern, [this, &sender, news](const Description* before, const Description* after) {
        const Description entry = after != nullptr ? *after : Description{before->agent};
        if (IsInScope(entry.agent)) Tell(sender, kFacilitator, news({Dated(entry)}));
      });
  const std::vector<Term> present = FindProviders(pattern);
  return present.empty() ? message.Reply("agree", content) : news(present);
}

Management::Verdict Management::Facilitate(Agent& sender, const Term& function) const {
  if (IsSearch(function, "df-agent-description")) {
    return {Limited(FindProviders(DescriptionIn(function[0])), function)};
  }
  if (!IsUpdate(function, "df-agent-description")) return {{}, Unsupported(function), "refuse"};
  Description description = DescriptionIn(function[0]);
  if (!description.agent.empty() && description.agent != sender.name()) {
    return {{}, Literal("unauthorised"), "refuse"};
  }
  const bool is_listed = scheduler_.directory().Find(sender.name()).description.has_value();
  if (is_listed == IsLiteral(function, "register", 1)) {
    return {{}, Literal(is_listed ? "already-registered" : "not-registered")};
  }
  description.lease_end = LeaseEndIn(function[0]);
  IsLiteral(function, "deregister", 1) ? sender.Deregister()
                                       : sender.Register(std::move(description));
  return {};
}

Management::Verdict Management::Manage(Agent& sender, const Term& function) const {
  if (IsLiteral(function, "get-description", 0)) {
    const Term unnamed = WithSlots("ap-description", {{"name", Term::String("tandem")}});
    return {Term::List(std::array{platform_ ? platform_ : unnamed})};
  }
  if (IsSearch(function, "ams-agent-description")) {
    return {Limited(FindAgents(function[0]), function)};
  }
  if (!IsUpdate(function, "ams-agent-description")) return {{}, Unsupported(function), "refuse"};
  Transport& transport = scheduler_.transport();
  const std::string agent = AgentIn(SlotOf(function[0], "name"));
  const bool is_known = transport.agents().contains(agent) && IsInScope(agent);
  if (IsLiteral(function, "register", 1)) {
    return is_known ? Verdict{{}, Literal("already-registered")}
                    : Verdict{{}, Literal("unauthorised"), "refuse"};
  }
  if (!is_known) return {{}, Literal("not-registered")};
  const bool is_outsider = scope_ && scheduler_.Find(agent) != nullptr;
  if (is_outsider) return {{}, Literal("unauthorised"), "refuse"};
  if (IsLiteral(function, "deregister", 1)) {
    transport.Dismiss(sender.name(), agent, {});
    return {};
  }
  const Term state = SlotOf(function[0], "state");
  const std::string wanted = state ? Lowered(ToText(state)) : "";
  if (wanted != "active" && wanted != "suspended") {
    return {{}, Literal("unrecognised-parameter-value", "state", Term::String(wanted)), "refuse"};
  }
  transport.SetSuspended(sender.name(), agent, wanted == "suspended");
  return {};
}

std::vector<Term> Management::FindProviders(const Description& pattern) const {
  std::vector<Term> found;
  for (const Description& description : scheduler_.directory().Search(pattern)) {
    if (IsInScope(description.agent)) found.push_back(Dated(description));
  }
  return found;
}

std::vector<Term> Management::FindAgents(const Term& pattern) const {
  const std::string name = AgentIn(SlotOf(pattern, "name"));
  const Term wanted = SlotOf(pattern, "state");
  std::vector<Term> found;
  for (const std::string& agent : scheduler_.transport().agents()) {
    if (!IsInScope(agent) || (!name.empty() && Lowered(name) != Lowered(agent))) continue;
    const char* state = scheduler_.directory().Find(agent).suspended ? "suspended" : "active";
    if (wanted && Lowered(ToText(wanted)) != state) continue;
    found.push_back(WithSlots("ams-agent-description",
                              {{"name", IdentifierOf(agent)}, {"state", Term::Atom(state)}}));
  }
  return found;
}

Term Management::Dated(const Description& description) const {
  if (description.lease_end == kNever) return ToTerm(description);
  const double seconds =
      ToSeconds(scheduler_.calendar().since_1970) + ToSeconds(description.lease_end);
  return Annotated(ToTerm(description),
                   {Literal("lease-time", Literal("date-time", std::round(seconds * 1e3)))});
}

Time Management::LeaseEndIn(const Term& frame) const {
  const Term lease = SlotOf(frame, "lease-time");
  if (lease.arity() != 1 || !lease[0].is_number()) return kNever;
  const double seconds = lease[0].number() / 1e3;
  return IsLiteral(lease, "date-time", 1)
             ? FromSeconds(seconds - ToSeconds(scheduler_.calendar().since_1970))
             : After(scheduler_.now(), FromSeconds(seconds));
}

}  // namespace tandem
