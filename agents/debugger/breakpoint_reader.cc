#include "agents/debugger/breakpoint_reader.h"

#include <charconv>
#include <filesystem>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/parser.h"
#include "agents/bdi/plan_library.h"
#include "agents/logic/lookup.h"

namespace tandem::debugger {
namespace {

using observed::Breakpoint;
using Programs = std::map<std::string, Program>;

constexpr std::string_view kForms =
    "write FILE:LINE, 'belief PATTERN', 'message PATTERN' or 'failure', after AGENT@ for one agent";

void AddStops(const Plans& plans, std::map<std::string, std::set<int>>& stops) {
  for (const auto& plan : plans) {
    std::set<int>& lines = stops[plan->position.file.name()];
    lines.insert(plan->position.line);
    for (std::uint32_t step = 0; step < plan->body->size(); ++step)
      lines.insert(plan->body->Describe(step).position.line);
    if (plan->subplans) AddStops(plan->subplans->all(), stops);
  }
}

class Reader {
 public:
  Reader(const std::string& text, const Programs& programs)
      : source_{"breakpoint", text}, rest_(source_.text), programs_(programs) {
    breakpoint_.set_text(text);
  }

  Breakpoint Read() && {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    rest_ = rest_.substr(0, rest_.find_last_not_of(' ') + 1);
    ReadAgent();
    if (rest_ == "failure") {
      breakpoint_.set_kind(Breakpoint::FAILURE);
    } else if (Accept("belief")) {
      ReadPattern(Breakpoint::BELIEF);
    } else if (Accept("message")) {
      ReadPattern(Breakpoint::MESSAGE);
    } else {
      ReadLine();
    }
    return std::move(breakpoint_);
  }

 private:
  [[noreturn]] void Fail(std::string_view message, std::string_view hint) const {
    throw InputError(
        source_.Report(1, static_cast<int>(rest_.data() - source_.text.data()) + 1, message, hint));
  }

  bool Accept(std::string_view word) {
    if (rest_.substr(0, rest_.find(' ')) != word) return false;
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(' ', word.size())));
    return true;
  }

  // A path or a pattern may have an '@' of its own.
  void ReadAgent() {
    const std::size_t at = rest_.find_first_of("@/ ");
    if (at == std::string_view::npos || rest_[at] != '@') return;
    const std::string agent(rest_.substr(0, at));
    if (!programs_.contains(agent))
      Fail("there is no agent called " + agent, Suggest(agent, KeysOf(programs_)));
    breakpoint_.set_agent(agent);
    rest_.remove_prefix(at + 1);
  }

  void ReadPattern(Breakpoint::Kind kind) {
    breakpoint_.set_kind(kind);
    breakpoint_.set_pattern(std::string(rest_));
    if (rest_.empty()) return;
    try {
      const Term pattern = agentspeak::ParseTerm(rest_);
      const bool is_belief =
          pattern.is_variable() || (pattern.is_literal() && pattern.op() == Operator::kNone);
      if (is_belief || kind == Breakpoint::MESSAGE) return;
    } catch (const InputError&) {
      // The place that matters is the one in the breakpoint, which is reported below.
    }
    Fail("this is not a pattern", "write one term, with _ for any part, as in object(_)");
  }

  void ReadLine() {
    const std::size_t colon = rest_.rfind(':');
    const char* const end = rest_.data() + rest_.size();
    int line = 0;
    if (colon == std::string_view::npos ||
        std::from_chars(rest_.data() + colon + 1, end, line).ptr != end || line < 1) {
      Fail("this is not a breakpoint", kForms);
    }
    const std::map<std::string, std::set<int>> stops = FindStops();
    const std::string file = ChooseFile(std::string(rest_.substr(0, colon)), KeysOf(stops));
    const auto stop = stops.at(file).lower_bound(line);
    if (stop == stops.at(file).end()) {
      Fail(fmt::format("no plan runs at or after line {}", line),
           fmt::format("the last step of this file is on line {}", *stops.at(file).rbegin()));
    }
    breakpoint_.mutable_site()->set_file(file);
    breakpoint_.mutable_site()->set_line(*stop);
  }

  // By file: the lines on which a plan or one of its steps begins.
  [[nodiscard]] std::map<std::string, std::set<int>> FindStops() const {
    std::map<std::string, std::set<int>> stops;
    for (const auto& [agent, program] : programs_) {
      if (!breakpoint_.agent().empty() && agent != breakpoint_.agent()) continue;
      AddStops(program.plans, stops);
    }
    return stops;
  }

  // The end of a path is enough.
  [[nodiscard]] std::string ChooseFile(const std::string& name,
                                       const std::vector<std::string>& paths) const {
    const std::string wanted = std::filesystem::absolute(name).lexically_normal();
    std::vector<std::string> matches;
    std::vector<std::string> names;
    for (const std::string& path : paths) {
      if (std::filesystem::absolute(path).lexically_normal() == wanted) return path;
      if (path.ends_with('/' + name)) matches.push_back(path);
      names.push_back(std::filesystem::path(path).filename());
    }
    if (matches.empty()) {
      Fail(fmt::format("{} has no plans from {}",
                       breakpoint_.agent().empty() ? "the run" : breakpoint_.agent(), name),
           Suggest(name, names));
    }
    if (matches.size() > 1)
      Fail("several files are called " + name,
           fmt::format("choose one of: {}", fmt::join(matches, ", ")));
    return matches.front();
  }

  SourceFile source_;
  std::string_view rest_;
  const Programs& programs_;
  Breakpoint breakpoint_;
};

}  // namespace

Breakpoint ReadBreakpoint(const std::string& text, const Programs& programs) {
  return Reader(text, programs).Read();
}

}  // namespace tandem::debugger
