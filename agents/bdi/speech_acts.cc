#include "agents/bdi/speech_acts.h"

#include <algorithm>
#include <limits>

#include "agents/bdi/desires.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/variables.h"

namespace tandem {
namespace {

constexpr std::string_view kQuestionPrefix = "question_";
constexpr Duration kTimeToStartServing = std::chrono::milliseconds(1);

Trigger Received(const Term& source, const Term& performative, const Term& content,
                 const Term& id) {
  return {Trigger::Kind::kAchieve,
          Term::Structure("kqml_received"_sym, std::array{source, performative, content, id})};
}

bool HasOwnHandling(const PlanLibrary& plans) {
  return plans.Names(Trigger::Kind::kAchieve, {"kqml_received"_sym, 4});
}

// Where a plan came from is no business of whoever is given it.
Term Anonymous(const Term& plans) {
  if (plans.op() == Operator::kPlan) {
    PlanTerm parts = PlanTerm::Of(plans);
    if (parts.label.is_literal()) parts.label = WithoutSources(parts.label);
    return parts.Whole();
  }
  std::vector<Term> items = ToVector(plans);
  for (Term& item : items) item = Anonymous(item);
  return plans.is_list() ? Term::List(items) : plans;
}

long CountReaders(const Agent& agent, const Message& message) {
  return std::ranges::count_if(agent.behaviours(),
                               [&](const auto& each) { return each->Accepts(message); });
}

void Ignore(const Agent& agent, const Message& message, const std::string& fault) {
  agent.Warn("ignored '" + message.performative.name() + "' from " + message.sender + ": " + fault);
}

// The opening of a conversation may come before the plans have begun to serve its protocol.
void Refer(Agent& agent, const Message& opening) {
  const auto takes_it = [&](const auto& behaviour) { return behaviour->AcceptsAlone(opening); };
  if (std::ranges::any_of(agent.behaviours(), takes_it)) {
    agent.Deliver(std::make_unique<Message>(opening));
  } else if (CountReaders(agent, opening) == 1) {
    agent.Send(opening.Reply("not_understood",
                             Literal("unsupported-act", Term::Atom(opening.performative))));
  }
}

}  // namespace

Subscription SpeechActs::ExpectReplies(Message& question,
                                       std::function<void(const Message&)> on_reply) {
  question.reply_with = std::string(kQuestionPrefix) + std::to_string(++questions_asked_);
  const auto expected = expected_.emplace(question.reply_with, std::move(on_reply)).first;
  return Subscription([this, expected] { expected_.erase(expected); });
}

std::unique_ptr<Message> SpeechActs::BlankMessage() {
  if (!spent_) return std::make_unique<Message>();
  spent_->Clear();
  return std::move(spent_);
}

inline Term SpeechActs::SourceOf(const std::string& sender) {
  if (last_sender_ && last_sender_.functor().name() == sender) return last_sender_;
  if (sender == reasoner_.agent().name()) return Term::Atom("self"_sym);
  return last_sender_ = Term::Atom(sender);
}

inline Term SpeechActs::Credit(const Term& content, const Term& source) {
  if (!content.annotations().is_empty_list() || IsCode(content.op())) {
    return WithSource(content, source);
  }
  if (!source.is_atom() || last_credited_ != source.functor()) {
    last_credit_ = WithSource(content, source).annotations();
    last_credited_ = source.is_atom() ? std::optional(source.functor()) : std::nullopt;
  }
  return Term::Structure(content.functor(), content.args(), last_credit_);
}

void SpeechActs::Interpret(const Message& message) {
  if (message.in_reply_to.starts_with(kQuestionPrefix)) {
    const auto expected = expected_.find(message.in_reply_to);
    if (expected != expected_.end()) expected->second(message);
    return;
  }
  if (message.performative == "failure"_sym && IsUndelivered(message)) {
    return NoteUndelivered(message.content);
  }
  if (reasoner_.choices().accept && !reasoner_.choices().accept(message)) return;
  const Term source = SourceOf(message.sender);
  if (!HasOwnHandling(reasoner_.plans())) return Perform(message, source);

  const std::string id =
      message.reply_with.empty() ? "mid" + std::to_string(++messages_named_) : message.reply_with;
  try {
    reasoner_.Post(Received(source, Term::Atom(message.performative),
                            message.content ? message.content : Term::EmptyList(), Term::Atom(id)));
  } catch (const LogicError& error) {
    Ignore(reasoner_.agent(), message, error.what());  // Its content is at the limit on nesting.
  }
}

void SpeechActs::NoteUndelivered(const Term& notice) {
  const Trigger event{Trigger::Kind::kAdded, WithDefaultSource(notice)};
  if (reasoner_.plans().Candidates(event)) return reasoner_.Post(event);
  reasoner_.agent().Warn(ToText(notice[0]) + " never read its '" + ToText(notice[1]) + "' of " +
                         Abbreviate(notice[2], Failure::kLongestQuote) + ": " + ToText(notice[3]));
}

bool SpeechActs::TakeOver(const Trigger& goal) {
  const Term& received = goal.literal;
  if (goal.kind != Trigger::Kind::kAchieve ||
      Predicate::Of(received) != Predicate{"kqml_received"_sym, 4} || !received[1].is_atom()) {
    return false;
  }
  const bool is_own = received[0] == Term::Atom("self"_sym);
  Perform({.performative = received[1].functor(),
           .sender = is_own ? reasoner_.agent().name() : ToText(received[0]),
           .content = Rename(received[2]),
           .reply_with = ToText(received[3])},
          received[0]);
  return true;
}

void SpeechActs::Perform(const Message& message, const Term& source) {
  Agent& agent = reasoner_.agent();
  std::string fault;
  try {
    if (Dispatch(message, source)) return;
    if (message.protocol.starts_with("fipa-") && message.in_reply_to.empty()) {
      return reasoner_.SetAlarm(kTimeToStartServing,
                                std::bind_front(Refer, std::ref(agent), message));
    }
    if (CountReaders(agent, message) > 1) return;  // Another behaviour knows what it means.
    fault = "no plan for +!kqml_received takes that performative";
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
  Ignore(agent, message, fault);
}

// Says whether it knows the performative.
bool SpeechActs::Dispatch(const Message& message, const Term& source) {
  const Symbol performative = message.performative;
  const Term& content = message.content;
  if (performative == "achieve"_sym || performative == "tell"_sym || performative == "untell"_sym ||
      performative == "unachieve"_sym || performative == "signal"_sym) {
    if (!content.is_list()) Absorb(performative, content, source);
    for (const Term& item : content.items()) Absorb(performative, item, source);
  } else if (performative == "askOne"_sym) {
    AnswerOne(message, source);
  } else if (performative == "askAll"_sym) {
    const std::vector<Term> all = FindAnswers(content, std::numeric_limits<std::size_t>::max());
    reasoner_.agent().Send(message.Reply("tell", Term::List(all)));
  } else if (performative == "tellHow"_sym) {
    Call(Literal(".add_plan", Anonymous(content), source));
  } else if (performative == "untellHow"_sym) {
    Call(Literal(".remove_plan", content, source));
  } else if (performative == "askHow"_sym) {
    AnswerHow(message);
  } else {
    return false;
  }
  return true;
}

void SpeechActs::Absorb(Symbol performative, const Term& content, const Term& source) {
  if (performative == "unachieve"_sym && !content.is_number() && !content.is_string()) {
    return DropDesire(reasoner_, content);
  }
  if (!content.is_literal()) {
    throw LogicError("its content " + Abbreviate(content, Failure::kLongestQuote) +
                     " is not a literal");
  }
  Term sourced = Credit(content, source);
  if (performative == "achieve"_sym) {
    reasoner_.Post({Trigger::Kind::kAchieve, std::move(sourced)});
  } else if (performative == "tell"_sym) {
    reasoner_.agent().beliefs().Add(sourced);
  } else if (performative == "untell"_sym) {
    reasoner_.agent().beliefs().Remove(sourced);
  } else {
    reasoner_.Post({Trigger::Kind::kAdded, Annotated(sourced, {Term::Atom("signal"_sym)})});
  }
}

// Plans are made from terms by the language that they are written in, so its actions do that.
void SpeechActs::Call(const Term& action) {
  static_cast<void>(reasoner_.agent().beliefs().Ask(action));
}

// An answer carries the belief's annotations, so that the asker learns where it came from.
std::vector<Term> SpeechActs::FindAnswers(const Term& question, std::size_t most) {
  const bool is_belief = question.is_literal() && question.op() == Operator::kNone;
  const Term query = is_belief ? WithOpenAnnotations(question) : question;
  std::vector<Term> answers;
  Solver solver(reasoner_.agent().beliefs());
  const Solver::Mark search = solver.Open(query, 0);
  while (answers.size() < most && solver.Next(search)) {
    const Term answer = solver.bindings().Show(query, 0);
    answers.push_back(answer.is_literal() ? WithoutOwnSource(answer) : answer);
  }
  return answers;
}

void SpeechActs::AnswerOne(const Message& question, const Term& source) {
  Agent& agent = reasoner_.agent();
  const auto answer = [&agent, question](bool known, const Term& content) {
    agent.Send(question.Reply(known ? "tell" : "untell", content));
  };
  const std::vector<Term> known = FindAnswers(question.content, 1);
  if (!known.empty()) return answer(true, known.front());
  const Trigger test{Trigger::Kind::kTest, WithSource(question.content, source)};
  if (!test.literal.is_literal() || !reasoner_.plans().Candidates(test)) {
    return answer(false, question.content);
  }
  reasoner_.Pursue(test, [answer](const Outcome& outcome, const Term& goal) {
    answer(static_cast<bool>(outcome), WithoutSources(goal));
  });
}

void SpeechActs::AnswerHow(const Message& question) {
  const std::optional<Term> found = reasoner_.agent().beliefs().Ask(
      Literal(".relevant_plans", question.content, Term::Variable()));
  reasoner_.agent().Send(
      question.Reply("tellHow", found ? Anonymous((*found)[1]) : Term::EmptyList()));
}

}  // namespace tandem
