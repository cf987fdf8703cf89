#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "agents/bdi/trigger.h"
#include "agents/logic/listeners.h"
#include "agents/runtime/message.h"

namespace tandem {

class Reasoner;

inline constexpr auto kSpeechActs =
    std::to_array<std::string_view>({"tell", "untell", "achieve", "unachieve", "signal", "askOne",
                                     "askAll", "askHow", "tellHow", "untellHow"});

/// What KQML's performatives mean to a mind: `tell` and `untell` change its beliefs, `achieve` and
/// `unachieve` its goals, `tellHow` and `untellHow` its plans, `signal` raises an event, and
/// `askOne`, `askAll` and `askHow` are answered.
///
/// An agent that has plans for `!kqml_received(Sender, Performative, Content, Id)` gets each
/// message as that goal instead, and the meaning above is for those that no plan takes.
class SpeechActs {
 public:
  explicit SpeechActs(Reasoner& reasoner) : reasoner_(reasoner) {}

  void Interpret(std::unique_ptr<Message> message) {
    Interpret(*message);
    spent_ = std::move(message);
  }
  /// An empty message. It is the last that was interpreted, if it can be, since most are answered.
  [[nodiscard]] std::unique_ptr<Message> BlankMessage();
  /// For a goal that found no plan: says whether it was a message, which has now been dealt with.
  bool TakeOver(const Trigger& goal);

  /// Marks `question` so that its replies go to `on_reply` rather than into the beliefs. Those that
  /// come after the subscription has ended are dropped.
  Subscription ExpectReplies(Message& question, std::function<void(const Message&)> on_reply);

 private:
  void Interpret(const Message& message);
  void NoteUndelivered(const Term& notice);
  [[nodiscard]] Term SourceOf(const std::string& sender);
  [[nodiscard]] Term Credit(const Term& content, const Term& source);
  // `source` is the sender as an atom, or `self`.
  void Perform(const Message& message, const Term& source);
  bool Dispatch(const Message& message, const Term& source);
  void Absorb(Symbol performative, const Term& content, const Term& source);
  void Call(const Term& action);
  void AnswerOne(const Message& question, const Term& source);
  void AnswerHow(const Message& question);
  [[nodiscard]] std::vector<Term> FindAnswers(const Term& question, std::size_t most);

  Reasoner& reasoner_;
  std::map<std::string, std::function<void(const Message&)>> expected_;
  // Messages tend to come in runs from one sender, so its name and `[source(Name)]` are kept.
  Term last_sender_;
  Term last_credit_;
  std::optional<Symbol> last_credited_;
  std::unique_ptr<Message> spent_;
  std::uint64_t questions_asked_ = 0;
  std::uint64_t messages_named_ = 0;
};

}  // namespace tandem
