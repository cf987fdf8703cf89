// Actions on the agent's library of plans.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/plan_terms.h"
#include "agents/agentspeak/spawner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/code_terms.h"
#include "agents/logic/open_literal.h"
#include "agents/logic/variables.h"

namespace tandem::agentspeak {
namespace {

using PlanPointer = std::shared_ptr<const Plan>;

struct Inclusions {
  int count = 0;
};

PlanLibrary& Library(Call call) { return call.reasoner().plans(); }

Term LabelOf(const Plan& plan) {
  if (!plan.label) return Literal("nolabel");
  return ValueOf({plan.label, {}, static_cast<std::uint32_t>(plan.variables.size())});
}

// All but its label, in a form that can be compared.
Term Substance(const Plan& plan) {
  PlanTerm parts = PlanTerm::Of(PlanTermOf(plan));
  parts.label = {};
  return Generalise(parts.Whole()).term;
}

PlanPointer FindEqual(const PlanLibrary& library, const Plan& plan) {
  const PlanLibrary::Family family = library.Candidates(plan.trigger);
  PlanPointer equal;
  const auto is_equal = [&](const PlanPointer& other) {
    if (other->body->size() == plan.body->size() && Substance(*other) == Substance(plan))
      equal = other;
    return equal != nullptr;
  };
  if (family) family->Search(plan.trigger.literal, is_equal);
  return equal;
}

void Relabel(PlanLibrary& library, const Plan& plan, Term label) {
  if (label == plan.label) return;
  auto changed = std::make_shared<Plan>(plan);
  changed->label = std::move(label);
  library.Replace(plan, changed);
}

// A plan that the agent has already only gains a source.
void Learn(Reasoner& reasoner, std::shared_ptr<Plan> plan, const Term& source, Position position) {
  PlanLibrary& library = reasoner.plans();
  const Term credit = Literal("source", source);
  if (const PlanPointer known = FindEqual(library, *plan)) {
    if (known->label) Relabel(library, *known, Annotated(known->label, {credit}));
    return;
  }
  if (IsAnonymous(plan->label)) {
    plan->label = Named(plan->label, library.additions() + 1);
  } else if (library.Labelled(plan->label)) {
    throw LogicError("there is already a plan with the label " + plan->label.functor().name());
  }
  plan->label = Annotated(plan->label, {credit});
  library.Add(std::move(plan), position);
}

void AddPlan(Call call) {
  const Term source = call.size() > 1 ? call[1] : Literal("self");
  const bool is_first = call.size() > 2 && call[2] == Literal("begin");
  for (const Term& item : OneOrMany(call[0])) {
    std::shared_ptr<Plan> plan;
    try {
      plan = item.is_string()
                 ? std::make_shared<Plan>(*ParsePlan(item.string(), call.reasoner().actions()))
                 : Compile(item, PositionOf(call));
    } catch (const InputError& error) {
      throw ArgumentError(error.what());
    }
    Learn(call.reasoner(), std::move(plan), source, is_first ? Position::kFirst : Position::kLast);
  }
}

// By its label, or by the plan itself. Null if the agent has none such.
PlanPointer Identify(Call call, Term name) {
  if (name.op() == Operator::kPlan) {
    const Term label = PlanTerm::Of(name).label;
    if (!label.is_literal()) return FindEqual(Library(call), *Compile(name, {}));
    name = label;
  }
  if (name.is_string())
    name = Term::Atom(name.string().substr(name.string().starts_with('@') ? 1 : 0));
  if (!name.is_literal()) throw ArgumentError(Abbreviate(name, 200) + " is not a label or a plan");
  return Library(call).Labelled(name);
}

// A plan lasts while it has a source, as a belief does.
void RemovePlan(Call call) {
  const Term credit = Literal("source", call.size() > 1 ? call[1] : Literal("self"));
  for (const Term& name : OneOrMany(call[0])) {
    const PlanPointer plan = Identify(call, name);
    if (!plan || !HasAnnotation(plan->label, credit)) continue;
    std::vector<Term> kept = ToVector(plan->label.annotations());
    std::erase(kept, credit);
    const Term label = WithAnnotations(plan->label, kept);
    HasSource(label) ? Relabel(Library(call), *plan, label) : Library(call).Remove(*plan);
  }
}

Plans Relevant(Call call) {
  Trigger event = EventArgument(call, 0);
  if (!HasSource(event.literal)) {
    OpenLiteral open = OpenLiteral::Of(event.literal);
    open.annotations = Term::Cons(Literal("source", Term::Variable()), open.annotations);
    event.literal = open.Whole();
  }
  const PlanLibrary::Family family = Library(call).Candidates(event);
  Plans relevant;
  const auto consider = [&](const PlanPointer& plan) {
    const std::uint32_t slots = plan->variables.size();
    if (CanUnify(ValueOf({plan->trigger.literal, {}, slots}), event.literal))
      relevant.push_back(plan);
    return false;
  };
  if (family) family->Search(event.literal, consider);
  return relevant;
}

Term TermsOf(const Plans& plans) {
  std::vector<Term> terms;
  for (const PlanPointer& plan : plans) terms.push_back(PlanTermOf(*plan));
  return Term::List(terms);
}

bool RelevantPlans(Call call) {
  const Plans plans = Relevant(call);
  std::vector<Term> labels;
  for (const PlanPointer& plan : plans) labels.push_back(LabelOf(*plan));
  return call.Unify(1, TermsOf(plans)) && (call.size() < 3 || call.Unify(2, Term::List(labels)));
}

bool RelevantPlan(Call call) {
  if (const Term plan = call[1]; call[0].is_variable() && plan.op() == Operator::kPlan) {
    return call.Unify(0, PlanTerm::Of(plan).trigger);
  }
  return UnifyWithEach(call, 1, [&] { return TermsOf(Relevant(call)); });
}

bool PlanLabel(Call call) {
  const Term given = call[0];
  if (given.is_variable() && !call[1].is_variable()) {
    const PlanPointer plan = Identify(call, call[1]);
    return plan && call.Unify(0, PlanTermOf(*plan));
  }
  if (given.op() == Operator::kPlan && call[1].is_variable()) return call.Unify(1, given[0]);
  return call.ForEach(
      [&] { return TermsOf(Library(call).all()); },
      [&](const Term& plan) { return call.Unify(1, plan[0]) && call.Unify(0, plan); });
}

std::string AsInAFile(const Plan& plan, bool to_read_back) {
  const Term term = PlanTermOf(plan);
  std::string text = to_read_back ? ToString(term) : Printed(term);
  text = text.substr(2, text.size() - 4);
  return plan.subplans ? text : text + '.';
}

void ListPlans(Call call) {
  if (call.size() == 0) return call.agent().Print(PlansAsText(call.reasoner(), false));
  for (const PlanPointer& plan : Relevant(call)) call.agent().Print(AsInAFile(*plan, false));
}

bool Include(Call call) {
  Reasoner& reasoner = call.reasoner();
  const std::string serial = std::to_string(++reasoner.Kept<Inclusions>().count);
  Module module{.tag = serial + '_'};
  if (call.size() > 1) module.space = call[1].is_variable() ? "ns" + serial : call.Text(1);
  const SourceFinder& find = Spawner::Of(reasoner).finder();
  Program program = Compile(ParseSyntax(find(call.Text(0), PositionOf(call).file.name()),
                                        reasoner.actions(), find, module));
  for (const PlanPointer& plan : std::exchange(program.plans, {})) {
    Learn(reasoner, std::make_shared<Plan>(*plan), Literal("self"), Position::kLast);
  }
  BdiBehaviour::Of(call.agent())->Load(program);
  return call.size() < 2 || !call[1].is_variable() || call.Unify(1, Term::Atom(module.space));
}

}  // namespace

std::string PlansAsText(Reasoner& reasoner, bool to_read_back) {
  std::string text;
  std::optional<Symbol> file;
  for (const PlanPointer& plan : reasoner.plans().all()) {
    if (std::exchange(file, plan->position.file) != plan->position.file) {
      text += "\n\n// plans from " + UrlOf(plan->position) + "\n\n";
    }
    text += AsInAFile(*plan, to_read_back) + '\n';
  }
  return text + '\n';
}

void DefinePlanActions(Catalogue& catalogue) {
  catalogue.Begin("Plans");
  catalogue.Define(
      ".add_plan(Plans[, Source[, Where]])",
      "Adds a plan, as a term or a string, or a list of them: last, or with `begin` first",
      AddPlan);
  catalogue.Define(".remove_plan(Labels[, Source])",
                   "Takes that source, or `self`, from each. A plan goes with its last source.",
                   RemovePlan);
  catalogue.Define(".plan_label(Plan, Label)", "Either from the other, or each pair", PlanLabel);
  catalogue.Define(".relevant_plans(Event, Plans[, Labels])", "Those whose triggers match",
                   RelevantPlans);
  catalogue.Define(".relevant_plan(Event, Plan)", "Each of them in turn", RelevantPlan);
  catalogue.Define(".list_plans[(Event)]", "Prints them, or every plan", ListPlans);
  catalogue.Define(".include(File[, Namespace])",
                   "Loads a file. A variable is given a new namespace.", Include);
}

}  // namespace tandem::agentspeak
