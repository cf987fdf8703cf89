#include <algorithm>
#include <list>
#include <map>

#include "agents/artifacts/stock/stock.h"
#include "agents/logic/bindings.h"

namespace tandem::artifacts {
namespace {

// CArtAgO hands Java each atom and structure as a string, and plans count on getting that back.
Term AsStored(const Term& field) {
  if (field.is_list()) {
    std::vector<Term> items = ToVector(field);
    for (Term& item : items) item = AsStored(item);
    return Term::List(items, OpenTail(field));
  }
  const bool is_truth = field == internal::Written(true) || field == internal::Written(false);
  if (!field.is_literal() || is_truth) return field;
  std::string text;
  internal::Read(field, text);
  return Term::String(text);
}

// A tuple space, as in Linda. The oldest tuple that matches is the one that is found.
class Blackboard final : public Artifact {
 public:
  Blackboard() {
    AddOperation("out", &Blackboard::Put);
    AddOperation("in", &Blackboard::Await<true>);
    AddOperation("rd", &Blackboard::Await<false>);
    AddOperation("inp", &Blackboard::Try<true>);
    AddOperation("rdp", &Blackboard::Try<false>);
  }

 private:
  static constexpr std::size_t kMostTuples = 1'000'000;
  using Tuples = std::list<Term>;

  Outcome Put(const std::string& name, std::span<Term> fields) {
    const Term tuple = AsStored(Term::List(fields));
    if (!tuple.is_ground()) return Failed("a tuple cannot have an unbound variable");
    if (count_ == kMostTuples) return Failed("a blackboard holds at most a million tuples");
    tuples_[name].push_back(tuple);
    ++count_;
    return true;
  }

  template <bool kTakes>
  Task<Outcome> Await(std::string name, std::span<Term> fields) {
    const Term pattern = AsStored(Term::List(fields));
    co_await Until("a tuple", [&] { return Find(name, pattern).has_value(); });
    co_return Try<kTakes>(name, fields);
  }

  template <bool kTakes>
  Outcome Try(const std::string& name, std::span<Term> fields) {
    const std::optional<Tuples::iterator> found = Find(name, AsStored(Term::List(fields)));
    if (!found) return Failed("no_match");
    auto field = fields.begin();
    for (const Term& value : (*found)->items()) {
      if (!field->is_ground()) *field = value;
      ++field;
    }
    if (kTakes) Erase(name, *found);
    return true;
  }

  std::optional<Tuples::iterator> Find(const std::string& name, const Term& pattern) {
    const auto named = tuples_.find(name);
    if (named == tuples_.end()) return std::nullopt;
    const auto found = std::ranges::find_if(
        named->second, [&](const Term& tuple) { return CanUnify(pattern, tuple); });
    return found != named->second.end() ? std::optional(found) : std::nullopt;
  }

  void Erase(const std::string& name, Tuples::iterator tuple) {
    Tuples& named = tuples_.at(name);
    named.erase(tuple);
    if (named.empty()) tuples_.erase(name);
    --count_;
  }

  std::map<std::string, Tuples> tuples_;
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Artifact> MakeBlackboard() { return std::make_unique<Blackboard>(); }

}  // namespace tandem::artifacts
