// Reading a whole file: its beliefs, goals, plans and directives, and on past each mistake.

#include <algorithm>
#include <system_error>

#include <fmt/core.h>

#include "agents/agentspeak/goal_patterns.h"
#include "agents/agentspeak/parser.h"
#include "agents/agentspeak/plan_parser.h"
#include "agents/agentspeak/plan_terms.h"

namespace tandem::agentspeak {
namespace {

constexpr std::size_t kMostErrors = 50;
constexpr int kMaxIncludes = 1000;
constexpr std::size_t kMaxOpenFiles = 50;
constexpr std::size_t kMaxBytesInAll = 8 * SourceFile::kMaxBytes;
constexpr int kMaxOpenDirectives = 20;

// What all the files of one program share.
struct Reading {
  ActionTable functions;
  const SourceFinder& find;
  const std::string& tag;
  Syntax whole;  // Its clauses and plans are added by those who call `ParseItems`.
  std::vector<std::string> errors;
  std::vector<std::string> open_files;
  std::map<std::string, std::pair<SourcePosition, std::size_t>> labels;
  int includes = 0;
  int spaces_made = 0;
  int open_directives = 0;
  std::size_t bytes = 0;
};

template <class Item>
void MoveAll(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

void Relocate(Block& block, const SourcePosition& position) {
  for (Statement& statement : block) {
    statement.position = position;
    Relocate(statement.parts, position);
  }
}

class FileParser {
 public:
  FileParser(const SourceFile& file, const std::string& space, Reading& reading)
      : reading_(reading), file_(file), lexer_(file), terms_(lexer_, &reading.functions) {
    terms_.spaces() = {space};
  }

  void Parse(Syntax& into) {
    reading_.open_files.push_back(std::filesystem::path(file_.name).lexically_normal());
    ParseItems(into, /*in_directive=*/false);
    MoveAll(terms_.calls(), reading_.whole.calls);
    reading_.open_files.pop_back();
  }

 private:
  [[nodiscard]] bool AtEndOfDirective() const {
    return lexer_.At("{") && lexer_.Peek().kind == Token::Kind::kAtom &&
           lexer_.Peek().text == "end";
  }

  void ParseItems(Syntax& into, bool in_directive) {
    while (!lexer_.At(Token::Kind::kEnd) && reading_.errors.size() < kMostErrors &&
           !(in_directive && AtEndOfDirective())) {
      const SourcePosition start = lexer_.position();
      terms_.scope() = {};
      try {
        try {
          ParseItem(into);
        } catch (const LogicError& error) {
          lexer_.Fail(start, error.what(), "split it into parts");
        }
      } catch (const InputError& error) {
        reading_.errors.emplace_back(error.what());
        if (!is_between_items_) SkipItem(start);
      }
    }
  }

  // To the '.' that ends the item, or to a line that surely starts another.
  void SkipItem(const SourcePosition& start) {
    has_skipped_ = true;
    for (; !lexer_.At(Token::Kind::kEnd); lexer_.Take()) {
      const bool starts_line =
          lexer_.next().column <= start.column && lexer_.next().line > start.line;
      const bool starts_plan = lexer_.At("@") || lexer_.At("+") || lexer_.At("-") || lexer_.At("^");
      if (starts_line &&
          (starts_plan || lexer_.At("{") || lexer_.At("!") || lexer_.At(Token::Kind::kAtom))) {
        return;
      }
      if (lexer_.Accept(".")) return;
    }
  }

  void ParseItem(Syntax& into) {
    is_between_items_ = false;
    if (has_skipped_ &&
        (lexer_.At("}") || (lexer_.At("{") && lexer_.Before({"+", "-", "^", "@"})))) {
      lexer_.Take();  // Around the subplans of a plan that had a mistake.
    } else if (lexer_.At("{")) {
      ParseDirective(into);
    } else if (lexer_.At("@") || lexer_.At("+") || lexer_.At("-") || lexer_.At("^")) {
      PlanSyntax plan = ParsePlanSyntax(terms_);
      is_between_items_ = true;
      if (IsNew(plan)) into.plans.push_back(std::move(plan));
    } else if (lexer_.Accept("!")) {
      into.goals.push_back(ParseClause(/*may_be_rule=*/false));
    } else if (lexer_.At(Token::Kind::kAtom) || lexer_.At("~") || lexer_.At("::")) {
      into.clauses.push_back(ParseClause(/*may_be_rule=*/true));
    } else {
      if (lexer_.At(Token::Kind::kBad) || lexer_.At("#")) lexer_.Expected("");
      lexer_.Fail(lexer_.position(), "expected a belief, a goal or a plan",
                  "these look like: at(home).  !start.  +!start <- .print(hi).");
    }
  }

  // A labelled plan that is included twice counts once.
  bool IsNew(const PlanSyntax& plan) {
    if (plan.label && !plan.label.is_literal()) {
      lexer_.Fail(plan.position, "a variable cannot be a label", "write it as in @name[atomic]");
    }
    if (IsAnonymous(plan.label)) return true;
    const std::string name = ToString(Term::Structure(plan.label.functor(), plan.label.args()));
    std::size_t content = Hash(ToTerm(plan.trigger)) + Hash(plan.context);
    ForEachStatement(plan.body,
                     [&](const Statement& step) { content = 31 * content + Hash(step.formula); });
    const auto [known, is_new] = reading_.labels.try_emplace(name, plan.position, content);
    if (is_new || known->second.second == content) return is_new;
    lexer_.Fail(plan.position, "there is already a plan with the label " + name,
                "the other is at " + ToString(known->second.first));
  }

  ClauseSyntax ParseClause(bool may_be_rule) {
    ClauseSyntax clause{.position = lexer_.position()};
    clause.head = terms_.ParseLiteral(/*variable_allowed=*/false);
    if (may_be_rule && lexer_.Accept(":-")) clause.body = terms_.ParseFormula();
    lexer_.Expect(".", "to end this belief, rule or goal",
                  lexer_.At("<-") || lexer_.At(":")
                      ? "a plan starts with an event, such as +!goal or +belief"
                      : "each ends with '.', and a rule is written head :- condition.");
    is_between_items_ = true;
    clause.variables = std::move(terms_.scope().variables);
    if (!clause.body && !clause.head.is_ground()) {
      Bindings trial;  // For `div` by zero.
      static_cast<void>(trial.Instantiate(clause.head, trial.Allocate(clause.variables.size())));
    }
    return clause;
  }

  void ParseDirective(Syntax& into) {
    lexer_.Take();
    const bool begins = lexer_.AtWord("begin");
    if (begins) lexer_.Take();
    const SourcePosition where = lexer_.position();
    if (!lexer_.At(Token::Kind::kAtom))
      lexer_.Expected("a directive", "write it as { include(\"file.asl\") }");
    const Term directive = terms_.ParseArgument();
    lexer_.Expect("}", "to close the directive", "write it as { include(\"file.asl\") }");
    is_between_items_ = true;

    const std::string name = directive.is_literal() ? directive.functor().name() : "";
    std::vector<std::string> known = GoalPatternNames();
    if (name == "namespace") {
      Namespace(directive, begins, where, into);
    } else if (std::ranges::count(known, name) > 0) {
      GoalPattern(directive, begins, where, into);
    } else if (name == "include" && !begins) {
      Include(directive, where, into);
    } else if (name == "register_function" && !begins) {
      RegisterFunction(directive, where);
    } else {
      if (begins) ParseUntilEnd(into);
      known.insert(known.begin(), {"include", "namespace", "register_function"});
      lexer_.Fail(where, name == "end" ? "this ends nothing" : "unknown directive",
                  name == "end" ? "it closes a { begin ... }" : Suggest(name, known));
    }
  }

  void ParseUntilEnd(Syntax& into) {
    if (reading_.open_directives == kMaxOpenDirectives) {
      lexer_.Fail(lexer_.position(),
                  fmt::format("directives nest more than {} deep", kMaxOpenDirectives),
                  "close each { begin ... } with { end }");
    }
    ++reading_.open_directives;
    ParseItems(into, /*in_directive=*/true);
    --reading_.open_directives;
    is_between_items_ = true;
    if (!AtEndOfDirective()) lexer_.Expected("{ end }", "close each { begin ... } with { end }");
    lexer_.Take();
    lexer_.Take();
    lexer_.Expect("}", "to close the directive", "write it as { end }");
  }

  void Namespace(const Term& directive, bool begins, const SourcePosition& where, Syntax& into) {
    const Term scope = directive.arity() == 2 ? directive[1] : Term();
    if (directive.arity() == 0 || directive.arity() > 2 || !directive[0].is_atom() ||
        (scope && scope != Literal("local") && scope != Literal("global"))) {
      lexer_.Fail(where, "this is not how a namespace is declared",
                  "write { begin namespace(name) } or { namespace(name, local) }");
    }
    TermParser::Spaces& spaces = terms_.spaces();
    const std::string name = directive[0].functor().name();
    if (scope == Literal("global")) spaces.local.erase(name);
    if (scope == Literal("local")) {
      spaces.local.try_emplace(name,
                               fmt::format("#{}{}{}", reading_.tag, ++reading_.spaces_made, name));
    }
    if (!begins) return;
    const std::string inner = spaces.local.contains(name) ? spaces.local[name] : name;
    const Cleanup restore(
        [&spaces, outer = std::exchange(spaces.current, inner)] { spaces.current = outer; });
    ParseUntilEnd(into);
  }

  void GoalPattern(const Term& directive, bool begins, const SourcePosition& where, Syntax& into) {
    Syntax inside;
    if (begins) ParseUntilEnd(inside);
    const auto read = [&](const std::string& text) {
      Syntax written = ParseSyntax({"<directive>", text}, reading_.functions, FindAmong({}));
      for (ClauseSyntax& clause : written.clauses) clause.position = where;
      for (PlanSyntax& plan : written.plans) {
        plan.position = where;
        plan.generated = true;
        Relocate(plan.body, where);
      }
      return written;
    };
    try {
      ApplyGoalPattern(directive, inside, read);
    } catch (const ArgumentError& error) {
      lexer_.Fail(where, error.what(), "docs/agentspeak.md lists the goal patterns");
    } catch (const InputError&) {
      lexer_.Fail(where, "these arguments do not make plans",
                  "a goal is a literal, as in dg(at(home))");
    }
    MoveAll(inside.clauses, into.clauses);
    MoveAll(inside.goals, into.goals);
    MoveAll(inside.plans, into.plans);
  }

  void RegisterFunction(const Term& directive, const SourcePosition& where) {
    constexpr std::string_view kForm = R"({ register_function("my.half", 1, "half") })";
    constexpr double kMostArguments = 100;
    if (directive.arity() == 1 && directive[0].is_string()) {
      reading_.whole.warnings.push_back(
          {where, "the Java class " + ToText(directive[0]) + " cannot be loaded",
           fmt::format("add the function in a C++ library, or make it of a rule: {}", kForm)});
      return;
    }
    if (directive.arity() != 3 || !directive[0].is_string() || !directive[2].is_string() ||
        !directive[1].is_number() ||
        !(0 <= directive[1].number() && directive[1].number() <= kMostArguments)) {
      lexer_.Fail(where, "register_function takes a name, a number of arguments and a rule",
                  fmt::format("write it as {}", kForm));
    }
    const auto arity = static_cast<std::size_t>(directive[1].number());
    reading_.functions.AddFunction(directive[0].string(), arity, nullptr);
    reading_.whole.functions.push_back(
        {{Symbol(directive[0].string()), arity}, Symbol(directive[2].string())});
  }

  void Include(const Term& directive, const SourcePosition& where, Syntax& into) {
    const Term space = directive.arity() == 2 ? directive[1] : Term::Atom(terms_.spaces().current);
    if (directive.arity() == 0 || directive.arity() > 2 || !directive[0].is_string() ||
        !(space.is_atom() || space.is_slot())) {
      lexer_.Fail(where, "include takes the name of a file, and maybe a namespace",
                  "write it as { include(\"file.asl\") }");
    }
    if (++reading_.includes > kMaxIncludes || reading_.open_files.size() == kMaxOpenFiles ||
        reading_.bytes > kMaxBytesInAll) {
      lexer_.Fail(where,
                  fmt::format("includes may number {}, nest {} deep and come to {} MiB",
                              kMaxIncludes, kMaxOpenFiles, kMaxBytesInAll >> 20),
                  "include each file once");
    }
    SourceFile included;
    try {
      included = reading_.find(ToText(directive[0]), file_.name);
    } catch (const std::system_error& error) {
      lexer_.Fail(where, error.what(), "the path is taken from the folder of this file");
    }
    if (std::ranges::count(reading_.open_files, included.name) > 0) {
      lexer_.Fail(where, included.name + " includes itself",
                  "move what both files need into a third");
    }
    reading_.bytes += included.text.size();
    reading_.whole.files[included.name] = included;
    const std::string name = space.is_atom()
                                 ? space.functor().name()
                                 : fmt::format("ns{}{}", reading_.tag, ++reading_.spaces_made);
    FileParser(included, name, reading_).Parse(into);
  }

  Reading& reading_;
  const SourceFile& file_;
  Lexer lexer_;
  TermParser terms_;
  bool is_between_items_ = true;  // Whether a mistake that is found now leaves nothing to skip.
  bool has_skipped_ = false;
};

}  // namespace

Syntax ParseSyntax(const SourceFile& file, const ActionTable& actions, const SourceFinder& find,
                   const Module& module) {
  Reading reading{ActionTable(&actions), find, module.tag};
  reading.whole.files[file.name] = file;
  FileParser(file, module.space, reading).Parse(reading.whole);
  if (reading.errors.empty()) return std::move(reading.whole);
  std::string report;
  for (const std::string& error : reading.errors) report += (report.empty() ? "" : "\n") + error;
  if (reading.errors.size() >= kMostErrors) {
    report += fmt::format("\n{}: note: reading stopped after {} errors", file.name, kMostErrors);
  }
  throw InputError(report);
}

}  // namespace tandem::agentspeak
