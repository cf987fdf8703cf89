#include "agents/bdi/speech_acts.h"

#include <limits>

#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"

namespace tandem {
namespace {

constexpr std::string_view kQuestionPrefix = "question-";

bool ChangesTheMind(std::string_view performative) {
  return performative == "tell" || performative == "untell" || performative == "achieve" ||
         performative == "unachieve" || performative == "signal";
}

}  // namespace

Subscription SpeechActs::ExpectReplies(Message& question,
                                       std::function<void(const Message&)> on_reply) {
  question.reply_with = std::string(kQuestionPrefix) + std::to_string(++questions_asked_);
  const auto expected = expected_.emplace(question.reply_with, std::move(on_reply)).first;
  return Subscription([this, expected] { expected_.erase(expected); });
}

void SpeechActs::Interpret(const Message& message) {
  const std::string& performative = message.performative.name();
  const Term& content = message.content;
  if (message.in_reply_to.starts_with(kQuestionPrefix)) {
    const auto expected = expected_.find(message.in_reply_to);
    if (expected != expected_.end()) expected->second(message);
  } else if (performative == "askOne") {
    AnswerOne(message);
  } else if (performative == "askAll") {
    AnswerAll(message);
  } else if (!ChangesTheMind(performative)) {
    const Term goal = Literal("kqml_received", message.sender, performative,
                              content ? content : Term::EmptyList(), message.reply_with);
    Trigger received{Trigger::Kind::kAchieve, goal};
    if (!reasoner_.plans().Candidates(received).empty()) reasoner_.Post(std::move(received));
  } else if (content.is_list()) {
    for (const Term& item : content.items()) InterpretLiteral(message, item);
  } else {
    InterpretLiteral(message, content);
  }
}

void SpeechActs::InterpretLiteral(const Message& message, const Term& literal) {
  Agent& agent = reasoner_.agent();
  const std::string& performative = message.performative.name();
  if (!literal.is_literal()) {
    throw LogicError("its content " + ToString(literal) + " is not a literal");
  }
  const Term sourced =
      WithSource(literal, message.sender == agent.name() ? "self" : message.sender);
  if (performative == "tell") {
    agent.beliefs().Add(sourced);
  } else if (performative == "untell") {
    agent.beliefs().Remove(sourced);
  } else if (performative == "signal") {
    reasoner_.Post({Trigger::Kind::kAdded, sourced});
  } else if (performative == "achieve") {
    reasoner_.Post({Trigger::Kind::kAchieve, sourced});
  } else {
    DropDesire(reasoner_, literal);
  }
}

// An answer carries the belief's annotations, so that the asker learns where it came from.
std::vector<Term> SpeechActs::FindAnswers(const Term& question, std::size_t most) {
  const bool is_belief = question.is_literal() && question.op() == Operator::kNone;
  const Term query = is_belief ? WithOpenAnnotations(question) : question;
  std::vector<Term> answers;
  Solver solver(reasoner_.agent().beliefs());
  const Solver::Mark search = solver.Open(query, 0);
  while (answers.size() < most && solver.Next(search)) {
    answers.push_back(WithoutOwnSource(solver.bindings().Show(query, 0)));
  }
  return answers;
}

void SpeechActs::AnswerOne(const Message& question) {
  Agent& agent = reasoner_.agent();
  const auto answer = [&agent, question](bool known, const Term& content) {
    agent.Send(question.Reply(known ? "tell" : "untell", content));
  };
  const std::vector<Term> known = FindAnswers(question.content, 1);
  if (!known.empty()) return answer(true, known.front());
  if (!question.content.is_literal()) return answer(false, question.content);

  reasoner_.Pursue({Trigger::Kind::kTest, WithSource(question.content, question.sender)},
                   [answer](const Outcome& outcome, const Term& goal) {
                     answer(static_cast<bool>(outcome), WithAnnotations(goal, {}));
                   });
}

void SpeechActs::AnswerAll(const Message& question) {
  const std::vector<Term> known =
      FindAnswers(question.content, std::numeric_limits<std::size_t>::max());
  reasoner_.agent().Send(question.Reply("tell", Term::List(known)));
}

}  // namespace tandem
