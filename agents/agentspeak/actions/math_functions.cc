// The functions of arithmetic, chance and time.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "agents/agentspeak/actions/groups.h"
#include "agents/runtime/agent.h"

namespace tandem::agentspeak {
namespace {

using Call = const ActionCall&;
using Numbers = std::vector<double>;

// Adds a function that waits for its arguments to be ground.
template <class Compute>
void Define(ActionTable& table, std::string_view name, std::size_t arity, Compute compute) {
  table.AddFunction(name, arity, [compute](Call call) {
    for (std::size_t i = 0; i < call.size(); ++i) {
      if (!call[i].is_ground()) return Term();
    }
    return Term::Number(compute(call));
  });
}

void DefineUnary(ActionTable& table, std::string_view name, double (*compute)(double)) {
  Define(table, name, 1, [compute](Call call) { return compute(call.Number(0)); });
}

Numbers NumbersIn(Call call, std::size_t least) {
  if (call.size() == 2) return {call.Number(0), call.Number(1)};
  const Term list = call.List(0);
  Numbers numbers;
  for (const Term& item : list.items()) {
    if (!item.is_number()) call.Reject(0, "a list of numbers");
    numbers.push_back(item.number());
  }
  if (numbers.size() < least) call.Reject(0, "a list with a number in it");
  return numbers;
}

double Sum(const Numbers& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

double Mean(Call call) {
  const Numbers numbers = NumbersIn(call, 1);
  return Sum(numbers) / static_cast<double>(numbers.size());
}

double Chance(Call call) { return call.agent().random().Uniform(); }

}  // namespace

void AddMathFunctions(ActionTable& table) {
  DefineUnary(table, "math.abs", [](double x) { return std::abs(x); });
  DefineUnary(table, "math.acos", [](double x) { return std::acos(x); });
  DefineUnary(table, "math.asin", [](double x) { return std::asin(x); });
  DefineUnary(table, "math.atan", [](double x) { return std::atan(x); });
  DefineUnary(table, "math.ceil", [](double x) { return std::ceil(x); });
  DefineUnary(table, "math.cos", [](double x) { return std::cos(x); });
  DefineUnary(table, "math.floor", [](double x) { return std::floor(x); });
  DefineUnary(table, "math.log", [](double x) { return std::log(x); });
  DefineUnary(table, "math.round", [](double x) { return std::floor(x + 0.5); });
  DefineUnary(table, "math.sin", [](double x) { return std::sin(x); });
  DefineUnary(table, "math.sqrt", [](double x) { return std::sqrt(x); });
  DefineUnary(table, "math.tan", [](double x) { return std::tan(x); });
  Define(table, "math.e", 0, [](Call) { return std::numbers::e; });
  Define(table, "math.pi", 0, [](Call) { return std::numbers::pi; });

  for (const std::size_t arity : {1, 2}) {
    Define(table, "math.min", arity,
           [](Call call) { return std::ranges::min(NumbersIn(call, 1)); });
    Define(table, "math.max", arity,
           [](Call call) { return std::ranges::max(NumbersIn(call, 1)); });
  }
  Define(table, "math.sum", 1, [](Call call) { return Sum(NumbersIn(call, 0)); });
  Define(table, "math.average", 1, Mean);
  Define(table, "math.mean", 1, Mean);

  Define(table, "math.random", 0, Chance);
  Define(table, "math.random", 1, [](Call call) { return call.Number(0) * Chance(call); });
  table.Add(".random", {1, 1, [](Call call) { return call.Unify(0, Term::Number(Chance(call))); }});
  Define(table, "system.time", 0,
         [](Call call) { return std::floor(ToMilliseconds(call.agent().now())); });
}

}  // namespace tandem::agentspeak
