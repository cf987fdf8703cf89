// Actions that wait, or that read the run's clock.

#include <charconv>
#include <cmath>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/annotations.h"
#include "agents/logic/variables.h"
#include "agents/runtime/scheduler.h"

namespace tandem::agentspeak {
namespace {

namespace chrono = std::chrono;

Task<Outcome> Pause(Duration duration) {
  co_await Sleep(duration);
  co_return true;
}

Task<bool> AwaitEvent(Call call, Trigger wanted, Time deadline) {
  Term seen;
  const Subscription watching =
      call.reasoner().watchers().Add(wanted.literal, [&](const Trigger& event) {
        if (seen || !event.literal || event.kind != wanted.kind ||
            !CanUnify(wanted.literal, event.literal)) {
          return;
        }
        seen = Rename(event.literal);
        call.reasoner().Rouse(call.intention());
      });
  const WaitReason reason("the event " + ToString(wanted), WaitReason::Kind::kEvent,
                          wanted.literal);
  co_await Doze(reason, TimeLeft(call.agent().now(), deadline));
  co_return seen&& call.Solve(Literal("=", wanted.literal, seen));
}

// Gathers the literals of `formula`, and says whether only beliefs about those can change its
// truth.
bool DependsOnFacts(const Term& formula, const KnowledgeBase& beliefs,
                    std::vector<Term>& literals) {
  const Operator op = formula.op();
  if (IsRelation(op)) return std::ranges::none_of(formula.args(), &Term::is_expression);
  if (!formula.is_literal() || op == Operator::kBuiltin) return false;
  if (op == Operator::kNone) {
    const ClauseTable* table = beliefs.FindTable(Predicate::Of(formula));
    literals.push_back(formula);
    return table == nullptr || !table->has_rules();
  }
  return std::ranges::all_of(
      formula.args(), [&](const Term& part) { return DependsOnFacts(part, beliefs, literals); });
}

Task<bool> AwaitFormula(Call call, Time deadline) {
  const auto holds_or_throws = [&] {
    try {
      return call.Holds(0);
    } catch (const LogicError&) {
      return true;  // So that the intention goes on, and meets the error itself.
    }
  };
  const auto rouse = [&](const Trigger& event) {
    if (event.is_belief()) call.reasoner().Rouse(call.intention());
  };
  const Term formula = call.Shown(0);
  const WaitReason reason(Abbreviate(formula, Failure::kLongestQuote), WaitReason::Kind::kFormula,
                          formula);
  while (!call.Prove(0)) {
    if (call.agent().now() >= deadline) co_return false;
    const Duration left = TimeLeft(call.agent().now(), deadline);
    std::vector<Term> literals;
    if (!DependsOnFacts(formula, call.agent().beliefs(), literals)) {
      co_await Until(reason, holds_or_throws, left);
      continue;
    }
    std::vector<Subscription> watching;
    for (const Term& literal : literals)
      watching.push_back(call.reasoner().watchers().Add(literal, rouse));
    co_await Doze(reason, left);
  }
  co_return true;
}

Task<Outcome> AwaitEventOrFormula(ActionCall call, std::optional<Trigger> event) {
  const Time start = call.agent().now();
  const Time deadline = call.size() > 1 ? After(start, Milliseconds(call, 1)) : kNever;
  Task<bool> waiting = event ? AwaitEvent(call, *event, deadline) : AwaitFormula(call, deadline);
  const bool happened = co_await waiting;
  if (call.size() == 3) {
    co_return call.Unify(2, Term::Number(std::floor(ToMilliseconds(call.agent().now() - start))));
  }
  if (happened) co_return true;
  co_return Failure("wait_timeout", "timeout in .wait");
}

Outcome WaitAction(Call call) {
  const Term waiting = Literal("wait", Count(call.intention().id()));
  const Term shown = call.Shown(0);
  if (!shown.is_literal() && !shown.is_string() && !shown.is_open_literal()) {
    if (!call.IsGround(0)) call.Reject(0, "a time, an event or a formula");
    const double time = call.Number(0);
    return call.Await(Pause(FromSeconds(time / 1e3)), Annotated(waiting, {Literal("time", time)}));
  }
  std::optional<Trigger> event;
  if (shown.is_string() || ToTrigger(shown)) event = EventArgument(call, 0);
  return call.Await(AwaitEventOrFormula(call, event),
                    Annotated(waiting, {event ? Rename(event->literal) : shown}));
}

// "now +3 s". With no unit it is milliseconds.
std::optional<Duration> ReadDelay(std::string_view text) {
  const auto accept = [&](std::string_view word) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (!text.starts_with(word)) return false;
    text.remove_prefix(word.size());
    return true;
  };
  if (!accept("now") || !accept("+") || !accept("")) return std::nullopt;
  double amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc()) return std::nullopt;
  text = {end, text.end()};
  if (accept("ms") || accept("milli") || text.empty()) return FromSeconds(amount / 1e3);
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>(
      {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  for (const auto& [unit, seconds] : kUnits) {
    if (accept(unit)) return FromSeconds(amount * seconds);
  }
  return std::nullopt;
}

Outcome At(Call call) {
  const std::optional<Duration> delay = ReadDelay(call.Text(0));
  if (!delay) return Failure("internal_action", ".at takes a time such as \"now +3 s\"");
  const Trigger event = EventArgument(call, 1);
  if (!event.literal.is_literal()) call.Reject(1, "an event with a literal in it");
  call.reasoner().PostAfter(*delay, {event.kind, Rename(event.literal)});
  return true;
}

Duration Since1970(Call call) {
  return call.agent().scheduler().calendar().since_1970 + call.agent().now();
}

Duration LocalTime(Call call) {
  return Since1970(call) + call.agent().scheduler().calendar().ahead_of_utc;
}

bool Give(Call call, std::initializer_list<long> numbers) {
  for (std::size_t i = 0; i < call.size(); ++i) {
    if (!call.Unify(i, Term::Number(static_cast<double>(numbers.begin()[i])))) return false;
  }
  return true;
}

bool Date(Call call) {
  const chrono::year_month_day day{chrono::sys_days(chrono::floor<chrono::days>(LocalTime(call)))};
  return Give(call, {static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day())});
}

bool TimeOfDay(Call call) {
  const chrono::hh_mm_ss time(
      chrono::floor<chrono::milliseconds>(LocalTime(call) % chrono::days(1)));
  return Give(call, {time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count()});
}

}  // namespace

void DefineTimeActions(Catalogue& catalogue) {
  catalogue.Begin("Time");
  catalogue.Define(".wait(What[, Timeout[, Elapsed]])",
                   "For a time, an event such as `{ +b }`, or a formula to hold. A time-out fails, "
                   "unless `Elapsed` is asked for.",
                   WaitAction);
  catalogue.Define(".at(When, Event)",
                   "Raises it later, as in `\"now +3 s\"`: `ms`, `s`, `m`, `h` or `d`", At);
  catalogue.Define(".date(Year, Month, Day)", "By the run's clock", Date);
  catalogue.Define(".time(Hour, Minute, Second[, Millisecond])", "Likewise", TimeOfDay);
  catalogue.Define(".nano_time(Time)", "Nanoseconds since the run began",
                   [](Call call) { return Give(call, {call.agent().now().count()}); });
  catalogue.DefineFunction(
      "system.time", "A function: milliseconds since 1970, by the run's clock", [](Call call) {
        return Count(chrono::floor<chrono::milliseconds>(Since1970(call)).count());
      });
}

}  // namespace tandem::agentspeak
