#pragma once

#include <functional>
#include <map>
#include <string>

#include "agents/logic/listeners.h"
#include "agents/runtime/message.h"

namespace tandem {

class Reasoner;

/// What messages mean to a mind: `tell` and `untell` change its beliefs, `achieve` and `unachieve`
/// its goals, `signal` raises an event, and `askOne` and `askAll` are answered. Any other
/// performative becomes the goal `!kqml_received(Sender, Performative, Content, Id)`, if a plan
/// has that trigger.
class SpeechActs {
 public:
  explicit SpeechActs(Reasoner& reasoner) : reasoner_(reasoner) {}

  void Interpret(const Message& message);

  /// Marks `question` so that its replies go to `on_reply` rather than into the beliefs. Those that
  /// come after the subscription has ended are dropped.
  Subscription ExpectReplies(Message& question, std::function<void(const Message&)> on_reply);

 private:
  void InterpretLiteral(const Message& message, const Term& literal);
  void AnswerOne(const Message& question);
  void AnswerAll(const Message& question);
  [[nodiscard]] std::vector<Term> FindAnswers(const Term& question, std::size_t most);

  Reasoner& reasoner_;
  std::map<std::string, std::function<void(const Message&)>> expected_;
  std::uint64_t questions_asked_ = 0;
};

}  // namespace tandem
