#include "sim/goal.h"

#include <numbers>

#include "agents/logic/code_terms.h"
#include "agents/logic/solver.h"
#include "agents/platform/codec.h"
#include "agents/robot/cell/goal_facts.h"
#include "agents/robot/devices/cell_facts.h"

namespace tandem::sim {
namespace {

constexpr std::uint64_t kMostSteps = 50'000'000;

// The rule `name(A, B) :- builtin(name(A, B))`.
Term Forwarding(const robot::GoalFact& fact, std::string_view builtin) {
  std::vector<Term> arguments;
  while (arguments.size() < fact.arity) arguments.push_back(Term::Variable());
  const Term head = Term::Structure(Symbol(fact.name), arguments);
  return RuleTerm(head, Literal(builtin, head));
}

bool UnifyOrUndo(Solver& solver, const Term& asked, const Term& fact) {
  const Solver::Mark before = solver.mark();
  if (fact && solver.bindings().Unify(asked, fact)) return true;
  solver.Undo(before);
  return false;
}

// How far a piece is turned from `wanted`, by the nearest of the turns that leave it looking alike.
double TurnFrom(double wanted, const Referee::Finding& piece) {
  if (piece.symmetry == 0) return 0;
  return std::remainder(piece.yaw - wanted, 2 * std::numbers::pi / piece.symmetry);
}

bool IsTurnedAsAsked(const Term& asked, const Referee::Finding& piece) {
  if (asked[1] == Term::Atom("any")) return true;
  if (!asked[1].is_number() || !asked[2].is_number()) {
    throw LogicError("angle(Piece, Angle, Tolerance) needs two numbers");
  }
  return std::abs(TurnFrom(asked[1].number(), piece)) <= asked[2].number();
}

}  // namespace

Goal::Goal(const std::string& packed, const World& world, const Referee& referee)
    : world_(world), referee_(referee) {
  wire::Term encoded;
  if (!encoded.ParseFromString(packed)) throw std::invalid_argument("the goal is damaged");
  const Term rules = Decode(encoded);
  NoteNames(rules);
  for (const Term& rule : rules.items()) rules_.Add(rule, Position::kLast);
  for (const robot::GoalFact& fact : robot::kFactsOfPieces) rules_.Add(Forwarding(fact, ".piece"));
  for (const robot::GoalFact& fact : robot::kFactsOfTheRun) rules_.Add(Forwarding(fact, ".run"));
  for (const robot::Place& place : world.cell().places) {
    for (const Term& fact : robot::FactsAbout(place)) rules_.Add(fact, Position::kLast);
  }
  rules_.set_builtins(this);
  Update();
}

void Goal::NoteNames(const Term& formula) {
  if (formula.is_literal() && formula.arity() == 1) {
    names_time_ |= formula.functor().name() == "time";
    names_supply_ |= formula.functor().name() == "to_come";
  }
  for (const Term& part : formula.args()) NoteNames(part);
}

void Goal::Update() {
  const bool is_due = awaits_time() && world_.time() % kTick == Duration::zero();
  if (std::exchange(revision_, referee_.revision()) == referee_.revision() && !is_due) return;
  Solver solver(rules_);
  solver.set_budget(kMostSteps);
  try {
    const bool holds = solver.Prove(Term::Atom("goal"), 0);
    met_ = holds ? std::optional(met_.value_or(world_.time())) : std::nullopt;
  } catch (const LogicError& error) {
    throw std::runtime_error(std::string("the scenario's goal cannot be decided: ") + error.what());
  }
}

bool Goal::Prove(BuiltinCall& call) {
  Solver& solver = call.solver;
  const auto argument = [&](std::size_t i) {
    return solver.bindings().Instantiate(call.pattern[i], call.base);
  };
  const std::string& name = call.pattern.functor().name();
  if (name == ".count") {
    const std::size_t count = solver.Collect(Term::Number(0), call.pattern[0], call.base).size();
    return UnifyOrUndo(solver, argument(1), Term::Number(static_cast<double>(count)));
  }
  const Term asked = argument(0);
  if (name == ".piece") return ProveOfSomePiece(call, asked);
  if (name == ".run") {
    const bool is_time = asked.functor().name() == "time";
    const double value = is_time ? ToSeconds(world_.time()) : world_.pieces_to_feed();
    return UnifyOrUndo(solver, asked[0], Term::Number(value));
  }
  if (name != ".member") throw LogicError("a goal cannot call " + name);
  for (Term rest = call.resumed ? call.resumed : argument(1); rest.is_cons(); rest = rest.tail()) {
    if (!UnifyOrUndo(solver, asked, rest.head())) continue;
    call.resume_from = rest.tail();
    return true;
  }
  return false;
}

Term Goal::Evaluate(BuiltinCall& call) {
  if (call.pattern.arity() == 0) return Term::Number(std::numbers::pi);
  const Term value = call.solver.bindings().Instantiate(call.pattern[0], call.base);
  return value.is_number() ? Term::Number(std::abs(value.number())) : Term();
}

bool Goal::ProveOfSomePiece(BuiltinCall& call, const Term& asked) const {
  const bool is_named = asked[0].is_number();
  const Term& start = is_named ? asked[0] : call.resumed;
  const int least = start ? static_cast<int>(std::clamp(start.number(), 0.0, 1e9)) : 0;
  for (auto id = referee_.FirstPieceFrom(least); id; id = referee_.FirstPieceFrom(*id + 1)) {
    const bool holds = UnifyOrUndo(call.solver, asked, FactLike(asked, *id));
    if (is_named) return holds;
    if (!holds) continue;
    call.resume_from = Term::Number(*id + 1);
    return true;
  }
  return false;
}

Term Goal::FactLike(const Term& asked, int piece) const {
  const std::string& name = asked.functor().name();
  const Referee::Finding& found = referee_.FindingOn(piece);
  if (asked.arity() == 1) {
    const bool holds = name == "piece" ||
                       (name == "sorted" ? referee_.IsSorted(piece) : referee_.IsExcused(piece));
    return holds ? Literal(name, piece) : Term();
  }
  if (name == "shape") return Literal(name, piece, found.shape);
  if (name == "colour") return Literal(name, piece, found.colour);
  if (found.place == nullptr) return {};
  if (name == "place") return Literal(name, piece, found.place->name);
  if (name == "time") return Literal(name, piece, ToSeconds(found.since));
  if (asked.arity() == 2) return Literal(name, piece, TurnFrom(0, found));
  return IsTurnedAsAsked(asked, found) ? Literal(name, piece, asked[1], asked[2]) : Term();
}

}  // namespace tandem::sim
