#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "agents/logic/term.h"
#include "agents/runtime/time.h"

namespace tandem {

/// A message between agents, with FIPA's thirteen parameters. Any atom can be a performative.
struct Message {
  Symbol performative = "inform"_sym;
  std::string sender;  ///< Filled in when it is sent.
  std::vector<std::string> receivers;
  Term content;
  std::string reply_to;
  std::string language;
  std::string encoding;
  std::string ontology;
  std::string protocol;
  std::string conversation_id;
  std::string reply_with;
  std::string in_reply_to;
  std::optional<Time> reply_by;

  /// Makes it as a new one is, and keeps its memory.
  void Clear();
  /// An answer in the same conversation, addressed to whom this message asks.
  [[nodiscard]] Message Reply(std::string_view reply_performative, Term reply_content) const;
};

/// A message with only the parameters that most need.
[[nodiscard]] Message MakeMessage(std::string receiver, std::string_view performative,
                                  Term content);

/// What tells the sender of `message` that `receiver` will never read it: a reply whose
/// performative is `failure`, with `undelivered(Receiver, Performative, Content, Reason)`.
[[nodiscard]] Message Undelivered(const Message& message, const std::string& receiver,
                                  std::string_view reason);
/// The same for one that is past a limit of size. Its content is not quoted.
[[nodiscard]] Message TooLarge(Message message, const std::string& receiver);
[[nodiscard]] bool IsUndelivered(const Message& message);

/// Says which messages a behaviour gets. Templates combine with `&`, `|`, `^` and `!`.
class Template {
 public:
  explicit Template(std::function<bool(const Message&)> test) : test_(std::move(test)) {}

  static Template Any();
  static Template Performative(std::string_view performative);
  static Template Sender(std::string name);
  /// Content that `pattern` unifies with.
  static Template Content(Term pattern);
  /// Any parameter that is text: `Template::Equal(&Message::ontology, "cell")`.
  static Template Equal(std::string Message::* parameter, std::string value);

  [[nodiscard]] bool Matches(const Message& message) const { return test_(message); }

  friend Template operator&(Template a, Template b);
  friend Template operator|(Template a, Template b);
  friend Template operator^(Template a, Template b);
  friend Template operator!(Template a);

 private:
  std::function<bool(const Message&)> test_;
};

}  // namespace tandem
