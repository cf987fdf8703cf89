#include "agents/fipa/acl.h"

#include <algorithm>

#include "agents/fipa/expression.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::fipa {
namespace {

using TextParameter = std::pair<std::string_view, std::string AclMessage::*>;

constexpr auto kTextParameters =
    std::to_array<TextParameter>({{":content", &AclMessage::content},
                                  {":language", &AclMessage::language},
                                  {":encoding", &AclMessage::encoding},
                                  {":ontology", &AclMessage::ontology},
                                  {":protocol", &AclMessage::protocol},
                                  {":conversation-id", &AclMessage::conversation_id},
                                  {":reply-with", &AclMessage::reply_with},
                                  {":in-reply-to", &AclMessage::in_reply_to}});

std::string Rewritten(const Expression& value) {
  if (!value.is_list())
    return value.kind == Expression::Kind::kWord ? value.text : Quoted(value.text);
  std::string text = "(";
  for (const Expression& item : value.items) text += (text.size() > 1 ? " " : "") + Rewritten(item);
  return text + ')';
}

std::string TextOf(const Expression& value) {
  return value.is_list() ? Rewritten(value) : value.text;
}

// Calls `take(key, value)` for each pair after the list's first word.
template <class Take>
void ForEachParameter(const Expression& list, Take take) {
  for (std::size_t i = 1; i < list.items.size(); i += 2) {
    const Expression& key = list.items[i];
    if (!key.is_key()) key.Reject("expected a parameter, such as :name");
    if (i + 1 == list.items.size()) key.Reject(key.text + " has no value");
    take(key, list.items[i + 1]);
  }
}

std::span<const Expression> MembersIn(const Expression& value) {
  const bool is_aggregate = value.StartsWith("set") || value.StartsWith("sequence");
  return is_aggregate ? std::span(value.items).subspan(1) : std::span(&value, 1);
}

std::vector<AgentId> ReadAgents(const Expression& value);

AgentId ReadAgent(const Expression& value) {
  if (!value.is_list()) return {value.text};
  if (!value.StartsWith("agent-identifier")) value.Reject("expected an agent-identifier");
  AgentId agent;
  ForEachParameter(value, [&](const Expression& key, const Expression& slot) {
    const std::string name = Lowered(key.text);
    if (name == ":name") agent.name = TextOf(slot);
    if (name == ":resolvers") agent.resolvers = ReadAgents(slot);
    if (name != ":addresses") return;
    for (const Expression& url : MembersIn(slot)) agent.addresses.push_back(TextOf(url));
  });
  if (agent.name.empty()) value.Reject("this agent-identifier has no :name");
  return agent;
}

std::vector<AgentId> ReadAgents(const Expression& value) {
  std::vector<AgentId> agents;
  for (const Expression& member : MembersIn(value)) agents.push_back(ReadAgent(member));
  return agents;
}

Date ReadDeadline(const Expression& value, Date now) {
  if (const auto delay = ReadRelativeTime(value.text)) return now + *delay;
  const std::optional<Date> date = ReadDate(value.text);
  if (!date) value.Reject("expected a time, such as 20260101T120000000Z");
  return *date;
}

void ReadParameter(const Expression& key, const Expression& value, Date now, AclMessage& message) {
  const std::string name = Lowered(key.text);
  const auto* text = std::ranges::find(kTextParameters, name, &TextParameter::first);
  if (text != kTextParameters.end()) {
    message.*text->second = TextOf(value);
  } else if (name == ":sender") {
    message.sender = ReadAgent(value);
  } else if (name == ":receiver") {
    message.receivers = ReadAgents(value);
  } else if (name == ":reply-to") {
    message.reply_to = ReadAgents(value);
  } else if (name == ":reply-by") {
    message.reply_by = ReadDeadline(value, now);
  } else if (name.starts_with(":x-")) {
    message.extras[key.text.substr(3)] = TextOf(value);
  } else {
    key.Reject("there is no parameter " + key.text + "; one's own begin with :X-");
  }
}

std::string WriteAgents(std::string_view aggregate, const std::vector<AgentId>& agents);

std::string WriteAgent(const AgentId& agent) {
  std::string text = "(agent-identifier :name " + WordOrQuoted(agent.name);
  if (!agent.addresses.empty()) {
    text += " :addresses (sequence";
    for (const std::string& url : agent.addresses) text += ' ' + WordOrQuoted(url);
    text += ')';
  }
  if (!agent.resolvers.empty()) text += " :resolvers " + WriteAgents("sequence", agent.resolvers);
  return text + ')';
}

std::string WriteAgents(std::string_view aggregate, const std::vector<AgentId>& agents) {
  std::string text = '(' + std::string(aggregate);
  for (const AgentId& agent : agents) text += ' ' + WriteAgent(agent);
  return text + ')';
}

}  // namespace

std::string WithUnderscores(std::string_view performative) {
  std::string name(performative);
  std::ranges::replace(name, '-', '_');
  return name;
}

std::optional<std::string> WithHyphens(std::string_view performative) {
  const auto* found = std::ranges::find(kPerformatives, performative, WithUnderscores);
  return found != kPerformatives.end() ? std::optional<std::string>(*found) : std::nullopt;
}

AclMessage ReadAcl(std::string_view text, Date now) {
  const Expression whole = TakeExpression(text);
  if (whole.items.empty()) whole.Reject("expected '(' and a performative");
  AclMessage message{Lowered(whole.items[0].text)};
  if (std::ranges::count(kPerformatives, message.performative) == 0) {
    whole.items[0].Reject("'" + message.performative.substr(0, 40) + "' is no performative");
  }
  ForEachParameter(whole, [&](const Expression& key, const Expression& value) {
    ReadParameter(key, value, now, message);
  });
  return message;
}

std::string WriteAcl(const AclMessage& message) {
  std::string text = '(' + message.performative;
  const auto add = [&](std::string_view key, const std::string& value) {
    text.append("\n ").append(key).append(" ").append(value);
  };
  if (!message.sender.name.empty()) add(":sender", WriteAgent(message.sender));
  if (!message.receivers.empty()) add(":receiver", WriteAgents("set", message.receivers));
  if (!message.reply_to.empty()) add(":reply-to", WriteAgents("set", message.reply_to));
  for (const auto& [key, member] : kTextParameters) {
    const std::string& value = message.*member;
    if (!value.empty()) add(key, key == ":content" ? Quoted(value) : WordOrQuoted(value));
  }
  if (message.reply_by) add(":reply-by", WriteDate(*message.reply_by));
  for (const auto& [name, value] : message.extras) add(":X-" + name, WordOrQuoted(value));
  return text + ')';
}

}  // namespace tandem::fipa
