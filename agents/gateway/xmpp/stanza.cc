#include "agents/gateway/xmpp/stanza.h"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include "agents/agentspeak/actions/regex.h"
#include "agents/fipa/acl.h"
#include "agents/gateway/body.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {
namespace {

constexpr std::string_view kFormTitle = "spade:x:metadata";
constexpr const char* kFatal = "end a spade_bdi agent's reasoning for good";

using MetadataKey = std::pair<const char*, std::string Message::*>;
constexpr auto kMetadataKeys =
    std::to_array<MetadataKey>({{"_thread_node", &Message::conversation_id},
                                {"language", &Message::language},
                                {"encoding", &Message::encoding},
                                {"ontology", &Message::ontology},
                                {"protocol", &Message::protocol},
                                {"reply-with", &Message::reply_with},
                                {"in-reply-to", &Message::in_reply_to}});

const char* AsXmlText(const std::string& text) {
  static const agentspeak::Regex kXmlCharacters(
      R"([\t\n\r\x{20}-\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]*+)");
  if (!kXmlCharacters.MatchesWhole(text)) {
    throw LogicError("it has a control character, or bytes that are not UTF-8");
  }
  return text.c_str();
}

void AddForm(pugi::xml_node message, const std::map<std::string, std::string>& metadata) {
  pugi::xml_node form = message.append_child("x");
  form.append_attribute("xmlns") = "jabber:x:data";
  form.append_attribute("type") = "form";
  form.append_child("title").text() = kFormTitle.data();
  for (const auto& [key, value] : metadata) {
    pugi::xml_node field = form.append_child("field");
    field.append_attribute("var") = AsXmlText(key);
    field.append_attribute("type") = "text-single";
    field.append_child("value").text() = AsXmlText(value);
  }
}

std::vector<Term> ItemsOf(const Term& content) {
  return content.is_list() ? ToVector(content) : std::vector{content};
}

// spade_bdi has plans, events and labels as plain text, with no braces.
std::string BdiBody(Symbol act, const Term& content) {
  if (!act.name().ends_with("How"))
    return ToString(content.is_literal() ? WithoutSources(content) : content);
  std::string text = ToText(content);
  if (act == "untellHow"_sym) return text.starts_with('@') ? text : '@' + text;
  if (content.is_string() || !text.starts_with("{ ")) return text;
  return text.substr(2, text.size() - 4) + (act == "tellHow"_sym ? "." : "");
}

Term BdiContent(const std::string& act, const std::string& body) {
  if (act == "untellHow") return Term::Atom(body.substr(body.starts_with('@') ? 1 : 0));
  return act.ends_with("How") ? Term::String(body) : ReadBody(kAgentSpeak, body);
}

// spade_bdi reads what is between the first two brackets as a Python constant.
bool IsPythonConstant(const Term& term) {
  if (term.is_string()) return term.string().find_first_of("()") == std::string_view::npos;
  if (term.is_list())
    return term.is_ground() && std::ranges::all_of(ToVector(term), IsPythonConstant);
  return term.is_number();
}

std::optional<std::string> HarmOfLiteral(const Term& literal) {
  if (!literal.is_literal() || !std::ranges::all_of(literal.args(), IsPythonConstant)) {
    return std::string(kFatal) + ": its arguments may be only numbers, strings and lists of those";
  }
  if (literal.arity() > 1) return "reach a spade_bdi agent with its arguments as one list";
  if (!WithoutSources(literal).annotations().is_empty_list()) {
    return literal.arity() == 0 ? kFatal : "reach a spade_bdi agent without its annotations";
  }
  return std::nullopt;
}

}  // namespace

Stanza ReadStanza(const std::string& xml) {
  pugi::xml_document document;
  if (!document.load_string(xml.c_str(), pugi::parse_default | pugi::parse_ws_pcdata_single))
    return {};
  const pugi::xml_node root = document.document_element();
  Stanza stanza{root.name(), root.attribute("type").value(), root.attribute("id").value(),
                root.attribute("from").value(), root.attribute("to").value()};
  stanza.text = root.child_value(stanza.kind == "message" ? "body" : "status");
  for (const pugi::xml_node form : root.children("x")) {
    if (form.child_value("title") != kFormTitle) continue;
    for (const pugi::xml_node field : form.children("field")) {
      stanza.metadata[field.attribute("var").value()] = field.child_value("value");
    }
  }
  return stanza;
}

