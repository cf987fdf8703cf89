// Jason's project files.

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "agents/agentspeak/parser.h"
#include "agents/project/project_lexer.h"

namespace tandem {
namespace {

using agentspeak::Token;
using Kind = Token::Kind;
using Mention = Project::Mention;

const std::vector<std::string> kSections = {"infrastructure", "environment", "executionControl",
                                            "agents",         "directives",  "classpath",
                                            "aslSourcePath"};

class Mas2jReader {
 public:
  explicit Mas2jReader(Project& project) : project_(project), lexer_(project.file) {}

  void Read() {
    if (lexer_.next().text != "MAS") {
      lexer_.Expected("'MAS'", "a project is written: MAS name { agents: ann; bob; }");
    }
    lexer_.Take();
    project_.name = lexer_.ReadWord("the project's name").name;
    lexer_.Expect("{", "after the project's name");
    while (!lexer_.Accept("}")) ReadSection();
    if (!lexer_.At(Kind::kEnd)) lexer_.Expected("the end of the file");
    for (const char* usual : {".", "src/agt", "src/asl"}) AddFolder(usual);
  }

 private:
  [[nodiscard]] bool AtSection() const { return lexer_.At(Kind::kAtom) && lexer_.Before({":"}); }

  void ReadSection() {
    if (!AtSection()) lexer_.Expected("a section or '}'", Suggest(lexer_.next().text, kSections));
    const Mention section = lexer_.ReadWord("");
    lexer_.Take();
    if (section.name == "agents") {
      while (!AtSection() && !lexer_.At("}")) ReadMember();
    } else if (section.name == "classpath" || section.name == "aslSourcePath") {
      while (lexer_.At(Kind::kString)) ReadPath(section.name == "classpath");
    } else if (section.name == "environment") {
      ReadEnvironment();
    } else if (section.name == "infrastructure") {
      CheckInfrastructure(ReadClass());
    } else if (section.name == "executionControl") {
      CheckControl(ReadClass());
    } else if (section.name == "directives") {
      project_.Fail(
          section, "a directive is a Java class, which cannot be loaded",
          "write out the plans that it makes, and bring them in with { include(\"file.asl\") }");
    } else {
      project_.Fail(section, "unknown section '" + section.name + "'",
                    Suggest(section.name, kSections));
    }
  }

  void CheckInfrastructure(const Mention& kind) const {
    if (kind.name == "Local" || kind.name == "Centralised") return;
    project_.Fail(kind, "there is no infrastructure " + kind.name,
                  "leave the line out; to give each agent a process, list them in a scenario.yaml");
  }

  void CheckControl(const Mention& control) {
    project_.lockstep = true;
    if (control.name.starts_with("jason.control.ExecutionControl")) return;
    project_.Fail(
        control, "the Java class " + control.name + " cannot be loaded",
        "jason.control.ExecutionControl keeps agents in lockstep; for other rules, derive "
        "from SteppedEnvironment");
  }

  Mention ReadClass() {
    Mention mention = lexer_.ReadClass();
    SkipHost();
    return mention;
  }

  // Jason too ignores `at "host"` in a local run.
  void SkipHost() {
    if (!lexer_.AtWord("at") || lexer_.Peek().kind != Kind::kString) return;
    lexer_.Take();
    lexer_.Take();
  }

  [[nodiscard]] bool AtClassKeyword() const {
    return lexer_.AtWord("agentClass") || lexer_.AtWord("agentArchClass") ||
           lexer_.AtWord("beliefBaseClass");
  }

