#include "scenarios/soccer/learner.h"

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "agents/logic/annotations.h"
#include "agents/plans/plans.h"

namespace soccer {
namespace {

using tandem::Literal;
using tandem::Option;
using tandem::Term;
using tandem::plans::any;
using tandem::plans::Mind;
using tandem::plans::Self;

constexpr tandem::plans::Belief<"reward", int, double> reward;
constexpr tandem::plans::Belief<"phase", tandem::Symbol> phase;
constexpr tandem::plans::Var<"R", double> R;
constexpr tandem::plans::Var<"Policy", tandem::Symbol> Policy;

constexpr double kCuriosity =
    0.25;  // The share of its choices that it makes by chance as it explores.

class Learner {
 public:
  explicit Learner(tandem::Agent& agent) : agent_(agent) {}

  std::size_t Choose(std::span<const Option> options) {
    const auto is_learned = [](const Option& option) {
      return HasAnnotation(option.plan->label, Literal("learned"));
    };
    if (policy_ == "written" || options.size() == 1 || !std::ranges::all_of(options, is_learned))
      return 0;
    const Term situation =
        agent_.beliefs().Ask(Literal("situation", Term::Variable())).value_or(Term());
    const auto choice_of = [&](const Option& option) {
      return Choice(situation, option.plan->label.functor().name());
    };
    const auto worth = [&](const Option& option) { return records_[choice_of(option)].mean; };
    std::size_t index = std::ranges::max_element(options, {}, worth) - options.begin();
    if (policy_ != "explore") return index;
    if (agent_.random().Uniform() < kCuriosity) index = agent_.random().Index(options.size());
    made_.insert(choice_of(options[index]));
    return index;
  }

  // Each choice of the episode shares in it. Later episodes count for more, since what follows a
  // choice improves as it learns.
  void Reward(double earned) {
    constexpr int kMemory = 30;
    for (const Choice& choice : std::exchange(made_, {})) {
      Record& record = records_[choice];
      record.mean += (earned - record.mean) / std::min(++record.tries, kMemory);
    }
  }

  void set_policy(std::string policy) { policy_ = std::move(policy); }

 private:
  using Choice = std::pair<Term, std::string>;  // The situation, and the plan's label.
  struct Record {
    double mean = 0;
    int tries = 0;
  };

  tandem::Agent& agent_;
  std::string policy_ = "written";
  std::map<Choice, Record> records_;
  std::set<Choice> made_;
};

}  // namespace

void AddLearning(tandem::BdiBehaviour& mind) {
  const auto learner = std::make_shared<Learner>(mind.agent());
  mind.choices().plan = [learner](const tandem::Trigger&, std::span<const Option> options) {
    return learner->Choose(options);
  };
  Mind plans(mind.agent());
  plans.On(reward(any, R)).Run([learner](Self&, double earned) { learner->Reward(earned); });
  plans.On(phase(Policy)).Run([learner](Self&, tandem::Symbol policy) {
    learner->set_policy(policy.name());
  });
}

}  // namespace soccer
