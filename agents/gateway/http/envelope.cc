#include "agents/gateway/http/envelope.h"

#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {
namespace {

constexpr std::string_view kStringForm = "fipa.acl.rep.string.std";

void AddIdentifier(pugi::xml_node parent, const fipa::AgentId& agent) {
  pugi::xml_node identifier = parent.append_child("agent-identifier");
  identifier.append_child("name").text() = agent.name.c_str();
  pugi::xml_node addresses = identifier.append_child("addresses");
  for (const std::string& url : agent.addresses) addresses.append_child("url").text() = url.c_str();
}

std::string BoundaryIn(std::string_view content_type) {
  constexpr std::string_view kKey = "boundary=";
  const std::size_t key = Lowered(content_type).find(kKey);
  if (key == std::string::npos) throw LogicError("its Content-Type names no boundary");
  const std::string_view value = content_type.substr(key + kKey.size());
  if (value.starts_with('"')) return std::string(value.substr(1, value.find('"', 1) - 1));
  return std::string(value.substr(0, value.find_first_of("; ")));
}

// What follows the next delimiter and its headers, up to the delimiter after that.
std::string_view TakePart(std::string_view& rest, const std::string& delimiter) {
  constexpr std::string_view kBlankLine = "\r\n\r\n";
  const std::size_t headers_end = rest.find(kBlankLine, rest.find(delimiter));
  const std::size_t end = rest.find("\r\n" + delimiter, headers_end);
  if (end == std::string_view::npos || end < headers_end + kBlankLine.size()) {
    throw LogicError("it must have two parts, an envelope and a message");
  }
  const std::string_view part = rest.substr(0, end).substr(headers_end + kBlankLine.size());
  rest.remove_prefix(end);
  return part;
}

}  // namespace

Posting Wrap(const fipa::AclMessage& message, fipa::Date now) {
  const std::string payload = WriteAcl(message);
  pugi::xml_document document;
  pugi::xml_node params = document.append_child("envelope").append_child("params");
  params.append_attribute("index") = 1;
  AddIdentifier(params.append_child("to"), message.receivers.at(0));
  AddIdentifier(params.append_child("from"), message.sender);
  params.append_child("acl-representation").text() = kStringForm.data();
  params.append_child("payload-length").text() = payload.size();
  params.append_child("payload-encoding").text() = "UTF-8";
  params.append_child("date").text() = fipa::WriteDate(now).c_str();
  AddIdentifier(params.append_child("intended-receiver"), message.receivers.at(0));
  std::ostringstream envelope;
  document.save(envelope, "", pugi::format_raw);

  std::string boundary = "tandem";
  for (std::size_t salt = std::hash<std::string>()(payload);
       payload.find(boundary) != std::string::npos; ++salt) {
    boundary = fmt::format("tandem{:x}", salt);
  }
  // JADE hangs up on a boundary that is not in quotes.
  return {fmt::format("multipart/mixed; boundary=\"{}\"", boundary),
          fmt::format("--{0}\r\nContent-Type: application/xml\r\n\r\n{1}\r\n"
                      "--{0}\r\nContent-Type: application/text\r\n\r\n{2}\r\n--{0}--\r\n",
                      boundary, envelope.str(), payload)};
}

fipa::AclMessage Unwrap(std::string_view content_type, std::string_view body, fipa::Date now) {
  const std::string delimiter = "--" + BoundaryIn(content_type);
  const std::string_view xml = TakePart(body, delimiter);
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_buffer(xml.data(), xml.size()); !parsed) {
    throw LogicError(
        fmt::format("in its envelope, at byte {}: {}", parsed.offset + 1, parsed.description()));
  }
  // Each platform on the way may add a set of parameters, which overrides those before.
  std::vector<fipa::AgentId> intended;
  for (const pugi::xml_node params : document.child("envelope").children("params")) {
    const std::string_view form = params.child_value("acl-representation");
    if (!form.empty() && form != kStringForm) {
      throw LogicError(fmt::format("its message is not in {}", kStringForm));
    }
    if (params.child("intended-receiver")) intended.clear();
    for (const pugi::xml_node receiver : params.children("intended-receiver")) {
      intended.push_back({receiver.child("agent-identifier").child_value("name")});
    }
  }
  fipa::AclMessage message = fipa::ReadAcl(TakePart(body, delimiter), now);
  if (!intended.empty()) message.receivers = std::move(intended);
  return message;
}

}  // namespace tandem::gateway
