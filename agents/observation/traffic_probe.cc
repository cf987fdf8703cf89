#include "agents/observation/traffic_probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/observation/probe.h"
#include "agents/observation/wording.h"

namespace tandem {
namespace {

constexpr std::size_t kLongestContent = 64 << 10;

}  // namespace

void TrafficProbe::OnMessage(const std::string& receiver, const Message& message) {
  observed::Message shown;
  shown.set_sender(message.sender);
  shown.set_receiver(receiver);
  shown.set_performative(message.performative.name());
  if (message.content) shown.set_content(Abbreviate(message.content, kLongestContent));
  const auto add = [&](const char* name, const std::string& value) {
    if (value.empty()) return;
    observed::Message::Parameter& parameter = *shown.add_parameters();
    parameter.set_name(name);
    parameter.set_value(value);
  };
  if (message.receivers.size() > 1) {
    add("receivers", fmt::format("{}", fmt::join(message.receivers, ", ")));
  }
  add("reply-to", message.reply_to);
  add("language", message.language);
  add("encoding", message.encoding);
  add("ontology", message.ontology);
  add("protocol", message.protocol);
  add("conversation-id", message.conversation_id);
  add("reply-with", message.reply_with);
  add("in-reply-to", message.in_reply_to);
  if (message.reply_by) add("reply-by", Describe(*message.reply_by));
  publisher_.Tell("", shown);
}

void TrafficProbe::OnPresence(const std::string& owner, const Presence& presence) {
  observed::Presence shown;
  shown.set_available(presence.available);
  shown.set_status(Abbreviate(presence.status, kLongestShown));
  publisher_.Set(owner, "", shown);
}

}  // namespace tandem
