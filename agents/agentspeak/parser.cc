#include "agents/agentspeak/parser.h"

#include <algorithm>
#include <system_error>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/agentspeak/body_parser.h"
#include "agents/bdi/bdi_behaviour.h"
#include "agents/runtime/local_platform.h"

namespace tandem::agentspeak {
namespace {

constexpr std::size_t kMostErrorsShown = 20;
constexpr int kMaxIncludes = 1000;

// What all the files of one program share.
struct Compilation {
  const ActionTable& actions;
  const SourceReader& read;
  Program program;
  std::vector<std::string> errors;
  std::vector<std::filesystem::path> open_files;
  int includes = 0;
};

// In an agent that lives only for this, since a function may use its agent's beliefs or clock.
void TryToEvaluate(const Clause& clause, const ActionTable& actions) {
  LocalPlatform platform([](const std::string&, Channel, std::string_view) {});
  platform.Spawn("trial").Add<BdiBehaviour>(&actions)->Load({.clauses = {clause}});
}

class FileParser {
 public:
  FileParser(const SourceFile& file, Compilation& compilation)
      : compilation_(compilation),
        path_(std::filesystem::path(file.name).lexically_normal()),
        lexer_(file),
        terms_(lexer_, &compilation.actions, compilation.errors) {}

  void Parse() {
    compilation_.open_files.push_back(path_);
    try {
      while (lexer_.next().kind != Token::Kind::kEnd &&
             compilation_.errors.size() < kMostErrorsShown) {
        ParseItem();
      }
    } catch (const LogicError& error) {
      throw InputError(lexer_.Report(lexer_.position(), error.what(), "split it into parts"));
    }
    compilation_.open_files.pop_back();
  }

 private:
  void ParseItem() {
    Program& program = compilation_.program;
    if (lexer_.At("{")) {
      ParseInclude();
    } else if (lexer_.At("@") || lexer_.At("+") || lexer_.At("-")) {
      program.plans.push_back(ParsePlan());
    } else if (lexer_.Accept("!")) {
      program.goals.push_back(ParseClause(/*may_be_rule=*/false));
    } else if (lexer_.next().kind == Token::Kind::kAtom || lexer_.At("~")) {
      program.clauses.push_back(ParseClause(/*may_be_rule=*/true));
    } else {
      throw InputError(
          lexer_.Report(lexer_.position(), "expected a belief, a goal or a plan",
                        "these look like: at(home).  !start.  +!start <- .print(hi)."));
    }
  }

  Clause ParseClause(bool may_be_rule) {
    const SourcePosition where = lexer_.position();
    Clause clause{terms_.ParseLiteral(false)};
    if (may_be_rule && lexer_.Accept(":-")) clause.body = terms_.ParseFormula();
    lexer_.Expect(".", "to end this belief, rule or goal",
                  lexer_.At("<-") || lexer_.At(":")
                      ? "a plan starts with an event, such as +!goal or +belief"
                      : "each ends with '.', and a rule is written head :- condition.");
    clause.slots = terms_.TakeVariables().size();
    try {
      if (!clause.body && !clause.head.is_ground()) TryToEvaluate(clause, compilation_.actions);
    } catch (const LogicError& error) {
      compilation_.errors.push_back(
          lexer_.Report(where, error.what(), "it is evaluated when the agent starts"));
    }
    return clause;
  }

  std::shared_ptr<const Plan> ParsePlan() {
    auto plan = std::make_shared<Plan>();
    plan->position = lexer_.position();
    if (lexer_.Accept("@")) {
      plan->label = terms_.ParseLabel();
      plan->atomic = std::ranges::count(ToVector(plan->label.annotations()), Literal("atomic")) > 0;
    }
    plan->trigger = terms_.ParseTrigger();
    if (lexer_.Accept(":")) plan->context = terms_.ParseFormula();
    plan->body = std::make_unique<Body>(
        lexer_.Accept("<-") ? ParseBody(lexer_, terms_)
                            : std::vector<BodyStep>{
                                  {BodyStep::Kind::kRequire, Literal("true"), plan->position, 1}});
    lexer_.Expect(".", "to end the plan", "a plan is written: event : context <- step; step.");
    plan->variables = terms_.TakeVariables();
    return plan;
  }

  void ParseInclude() {
    lexer_.Take();
    const SourcePosition where = lexer_.position();
    const auto refuse = [&](std::string_view message, std::string_view hint) {
      return InputError(lexer_.Report(where, message, hint));
    };
    const Term directive = terms_.ParseLiteral(false);
    if (directive.functor().name() != "include" || directive.arity() != 1 ||
        !directive[0].is_string()) {
      throw refuse("unknown directive", "the one directive is { include(\"file.asl\") }");
    }
    lexer_.Expect("}", "to close the directive", "write it as { include(\"file.asl\") }");

    const std::filesystem::path path =
        (path_.parent_path() / directive[0].string()).lexically_normal();
    if (std::ranges::count(compilation_.open_files, path) > 0) {
      throw refuse(path.string() + " includes itself", "move what both files need into a third");
    }
    if (++compilation_.includes > kMaxIncludes) {
      throw refuse(fmt::format("more than {} includes", kMaxIncludes), "include each file once");
    }
    SourceFile included;
    try {
      included = compilation_.read(path);
    } catch (const std::system_error& error) {
      throw refuse(error.what(), "the path is taken from the folder of this file");
    }
    FileParser(included, compilation_).Parse();
  }

  Compilation& compilation_;
  std::filesystem::path path_;
  Lexer lexer_;
  TermParser terms_;
};

}  // namespace

Program ParseProgram(const SourceFile& file, const ActionTable& actions, const SourceReader& read) {
  Compilation compilation{actions, read};
  try {
    FileParser(file, compilation).Parse();
  } catch (const InputError& error) {
    compilation.errors.emplace_back(error.what());
  }
  std::vector<std::string>& errors = compilation.errors;
  errors.resize(std::min(errors.size(), kMostErrorsShown));
  if (!errors.empty()) throw InputError(fmt::format("{}", fmt::join(errors, "\n")));
  return std::move(compilation.program);
}

Program ParseStoredProgram(const std::string& main, const std::map<std::string, std::string>& texts,
                           const ActionTable& actions) {
  const auto read = [&](const std::filesystem::path& path) {
    return SourceFile{path, texts.at(path)};
  };
  return ParseProgram(read(main), actions, read);
}

std::shared_ptr<const Plan> ParsePlan(std::string_view text, const ActionTable& actions) {
  const SourceFile file{"<plan>", std::string(text)};
  const Program program = ParseProgram(file, actions);
  if (program.plans.size() != 1 || !program.clauses.empty() || !program.goals.empty()) {
    throw InputError(file.Report(1, 1, "expected one plan and nothing else"));
  }
  return program.plans.front();
}

Term ParseTerm(std::string_view text) {
  const SourceFile file{"<term>", std::string(text)};
  Lexer lexer(file);
  std::vector<std::string> errors;
  TermParser terms(lexer, nullptr, errors);
  try {
    const Term pattern = terms.ParseFormula();
    if (lexer.next().kind != Token::Kind::kEnd) lexer.Expected("the end of the term");
    Bindings bindings;
    return bindings.Instantiate(pattern, bindings.Allocate(terms.TakeVariables().size()));
  } catch (const LogicError& error) {
    throw InputError(lexer.Report(lexer.position(), error.what()));
  }
}

}  // namespace tandem::agentspeak
