#include "agents/gateway/http/interpreter.h"

#include <algorithm>

#include "agents/fipa/content.h"
#include "agents/gateway/body.h"
#include "agents/logic/annotations.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::gateway {
namespace {

constexpr const char* kOwnAct = "kqml-performative";

using Counterparts = std::pair<std::string_view, std::string_view>;
constexpr auto kCounterparts = std::to_array<Counterparts>(
    {{"tell", "inform"}, {"achieve", "request"}, {"askOne", "query-ref"}});

template <class Change>
Term WithEachPart(const Term& term, Change change) {
  const auto changed = [&](const Term& list) {
    std::vector<Term> items = ToVector(list);
    std::ranges::transform(items, items.begin(), change);
    return items;
  };
  if (term.is_cons()) return Term::List(changed(term), OpenTail(term));
  return term.is_literal() ? term.Rebuilt(change, SetOf(changed(term.annotations()))) : term;
}

template <class From, class To>
void CopyPlainParameters(const From& from, To& to) {
  to.language = from.language;
  to.encoding = from.encoding;
  to.ontology = from.ontology;
  to.protocol = from.protocol;
  to.conversation_id = from.conversation_id;
  to.reply_with = from.reply_with;
  to.in_reply_to = from.in_reply_to;
}

void NameAct(const Message& message, fipa::AclMessage& out) {
  const std::string& act = message.performative.name();
  const auto* counterpart = std::ranges::find(kCounterparts, act, &Counterparts::first);
  if (counterpart != kCounterparts.end()) {
    out.performative = counterpart->second;
  } else if (const std::optional<std::string> own = fipa::WithHyphens(act)) {
    out.performative = *own;
  } else {
    out.performative = "inform-ref";
    out.extras[kOwnAct] = act;
  }
}

// In a protocol, or in another language, FIPA's acts stay what they are.
std::string ActOf(const fipa::AclMessage& message) {
  for (const auto& [name, value] : message.extras) {
    if (Lowered(name) == kOwnAct) return value;
  }
  const auto* counterpart =
      std::ranges::find(kCounterparts, message.performative, &Counterparts::second);
  const bool is_jasons =
      message.protocol.empty() && Lowered(message.language) == Lowered(kAgentSpeak);
  return is_jasons && counterpart != kCounterparts.end()
             ? std::string(counterpart->first)
             : fipa::WithUnderscores(message.performative);
}

bool IsAboutAction(Symbol performative) {
  return performative == "request"_sym || performative == "cfp"_sym ||
         performative == "accept_proposal"_sym || performative == "reject_proposal"_sym;
}

}  // namespace

fipa::AclMessage Interpreter::Outward(Message message, const std::string& peer,
                                      fipa::Date start) const {
  const char* usual = IsSpeechAct(message.performative) ? kAgentSpeak : fipa::kSl0;
  const std::string language = message.language.empty() ? usual : message.language;
  Term& content = message.content;
  if (fipa::IsSl(language) || Lowered(language) == fipa::kRdf0) {
    if (IsAboutAction(message.performative) && content.is_literal() &&
        !IsLiteral(content, "action", 2)) {
      content = Literal("action", peer, content);
    }
    content = WithFullNames(content);
  }
  fipa::AclMessage out{.sender = FullName(message.sender),
                       .receivers = {FullName(peer)},
                       .content = WriteBody(message, usual)};
  CopyPlainParameters(message, out);
  NameAct(message, out);
  if (!message.reply_to.empty()) out.reply_to = {FullName(message.reply_to)};
  if (message.reply_by)
    out.reply_by = start + std::chrono::ceil<std::chrono::milliseconds>(*message.reply_by);
  return out;
}

Message Interpreter::Inward(const fipa::AclMessage& message, fipa::Date start) const {
  Message in{.performative = Symbol(ActOf(message)),
             .content = WithPlainNames(ReadBody(message.language, message.content))};
  CopyPlainParameters(message, in);
  // Replies may be sent on to another peer, but not to an agent of the run that is none.
  for (const Setup::Peer& peer : setup_.peers()) {
    if (!message.reply_to.empty() && PlainName(message.reply_to[0].name) == peer.name()) {
      in.reply_to = peer.name();
    }
  }
  if (message.reply_by) {
    in.reply_by = FromSeconds(std::chrono::duration<double>(*message.reply_by - start).count());
  }
  return in;
}

fipa::AgentId Interpreter::FullName(const std::string& name) const {
  for (const Setup::Peer& peer : setup_.peers()) {
    if (peer.name() == name) return {peer.identity(), {peer.url()}};
  }
  return {name + '@' + setup_.platform(), {setup_.url()}};
}

std::optional<std::string> Interpreter::PlainName(const std::string& full) const {
  for (const Setup::Peer& peer : setup_.peers()) {
    if (Lowered(peer.identity()) == Lowered(full)) return peer.name();
  }
  const std::string ending = '@' + Lowered(setup_.platform());
  if (!Lowered(full).ends_with(ending)) return std::nullopt;
  return full.substr(0, full.size() - ending.size());
}

Term Interpreter::WithFullNames(const Term& content) const {
  if (IsLiteral(content, "action", 2) && content[0].is_atom()) {
    return WithFullNames(Literal("action", IdentifierOf(ToText(content[0])), content[1]));
  }
  if (!IsLiteral(content, "agent-identifier", 0) ||
      AgentIn(content).find('@') != std::string::npos) {
    return WithEachPart(content, std::bind_front(&Interpreter::WithFullNames, this));
  }
  const fipa::AgentId full = FullName(AgentIn(content));
  return WithSlots("agent-identifier",
                   {{"name", Term::Atom(full.name)}, {"addresses", ToTerm(full.addresses)}});
}

Term Interpreter::WithPlainNames(const Term& content) const {
  if (!IsLiteral(content, "agent-identifier", 0)) {
    return WithEachPart(content, std::bind_front(&Interpreter::WithPlainNames, this));
  }
  const std::optional<std::string> plain = PlainName(AgentIn(content));
  return plain ? IdentifierOf(*plain) : content;
}

}  // namespace tandem::gateway
