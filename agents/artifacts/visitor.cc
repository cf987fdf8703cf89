#include "agents/artifacts/visitor.h"

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "agents/artifacts/protocol.h"
#include "agents/logic/variables.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem::artifacts {
namespace {

Failure FailureOf(const Term& answer) {
  Failure failure(ToText(answer[1]), ToText(answer[2]));
  failure.annotations = ToVector(answer[3]);
  return failure;
}

// An agent's end of the talk with the keeper.
class Visitor final : public Behaviour {
 public:
  Visitor(Agent& agent, BdiBehaviour& mind) : Behaviour(agent, "its artifacts"), mind_(mind) {
    AcceptAlone(Template::Sender(kKeeper));
    Post(agent, kKeeper, "subscribe"_sym, Term::EmptyList());
  }

  Task<Outcome> Act(ActionCall call) {
    Term action = call.Whole();
    if (action.op() == Operator::kBuiltin) {
      co_return Failure("action_failed", "there is no action " + action.functor().name());
    }
    // Its identifier is wanted here, whether or not the plan asks for it.
    const bool joins = action.functor().local() == "joinWorkspace";
    if (joins && action.arity() == 1) {
      action = Term::Structure(action.functor(), std::array{action[0], Term::Variable()},
                               action.annotations());
    }
    const Term answer = co_await Ask(call.intention(), action);
    if (IsLiteral(answer, "failed", 4)) co_return FailureOf(answer);
    for (const Term& output : answer[1].items()) {
      const auto index = static_cast<std::size_t>(output[0].number());
      if (joins) MakeCurrent(call.intention(), output[1]);
      if (index >= call.size() || call.Unify(index, output[1])) continue;
      co_return Failure("action_failed",
                        "its result is " + Abbreviate(output[1], Failure::kLongestQuote) +
                            ", which argument " + std::to_string(index + 1) + " does not match");
    }
    co_return true;
  }

 private:
  struct Question {
    const Intention* asker;
    Term answer;
  };

  Task<Term> Ask(const Intention& asker, Term action) {
    const double number = ++questions_asked_;
    const auto current = current_.find(asker.id());
    const Term workspace = current != current_.end() ? current->second : Term::Atom("none"_sym);
    Post(agent(), kKeeper, "request"_sym,
         Term::Structure("do"_sym, std::array{Term::Number(number), Detach(action), workspace}));

    const Question& question = open_[number] = {&asker};
    const Cleanup withdraw([this, number] {
      if (!open_.extract(number).mapped().answer && !done()) {
        Post(agent(), kKeeper, "cancel"_sym, Term::Number(number));
      }
    });
    Wait wait = Doze("the operation " + std::string(action.functor().local()));
    while (!question.answer) co_await wait;
    co_return question.answer;
  }

  void MakeCurrent(const Intention& intention, const Term& workspace) {
    std::erase_if(current_, [this](const auto& entry) {
      return std::ranges::count(mind_.reasoner().intentions(), entry.first, &Intention::id) == 0;
    });
    current_[intention.id()] = workspace;
  }

  Task<> Run() override {
    Wait news = Until({"news of them", WaitReason::Kind::kService}, [this] { return has_mail(); });
    while (true) {
      co_await news;
      const std::unique_ptr<Message> message = TakeMail();
      if (mind_.done()) co_return;
      if (IsUndelivered(*message)) NoteUndelivered(message->content);
      for (const Term& item : message->content.items()) Hear(item);
    }
  }

  // One that was too large is not quoted.
  void NoteUndelivered(const Term& notice) {
    const std::string why = "the operation did not reach its workspace: " + ToText(notice[3]);
    if (!IsLiteral(notice[2], "do", 3)) return agent().Warn(why);
    Hear(Literal("failed", notice[2][0], "action_failed", Term::String(why), Term::EmptyList()));
  }

  void Hear(const Term& item) {
    const Symbol verb = item.functor();
    if (verb == "add"_sym) return agent().beliefs().AddApart(item[0]);
    if (verb == "remove"_sym) return static_cast<void>(agent().beliefs().Remove(item[0]));
    if (verb == "signal"_sym) return mind_.reasoner().Post({Trigger::Kind::kAdded, item[0]});
    if (verb == "print"_sym) return agent().Print(item[0].string());
    const auto question = open_.find(item[0].number());
    if (question == open_.end()) return;
    question->second.answer = item;
    mind_.reasoner().Rouse(*question->second.asker);
  }

  BdiBehaviour& mind_;
  std::map<double, Question> open_;
  double questions_asked_ = 0;
  std::map<std::uint64_t, Term> current_;  // The workspace that each intention last joined.
};

class InWorkspaces final : public Situation {
 public:
  explicit InWorkspaces(std::shared_ptr<Visitor> visitor) : visitor_(std::move(visitor)) {}

  // Percepts come as mail.
  [[nodiscard]] bool has_news() const override { return false; }
  void Perceive() override {}
  Task<Outcome> Act(ActionCall call) override { return visitor_->Act(std::move(call)); }

 private:
  std::shared_ptr<Visitor> visitor_;
};

}  // namespace

void EnterWorkspaces(BdiBehaviour& mind) {
  mind.reasoner().set_situation(std::make_unique<InWorkspaces>(mind.agent().Add<Visitor>(mind)));
}

}  // namespace tandem::artifacts