std::string WriteStanza(const Stanza& stanza) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child(stanza.kind.c_str());
  for (const auto& [name, value] :
       {std::pair("type", stanza.type), {"id", stanza.id}, {"to", stanza.to}}) {
    if (!value.empty()) root.append_attribute(name) = AsXmlText(value);
  }
  if (stanza.kind == "message") root.append_child("body").text() = AsXmlText(stanza.text);
  if (stanza.kind == "presence" && stanza.type.empty()) {
    root.append_child("status").text() = AsXmlText(stanza.text);
    // At 0, SPADE would take the server's acknowledgement of a subscription for a departure.
    root.append_child("priority").text() = 1;
  }
  if (!stanza.metadata.empty()) AddForm(root, stanza.metadata);
  std::ostringstream xml;
  root.print(xml, "", pugi::format_raw);
  return std::move(xml).str();
}

std::vector<Stanza> ToStanzas(const Message& message) {
  Message written = message;
  Stanza stanza{"message", "chat"};
  const Symbol act = message.performative;
  if (IsSpeechAct(act)) {
    stanza.metadata = {{"performative", "BDI"}, {"ilf_type", act.name()}};
  } else {
    stanza.metadata = {{"performative", fipa::WithHyphens(act.name()).value_or(act.name())}};
    stanza.text = WriteBody(written, kAgentSpeak);
  }
  for (const auto& [key, member] : kMetadataKeys) {
    if (!(written.*member).empty()) stanza.metadata[key] = written.*member;
  }
  if (!IsSpeechAct(act)) return {stanza};
  std::vector<Stanza> stanzas;
  for (const Term& item : ItemsOf(message.content))
    stanzas.emplace_back(stanza).text = BdiBody(act, item);
  return stanzas;
}

// SPADE's users write keys with hyphens and with underscores.
Message ToMessage(const Stanza& stanza) {
  std::map<std::string, std::string> metadata;
  for (const auto& [key, value] : stanza.metadata) metadata[fipa::WithUnderscores(key)] = value;
  Message message;
  for (const auto& [key, member] : kMetadataKeys)
    message.*member = metadata[fipa::WithUnderscores(key)];
  if (message.conversation_id.empty()) message.conversation_id = metadata["conversation_id"];
  const std::string& performative = metadata["performative"];
  if (performative == "BDI") {
    message.performative = Symbol(metadata["ilf_type"]);
    message.content = BdiContent(metadata["ilf_type"], stanza.text);
  } else {
    if (!performative.empty()) message.performative = Symbol(fipa::WithUnderscores(performative));
    const bool is_act = message.language.empty() && IsSpeechAct(message.performative);
    message.content = ReadBody(is_act ? kAgentSpeak : message.language, stanza.text);
  }
  return message;
}

Stanza ToStanza(const Presence& presence) {
  if (!presence.available) return {"presence", "unavailable"};
  return {.kind = "presence", .text = ToText(presence.status)};
}

Term StatusIn(const Stanza& presence) {
  if (presence.text.empty()) return Presence().status;
  try {
    Term status = ReadBody(kAgentSpeak, presence.text);
    if (status.is_ground() && !status.nests_deeply()) return status;
  } catch (const LogicError&) {
    // A status may be any text.
  }
  return Term::String(presence.text);
}

std::optional<std::string> HarmToSpadeBdi(const Message& message) {
  const std::string& act = message.performative.name();
  if (!IsSpeechAct(message.performative) || act.ends_with("How")) return std::nullopt;
  if (act == "signal" || act.starts_with("ask")) return std::string(kFatal) + ": it has no " + act;
  std::optional<std::string> worst;
  for (const Term& item : ItemsOf(message.content)) {
    std::optional<std::string> harm = HarmOfLiteral(item);
    if (harm && (!worst || harm->starts_with(kFatal))) worst = std::move(harm);
  }
  return worst;
}

}  // namespace tandem::gateway
