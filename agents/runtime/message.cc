#include "agents/runtime/message.h"

#include "agents/logic/bindings.h"

namespace tandem {

void Message::Clear() {
  performative = "inform"_sym;
  content.Clear();
  const auto clear = [](auto&... texts) { (texts.clear(), ...); };
  clear(sender, receivers, reply_to, language, encoding, ontology, protocol, conversation_id,
        reply_with, in_reply_to);
  reply_by.reset();
}

Message Message::Reply(std::string_view reply_performative, Term reply_content) const {
  return {.performative = Symbol(reply_performative),
          .receivers = {reply_to.empty() ? sender : reply_to},
          .content = std::move(reply_content),
          .language = language,
          .ontology = ontology,
          .protocol = protocol,
          .conversation_id = conversation_id,
          .in_reply_to = reply_with};
}

Message MakeMessage(std::string receiver, std::string_view performative, Term content) {
  return {.performative = Symbol(performative),
          .receivers = {std::move(receiver)},
          .content = std::move(content)};
}

Message Undelivered(const Message& message, const std::string& receiver, std::string_view reason) {
  const bool can_quote = message.content && !message.content.nests_deeply();
  Message notice =
      message.Reply("failure", Literal("undelivered", receiver, Term::Atom(message.performative),
                                       can_quote ? message.content : Term::EmptyList(), reason));
  notice.sender = receiver;
  notice.receivers = {message.sender};
  return notice;
}

Message TooLarge(Message message, const std::string& receiver) {
  message.content.Clear();
  return Undelivered(message, receiver, "too_large");
}

bool IsUndelivered(const Message& message) {
  const Term& content = message.content;
  return message.performative == "failure"_sym && content.is_literal() &&
         content.functor() == "undelivered"_sym && content.arity() == 4;
}

Template Template::Any() {
  return Template([](const Message&) { return true; });
}

Template Template::Performative(std::string_view performative) {
  return Template([wanted = Symbol(performative)](const Message& message) {
    return message.performative == wanted;
  });
}

Template Template::Sender(std::string name) { return Equal(&Message::sender, std::move(name)); }

Template Template::Content(Term pattern) {
  return Template([pattern = std::move(pattern)](const Message& message) {
    return message.content && CanUnify(pattern, message.content);
  });
}

Template Template::Equal(std::string Message::* parameter, std::string value) {
  return Template([parameter, value = std::move(value)](const Message& message) {
    return message.*parameter == value;
  });
}

Template operator&(Template a, Template b) {
  return Template([a = std::move(a), b = std::move(b)](const Message& message) {
    return a.Matches(message) && b.Matches(message);
  });
}

Template operator|(Template a, Template b) {
  return Template([a = std::move(a), b = std::move(b)](const Message& message) {
    return a.Matches(message) || b.Matches(message);
  });
}

Template operator^(Template a, Template b) {
  return Template([a = std::move(a), b = std::move(b)](const Message& message) {
    return a.Matches(message) != b.Matches(message);
  });
}

Template operator!(Template a) {
  return Template([a = std::move(a)](const Message& message) { return !a.Matches(message); });
}

}  // namespace tandem
