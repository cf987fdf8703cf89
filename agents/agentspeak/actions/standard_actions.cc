#include "agents/agentspeak/actions/standard_actions.h"

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/manual.h"
#include "agents/agentspeak/parser.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

std::string_view NameIn(std::string_view signature) {
  return signature.substr(0, signature.find_first_of("[("));
}

// Each argument is one word that starts with a capital.
Action ShapeOf(std::string_view signature) {
  Action action;
  int brackets = 0;
  for (std::size_t i = NameIn(signature).size(); i < signature.size(); ++i) {
    if (signature[i] == '[' || signature[i] == ']') brackets += signature[i] == '[' ? 1 : -1;
    if (!StartsVariable(signature[i])) continue;
    ++action.most_arguments;
    if (brackets == 0) ++action.least_arguments;
    i += WordLength(signature.substr(i)) - 1;
  }
  if (signature.find("...") != std::string_view::npos) action.most_arguments = Action::kAnyNumber;
  return action;
}

const Catalogue& Standard() {
  static const Catalogue kCatalogue = [] {
    Catalogue catalogue;
    for (const auto define :
         {DefineBeliefActions, DefineGoalActions, DefinePlanActions, DefineMessageActions,
          DefineDirectoryActions, DefineFipaActions, DefineAgentActions, DefineListActions,
          DefineTextActions, DefineTermActions, DefineCollectionActions, DefineOutputActions,
          DefineTimeActions, DefineMathFunctions}) {
      define(catalogue);
    }
    return catalogue;
  }();
  return kCatalogue;
}

}  // namespace

const ActionTable& StandardActions() { return Standard().table(); }

std::string StandardActionsManual() {
  std::string text;
  std::string_view subject;
  for (const Catalogue::Entry& entry : Standard().entries()) {
    if (std::exchange(subject, entry.subject) != entry.subject) {
      text.append(text.empty() ? "" : "\n")
          .append("| ")
          .append(subject)
          .append(" | |\n|---|---|\n");
    }
    text.append("| `").append(entry.signature).append("` | ").append(entry.summary).append(" |\n");
  }
  return text;
}

std::string_view SignatureOf(std::string_view name) {
  const std::vector<Catalogue::Entry>& entries = Standard().entries();
  const auto found =
      std::ranges::find(entries, name, [](const auto& e) { return NameIn(e.signature); });
  return found != entries.end() ? found->signature : "";
}

void Catalogue::Add(std::string_view signature, std::string_view summary,
                    std::function<Outcome(Call)> run) {
  Action action = ShapeOf(signature);
  action.run = std::move(run);
  table_.Add(NameIn(signature), std::move(action));
  entries_.push_back({subject_, signature, summary});
}

void Catalogue::Define(std::string_view signature, std::string_view summary,
                       Outcome (*action)(Call)) {
  Add(signature, summary, action);
}

void Catalogue::Define(std::string_view signature, std::string_view summary, bool (*action)(Call)) {
  Add(signature, summary, action);
}

void Catalogue::Define(std::string_view signature, std::string_view summary, void (*action)(Call)) {
  Add(signature, summary, [action](Call call) {
    action(call);
    return true;
  });
}

void Catalogue::DefineFunction(std::string_view signature, std::string_view summary,
                               const Function& function) {
  const Action shape = ShapeOf(signature);
  for (std::size_t arity = shape.least_arguments; arity <= shape.most_arguments; ++arity) {
    table_.AddFunction(NameIn(signature), arity, function);
  }
  entries_.push_back({subject_, signature, summary});
}

std::vector<Term> OneOrMany(const Term& term) {
  return term.is_list() ? ToVector(term) : std::vector{term};
}

Trigger EventArgument(Call call, std::size_t index) {
  Term event = call[index];
  try {
    if (event.is_string()) event = ParseTerm('{' + ToText(event) + '}');
  } catch (const InputError&) {
    // It is rejected below, as any other string is.
  }
  const std::optional<Trigger> trigger = ToTrigger(event);
  if (!trigger) call.Reject(index, "an event, such as { +!goal }");
  return *trigger;
}

Term PatternArgument(Call call, std::size_t index) {
  Term pattern = call[index];
  if (!pattern.is_literal() && !pattern.is_variable() && !pattern.is_open_literal()) {
    call.Reject(index, "a literal or a variable");
  }
  return pattern;
}

SourcePosition PositionOf(Call call) {
  Intention* intention = call.reasoner().running();
  if (intention == nullptr || intention->frames().empty()) return {};
  return intention->top().plan->body->Describe(intention->top().step).position;
}

Term WithPosition(const Term& literal, const SourcePosition& position) {
  return Annotated(literal, {Literal("code_line", position.line),
                             Literal("code_src", Term::String(UrlOf(position)))});
}

}  // namespace tandem::agentspeak
