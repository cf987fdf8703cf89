#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "agents/bdi/action.h"
#include "agents/bdi/trigger.h"
#include "agents/runtime/message.h"

// The standard actions are defined by subject, each in the file of its name.
namespace tandem::agentspeak {

using Call = const ActionCall&;

/// The standard actions and functions, with their manual. A signature such as
/// `.range(X, From, To[, Step])` gives the name and the number of arguments, so the two cannot
/// disagree. `...` is any number more.
class Catalogue {
 public:
  struct Entry {
    std::string_view subject;
    std::string_view signature;
    std::string_view summary;
  };

  [[nodiscard]] const ActionTable& table() const { return table_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  /// What the definitions that follow are about.
  void Begin(std::string_view subject) { subject_ = subject; }
  void Define(std::string_view signature, std::string_view summary, Outcome (*action)(Call));
  void Define(std::string_view signature, std::string_view summary, bool (*action)(Call));
  /// For one that cannot fail.
  void Define(std::string_view signature, std::string_view summary, void (*action)(Call));
  void DefineFunction(std::string_view signature, std::string_view summary,
                      const Function& function);

 private:
  void Add(std::string_view signature, std::string_view summary, std::function<Outcome(Call)> run);

  ActionTable table_;
  std::vector<Entry> entries_;
  std::string_view subject_;
};

void DefineAgentActions(Catalogue& catalogue);
void DefineBeliefActions(Catalogue& catalogue);
void DefineCollectionActions(Catalogue& catalogue);
void DefineDirectoryActions(Catalogue& catalogue);
void DefineFipaActions(Catalogue& catalogue);
void DefineGoalActions(Catalogue& catalogue);
void DefineListActions(Catalogue& catalogue);
void DefineMathFunctions(Catalogue& catalogue);
void DefineMessageActions(Catalogue& catalogue);
void DefineOutputActions(Catalogue& catalogue);
void DefinePlanActions(Catalogue& catalogue);
void DefineTermActions(Catalogue& catalogue);
void DefineTextActions(Catalogue& catalogue);
void DefineTimeActions(Catalogue& catalogue);

// What several subjects need.

/// An argument that is a length of time. Plans count in milliseconds.
inline Duration Milliseconds(Call call, std::size_t index) {
  return FromSeconds(call.Number(index) / 1e3);
}

inline double ToMilliseconds(Duration duration) {
  return std::chrono::duration<double, std::milli>(duration).count();
}

inline Term Count(std::size_t count) { return Term::Number(static_cast<double>(count)); }

/// Offers each item of `list()` in turn to the argument at `index`.
template <class List>
bool UnifyWithEach(Call call, std::size_t index, List list) {
  return call.ForEach(list, [&](const Term& item) { return call.Unify(index, item); });
}

/// Adds the name or the list of names that is the first argument. `self` is the caller.
void AddReceivers(Call call, std::vector<std::string>& names);
/// Fails with `receiver_not_found`, for a message that could not be sent.
[[nodiscard]] Failure NoSuchReceiver(const Agent& agent, const Message& message);
/// The items of a list, or else the term alone.
[[nodiscard]] std::vector<Term> OneOrMany(const Term& term);
/// An argument that is `{ +!goal }` or `"+!goal"`.
[[nodiscard]] Trigger EventArgument(Call call, std::size_t index);
/// An argument that is a literal, or a variable that stands for any.
[[nodiscard]] Term PatternArgument(Call call, std::size_t index);
/// Where the step is that makes the call, or that the query is made for.
[[nodiscard]] SourcePosition PositionOf(Call call);
/// `literal[code_line(Line), code_src(File)]`.
[[nodiscard]] Term WithPosition(const Term& literal, const SourcePosition& position);

/// A string for each character of `text`, and back.
[[nodiscard]] std::vector<Term> Characters(std::string_view text);
[[nodiscard]] Term Joined(std::span<const Term> items);

/// From 0 up to 1, from the sequence that `.set_random_seed` restarts.
[[nodiscard]] double Chance(Call call);
/// An agent's plans as a file would have them.
[[nodiscard]] std::string PlansAsText(Reasoner& reasoner, bool to_read_back);

}  // namespace tandem::agentspeak
