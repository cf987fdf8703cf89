// Actions that print.

#include <algorithm>

#include "agents/agentspeak/actions/catalogue.h"
#include "agents/agentspeak/actions/java_format.h"
#include "agents/bdi/reasoner.h"
#include "agents/logic/names.h"

namespace tandem::agentspeak {
namespace {

struct Verbosity {
  double level = 1;
};

std::string Line(Call call, std::size_t first) {
  std::string line;
  for (std::size_t i = first; i < call.size(); ++i) {
    const Term value = call[i];
    const Term& written = call.pattern()[i];
    line += Printed(value.is_variable() && written.is_slot() ? written : value);
    if (value.is_variable() || (value.is_open_literal() && !value[2].is_literal()))
      line += "<no-value>";
  }
  return line;
}

void Print(Call call) { call.agent().Print(Line(call, 0)); }

void Log(Call call) {
  const std::string level = call.Text(0);
  const double needed = level == "severe" || level == "warning" ? 0
                        : level == "fine"                       ? 2
                        : level.starts_with("fine")             ? 3
                                                                : 1;
  if (call.reasoner().Kept<Verbosity>().level >= needed) call.agent().Print(Line(call, 1));
}

void PrintFormatted(Call call) {
  const Term whole = call.Whole();
  call.agent().Print(JavaFormat(call.Text(0), whole.args().subspan(1)));
}

std::string Interpolate(Call call, std::string_view text) {
  Intention& intention = call.intention();
  const auto values = intention.Values(intention.top());
  std::string result;
  for (std::size_t open = 0; (open = text.find("#{")) != std::string_view::npos;) {
    const std::string_view name = text.substr(open + 2, WordLength(text.substr(open + 2)));
    const bool is_field = !name.empty() && text.substr(open + 2 + name.size()).starts_with('}');
    result += text.substr(0, is_field ? open : open + 2);
    text.remove_prefix(is_field ? open + name.size() + 3 : open + 2);
    if (!is_field) continue;
    const auto value =
        std::ranges::find(values, name, [](const auto& entry) { return entry.first.name(); });
    result += value != values.end() ? Printed(value->second) : std::string(name);
  }
  return result.append(text);
}

bool Puts(Call call) {
  const std::string text = Interpolate(call, call.Text(0));
  if (call.size() > 1 && call[1].is_variable()) return call.Unify(1, Term::String(text));
  call.agent().Print(call.size() > 1 ? text + Interpolate(call, call.Text(1)) : text);
  return true;
}

void PrintBindings(Call call) {
  Intention& intention = call.intention();
  for (const auto& [name, value] : intention.Values(intention.top())) {
    call.agent().Print(name.name() + '=' + (value.is_string() ? ToString(value) : Printed(value)));
  }
  call.agent().Print("done");
}

}  // namespace

void DefineOutputActions(Catalogue& catalogue) {
  catalogue.Begin("Output");
  catalogue.Define(".print(...)", "Writes its arguments as one line, after the agent's name",
                   Print);
  catalogue.Define(".println(...)", "The same", Print);
  catalogue.Define(".printf(Format, ...)", "The same with a format, as in `\"%5.2f %s\"`",
                   PrintFormatted);
  catalogue.Define(".puts(Text[, Result])", "Prints or gives the text with each `#{X}` replaced",
                   Puts);
  catalogue.Define(".print_unifier", "Prints the plan's variables", PrintBindings);
  catalogue.Define(".log(Level, ...)",
                   "Prints at a level: `severe`, `warning`, `info`, `fine` or `finer`", Log);
  catalogue.Define(".verbose(N)",
                   "`.log` prints warnings from 0, `info` from 1 (as at first), `fine` from 2",
                   [](Call call) { call.reasoner().Kept<Verbosity>().level = call.Number(0); });
}

}  // namespace tandem::agentspeak