  void ReadMember() {
    const Mention name = lexer_.ReadWord("an agent's name, or '}'");
    Project::Member member{name.name, {name.name + ".asl", name.position}};
    SkipHost();
    if (lexer_.At(Kind::kString)) {
      member.plans.position = lexer_.position();
      member.plans.name = lexer_.Take().text;
    } else if (!AtClassKeyword() && lexer_.next().line == name.position.line &&
               (lexer_.At(Kind::kAtom) || lexer_.At(Kind::kVariable) || lexer_.At(".") ||
                lexer_.At("/"))) {
      member.plans = lexer_.ReadWord("");
      if (!std::filesystem::path(member.plans.name).has_extension()) member.plans.name += ".asl";
    }
    while (!lexer_.Accept(";")) ReadDetail(member);
    member.names_plans = member.plans.position.column != name.position.column;

    agents_ += member.count;
    if (agents_ > Project::kMostAgents) {
      project_.Fail(name, fmt::format("a project has at most {} agents", Project::kMostAgents),
                    "ask for fewer");
    }
    project_.members.push_back(std::move(member));
  }

  void ReadDetail(Project::Member& member) {
    if (AtClassKeyword()) {
      lexer_.Take();
      member.classes.push_back(ReadClass());
    } else if (lexer_.Accept("#")) {
      const double count = lexer_.next().number;
      if (!lexer_.At(Kind::kNumber) || count != std::trunc(count))
        lexer_.Expected("a whole number after '#'");
      lexer_.Take();
      member.count = static_cast<int>(std::min<double>(count, Project::kMostAgents + 1));
    } else if (lexer_.Accept("[")) {
      do {
        ReadOption(member);
      } while (lexer_.Accept(","));
      lexer_.Expect("]", "to close the options",
                    "they are written [beliefs=\"a, b\", goals=\"g\"]");
    } else if (lexer_.At(Kind::kAtom) && lexer_.next().text.ends_with(".asl")) {
      member.plans = lexer_.ReadWord("");
    } else {
      lexer_.Expected("';' after this agent",
                      "an agent is written: name file.asl [options] #count;");
    }
    SkipHost();
  }

  // Those that are not named here tune the JVM, or are for the user's own Java.
  void ReadOption(Project::Member& member) {
    const std::string key = lexer_.ReadWord("the name of an option").name;
    lexer_.Expect("=", "after the option's name");
    Mention value{.position = lexer_.position()};
    const double number = lexer_.next().number;
    value.name = lexer_.ReadText("the option's value").name;
    if (key == "beliefs") member.beliefs = ReadLiterals(value);
    if (key == "goals") member.goals = ReadLiterals(value);
    if (key == "verbose") member.verbosity = number;
    if (key == "intBels") member.new_focus = value.name == "newFocus";
    if (key == "events" && value.name != "discard") {
      project_.Fail(value, "an event that has no plan is always discarded",
                    "to keep trying, add a last plan such as +!goal <- .wait(100); !goal.");
    }
  }

  [[nodiscard]] std::vector<Term> ReadLiterals(const Mention& text) const {
    try {
      std::vector<Term> literals = ToVector(agentspeak::ParseTerm('[' + text.name + ']'));
      if (std::ranges::all_of(literals, &Term::is_literal)) return literals;
    } catch (const InputError&) {
      // The place that matters is the one in the project, which is reported below.
    }
    project_.Fail(text, "this is not a list of literals", "write it as in \"at(home), rich\"");
  }

  void ReadPath(bool is_class_path) {
    Mention path{.position = lexer_.position()};
    path.name = lexer_.Take().text;
    lexer_.Expect(";", "after the path");
    if (!is_class_path) return AddFolder(path.name);
    if (path.name.ends_with(".so")) project_.libraries.push_back(std::move(path));
  }

  void AddFolder(const std::string& folder) {
    project_.source_path.push_back(FolderFrom(project_.file, folder));
  }

  void ReadEnvironment() {
    project_.environment = ReadClass();
    if (!project_.environment->name.ends_with(".CartagoEnvironment")) return;
    project_.environment.reset();
    project_.charter.emplace();
    project_.organisation_path = {FolderFrom(project_.file, ".")};
  }

  Project& project_;
  ProjectLexer lexer_;
  int agents_ = 0;
};

}  // namespace

Project ReadMas2j(SourceFile file) {
  Project project{std::move(file)};
  Mas2jReader(project).Read();
  return project;
}

}  // namespace tandem
