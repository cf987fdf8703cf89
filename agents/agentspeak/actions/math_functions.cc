// Arithmetic and chance.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/bdi/reasoner.h"

namespace tandem::agentspeak {
namespace {

using Numbers = std::vector<double>;

// The generator that `java.util.Random` is specified to be, so that a seed gives Jason's numbers.
class JavaRandom {
 public:
  [[nodiscard]] bool is_seeded() const { return state_.has_value(); }
  void Seed(std::uint64_t seed) { state_ = (seed ^ kMultiplier) & kMask; }

  double Fraction() {
    const std::uint64_t high = Bits(26);
    return static_cast<double>((high << 27) + Bits(27)) * 0x1p-53;
  }

  std::size_t Index(std::uint64_t count) {
    if ((count & (count - 1)) == 0) return (count * Bits(31)) >> 31;
    while (true) {
      const std::uint64_t drawn = Bits(31);
      if (drawn - drawn % count + count <= std::uint64_t{1} << 31) return drawn % count;
    }
  }

 private:
  static constexpr std::uint64_t kMultiplier = 0x5DEECE66D;
  static constexpr std::uint64_t kMask = (std::uint64_t{1} << 48) - 1;

  std::uint64_t Bits(int count) {
    state_ = (*state_ * kMultiplier + 11) & kMask;
    return *state_ >> (48 - count);
  }

  std::optional<std::uint64_t> state_;
};

JavaRandom& Dice(Call call) {
  auto& dice = call.reasoner().Kept<JavaRandom>();
  if (!dice.is_seeded()) dice.Seed(call.agent().random().Next());
  return dice;
}

bool Draw(Call call) {
  const Term first = call[0];
  const std::size_t result = first.is_list() ? 1 : 0;
  if (result >= call.size() || !call.IsUnbound(result))
    call.Reject(std::min(result, call.size() - 1), "a variable");
  const std::vector<Term> items = ToVector(first);
  if (first.is_empty_list()) return false;
  const double wanted = call.size() > result + 1 ? call.Number(result + 1) : 1;
  return call.Enumerate(Term::Number(1), [&](Term& count) {
    count = wanted == 0 || count.number() + 1 <= wanted ? Term::Number(count.number() + 1) : Term();
    return call.Unify(
        result, result == 1 ? items[Dice(call).Index(items.size())] : Term::Number(Chance(call)));
  });
}

void Seed(Call call) {
  const double seed = call.Number(0);
  if (!(std::abs(seed) < 0x1p63)) call.Reject(0, "a whole number");
  Dice(call).Seed(static_cast<std::int64_t>(seed));
}

// A function that waits for its arguments to be ground.
Function OfGround(double (*compute)(Call)) {
  return [compute](Call call) {
    for (std::size_t i = 0; i < call.size(); ++i) {
      if (!call.IsGround(i)) return Term();
    }
    return Term::Number(compute(call));
  };
}

Function OfNumber(double (*compute)(double)) {
  return [compute](Call call) {
    const Term x = call[0];
    if (x.is_ground() && !x.is_number()) call.Reject(0, "a number");
    return x.is_number() ? Term::Number(compute(x.number())) : Term();
  };
}

// As in Jason, what is no number is passed over.
Numbers NumbersIn(Call call, std::size_t least = 0) {
  if (call.size() == 2) return {call.Number(0), call.Number(1)};
  const Term list = call.List(0);
  Numbers numbers;
  for (const Term& item : list.items()) {
    if (item.is_number()) numbers.push_back(item.number());
  }
  if (numbers.size() < least) call.Reject(0, "a list with a number in it");
  return numbers;
}

double Sum(const Numbers& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

double Mean(const Numbers& numbers) { return Sum(numbers) / static_cast<double>(numbers.size()); }

double Median(Call call) {
  std::vector<Term> items = ToVector(call.List(0));
  if (items.empty() || !std::ranges::all_of(items, &Term::is_number))
    call.Reject(0, "a list of numbers");
  std::ranges::sort(items);
  return std::midpoint(items[(items.size() - 1) / 2].number(), items[items.size() / 2].number());
}

double Deviation(Call call) {
  Numbers numbers = NumbersIn(call);
  const double mean = Mean(numbers);
  for (double& number : numbers) number = (number - mean) * (number - mean);
  return std::sqrt(Sum(numbers) / (static_cast<double>(numbers.size()) - 1));
}

}  // namespace

double Chance(Call call) { return Dice(call).Fraction(); }

void DefineMathFunctions(Catalogue& catalogue) {
  catalogue.Begin("Chance");
  catalogue.Define(
      ".random([List,] X[, Count])",
      "A number from 0 up to 1, or an item; as many as asked for, or with 0 no end of them", Draw);
  catalogue.Define(".set_random_seed(Seed)",
                   "Restarts this agent's numbers, which are then those of Jason", Seed);

  catalogue.Begin("Functions of arithmetic");
  const auto define = [&](std::string_view signature, std::string_view summary,
                          double (*compute)(double)) {
    catalogue.DefineFunction(signature, summary, OfNumber(compute));
  };
  define("math.abs(X)", "Without its sign", [](double x) { return std::abs(x); });
  define("math.ceil(X)", "Rounded up", [](double x) { return std::ceil(x); });
  define("math.floor(X)", "Rounded down", [](double x) { return std::floor(x); });
  define("math.round(X)", "To the nearest, and halves up",
         [](double x) { return std::floor(x + 0.5); });
  define("math.sqrt(X)", "The square root", [](double x) { return std::sqrt(x); });
  define("math.log(X)", "The natural logarithm", [](double x) { return std::log(x); });
  define("math.sin(X)", "Of radians", [](double x) { return std::sin(x); });
  define("math.cos(X)", "Of radians", [](double x) { return std::cos(x); });
  define("math.tan(X)", "Of radians", [](double x) { return std::tan(x); });
  define("math.asin(X)", "In radians", [](double x) { return std::asin(x); });
  define("math.acos(X)", "In radians", [](double x) { return std::acos(x); });
  define("math.atan(X)", "In radians", [](double x) { return std::atan(x); });

  const auto gather = [&](std::string_view signature, std::string_view summary,
                          double (*compute)(Call)) {
    catalogue.DefineFunction(signature, summary, OfGround(compute));
  };
  gather("math.e", "2.718...", [](Call) { return std::numbers::e; });
  gather("math.pi", "3.141...", [](Call) { return std::numbers::pi; });
  gather("math.min(X[, Y])", "Of two numbers, or of a list",
         [](Call call) { return std::ranges::min(NumbersIn(call, 1)); });
  gather("math.max(X[, Y])", "Likewise",
         [](Call call) { return std::ranges::max(NumbersIn(call, 1)); });
  gather("math.sum(List)", "Of its numbers", [](Call call) { return Sum(NumbersIn(call)); });
  gather("math.mean(List)", "Of its numbers", [](Call call) { return Mean(NumbersIn(call)); });
  gather("math.average(List)", "The same", [](Call call) { return Mean(NumbersIn(call)); });
  gather("math.median(List)", "The middle one, or halfway between two", Median);
  gather("math.std_dev(List)", "Of a sample", Deviation);
  gather("math.random[(Limit)]", "From 0 up to the limit, or 1",
         [](Call call) { return (call.size() > 0 ? call.Number(0) : 1) * Chance(call); });
}

}  // namespace tandem::agentspeak
