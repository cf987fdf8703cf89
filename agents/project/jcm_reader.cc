// JaCaMo's project files.

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <system_error>

#include <fmt/format.h>

#include "agents/project/project_lexer.h"

namespace tandem {
namespace {

using organisation::Charter;
using Token = agentspeak::Token;

constexpr std::size_t kMostUsed = 50;
constexpr int kMaxGroupNesting = 40;
constexpr const char* kOneProcess =
    "a project runs in one process; for several machines, list the agents in a scenario.yaml";

// What the files of one project share.
struct Draft {
  Project& project;
  Charter& charter;
  std::vector<Project::Mention> organisation_files;
  std::set<std::string> agents;
  int instances = 0;
};

class JcmReader {
 public:
  JcmReader(Draft& draft, const SourceFile& file)
      : draft_(draft), file_(std::make_shared<SourceFile>(file)), lexer_(*file_) {}

  void Read() {
    if (!lexer_.AtWord("mas")) {
      lexer_.Expected("'mas'", "a project is written: mas name { agent bob }");
    }
    lexer_.Take();
    const std::string name = lexer_.ReadWord("the project's name").name;
    if (draft_.project.name.empty()) draft_.project.name = name;
    if (lexer_.AtWord("uses")) {
      lexer_.Take();
      ReadList([this] { Use(lexer_.ReadText("a project's file")); });
    }
    lexer_.Expect("{", "after the project's name");
    while (!lexer_.Accept("}")) ReadSection();
    if (!lexer_.At(Token::Kind::kEnd)) lexer_.Expected("the end of the file");
    AddFolders(agent_folders_, {".", "src/agt", "src/agt/inc"}, draft_.project.source_path);
    AddFolders(organisation_folders_, {".", "src/org"}, draft_.project.organisation_path);
  }

 private:
  using Words = std::vector<std::string>;

  void AddFolders(const Words& given, const Words& usual,
                  std::vector<std::filesystem::path>& path) {
    for (const std::string& folder : given.empty() ? usual : given) {
      path.push_back(FolderFrom(*file_, folder));
    }
  }

  [[nodiscard]] Charter::Name Located(const Project::Mention& word) const {
    return {word.name, [file = file_, at = word.position](auto message, auto hint, auto severity) {
              return file->Report(at.line, at.column, message, hint, severity);
            }};
  }
  Charter::Name ReadName(std::string_view what) { return Located(lexer_.ReadWord(what)); }

  // Whether what comes next begins another entry, as opposed to being an item of this one.
  [[nodiscard]] bool AtEntry() const {
    static const std::set<std::string> kOpeners = {
        "agent", "workspace", "artifact",     "group",        "scheme",     "debug",
        "node",  "uses",      "organisation", "organization", "institution"};
    if (!lexer_.AtWordPart())
      return lexer_.At("{") || lexer_.At("}") || lexer_.At(Token::Kind::kEnd);
    ProjectLexer ahead = lexer_;
    const Project::Mention word = ahead.ReadWord("");
    if (ahead.At(":")) return true;
    const bool is_alone = ahead.next().line != word.position.line || ahead.At("}");
    return kOpeners.contains(word.name) &&
           (word.name == "debug" ? is_alone : !is_alone && ahead.AtWordPart());
  }

  // Items end with a comma or a line's end, and the list where the next entry begins.
  template <class ReadItem>
  void ReadList(ReadItem read_item) {
    while (!AtEntry()) {
      read_item();
      lexer_.Accept(",");
    }
  }

  // Calls `read_entry` with the first word of each entry between braces, if there are any.
  template <class ReadEntry>
  void ReadBlock(ReadEntry read_entry) {
    if (!lexer_.Accept("{")) return;
    while (!lexer_.Accept("}")) read_entry(ReadName("an entry or '}'"));
  }

  void Colon(const Charter::Name& key) { lexer_.Expect(":", "after " + key.name); }

  [[noreturn]] static void Unknown(const Charter::Name& key, const Words& known) {
    key.Fail("unknown entry '" + key.name + "'", Suggest(key.name, known));
  }

  // An entry that JaCaMo hands to the user's own Java, unless it looks like a slip.
  void SkipOption(const Charter::Name& key, const Words& known) {
    if (!lexer_.At(":") || !DidYouMean(key.name, known).empty()) Unknown(key, known);
    for (const int line = lexer_.Take().line;
         lexer_.next().line == line && !lexer_.At("}") && !lexer_.At(Token::Kind::kEnd);) {
      lexer_.Take();
    }
  }

  // The viewer shows every mind and every artifact.
  void SkipDebug() {
    if (lexer_.Accept(":")) lexer_.ReadLiteral();
  }

  void Use(Project::Mention used) {
    if (!used.name.ends_with(".jcm")) used.name += ".jcm";
    try {
      const SourceFile file = agentspeak::FindOnDisk()(used.name, file_->name);
      const bool is_main = std::filesystem::equivalent(file.name, draft_.project.file.name);
      if (is_main || !draft_.project.other_files.emplace(file.name, file).second) return;
      if (draft_.project.other_files.size() > kMostUsed) {
        Located(used).Fail(fmt::format("a project may use at most {} others", kMostUsed));
      }
      JcmReader(draft_, file).Read();
    } catch (const std::system_error& error) {
      Located(used).Fail(error.what(), "the path is taken from the folder of this file");
    }
  }

  void ReadSection() {
    const Charter::Name key = ReadName("a section or '}'");
    if (key.name == "agent") return ReadAgent();
    if (key.name == "workspace") return ReadWorkspace();
    if (key.name == "organisation" || key.name == "organization") return ReadOrganisation();
    if (key.name == "institution") {
      key.Fail("Tandem does not run institutions yet", "let the plans do what its rules count as");
    }
    if (key.name == "node") key.Fail("Tandem has no nodes", kOneProcess);
    if (key.name == "uses") {
      key.Fail("a package is Java, which cannot be loaded", "copy its .asl and .xml files here");
    }
    const Words paths = {"asl-path", "org-path", "java-path", "class-path", "platform"};
    if (std::ranges::count(paths, key.name) == 0) {
      Words known = paths;
      known.insert(known.begin(), {"agent", "workspace", "organisation"});
      Unknown(key, known);
    }
    Colon(key);
    ReadList([&] { key.name == "platform" ? ReadPlatform() : ReadPath(key.name); });
  }

  void ReadPath(const std::string& key) {
    Project::Mention path = lexer_.ReadText("a path");
    if (key == "asl-path") agent_folders_.push_back(path.name);
    if (key == "org-path") organisation_folders_.push_back(path.name);
    if (path.name.ends_with(".so")) draft_.project.libraries.push_back(std::move(path));
  }

  void ReadPlatform() {
    const Project::Mention platform = lexer_.ReadClass();
    if (platform.name == "local" || platform.name == "centralised" || platform.name == "cartago")
      return;
    Located(platform).Fail("there is no platform " + platform.name, kOneProcess);
  }

  // A project that uses another may add to its agents.
  Project::Member& MemberCalled(const Project::Mention& name) {
    std::vector<Project::Member>& members = draft_.project.members;
    if (!draft_.agents.insert(name.name).second) {
      return *FindNamed(members, name.name);
    }
    return members.emplace_back(Project::Member{name.name, {name.name + ".asl", name.position}});
  }

  void ReadAgent() {
    const Project::Mention name = lexer_.ReadWord("the agent's name");
    Project::Member& member = MemberCalled(name);
    if (lexer_.Accept(":")) {
      member.plans = lexer_.ReadText("the agent's file");
      member.names_plans = true;
      if (!member.plans.name.ends_with(".asl")) member.plans.name += ".asl";
    }
    ReadBlock([&](const Charter::Name& key) { ReadAgentEntry(key, Located(name), member); });
  }

  void ReadAgentEntry(const Charter::Name& key, const Charter::Name& agent,
                      Project::Member& member) {
    const Words known = {"beliefs", "goals",    "instances", "join",        "focus",
                         "roles",   "ag-class", "ag-arch",   "ag-bb-class", "verbose"};
    if (key.name == "debug") return SkipDebug();
    if (key.name == "node") key.Fail("Tandem has no nodes", kOneProcess);
    if (std::ranges::count(known, key.name) == 0) return SkipOption(key, known);
    Colon(key);
    ReadList([&] {
      if (key.name == "beliefs") return member.beliefs.push_back(lexer_.ReadLiteral());
      if (key.name == "goals") return member.goals.push_back(lexer_.ReadLiteral());
      if (key.name == "instances") return ReadInstance(member);
      if (key.name == "join")
        return draft_.charter.foci.push_back({agent, ReadName("a workspace")});
      if (key.name == "focus") return ReadFocus(agent);
      if (key.name == "roles") return ReadRole(agent);
      if (key.name != "verbose") return member.classes.push_back(lexer_.ReadClass());
      member.verbosity = ReadWholeNumber();
    });
  }

  double ReadWholeNumber() {
    const double number = lexer_.next().number;
    if (!lexer_.At(Token::Kind::kNumber) || number != std::trunc(number)) {
      lexer_.Expected("a whole number");
    }
    return lexer_.Take().number;
  }

  void ReadInstance(Project::Member& member) {
    if (!lexer_.At(Token::Kind::kNumber)) {
      return member.own_names.push_back(lexer_.ReadWord("a number or a name").name);
    }
    const SourcePosition where = lexer_.position();
    const double count = ReadWholeNumber();
    if (count > Project::kMostAgents - draft_.instances) {
      lexer_.Fail(where, fmt::format("a project has at most {} agents", Project::kMostAgents));
    }
    member.count = static_cast<int>(count);
    draft_.instances += member.count;
  }

  // `[space::]word`.
  std::pair<std::string, Charter::Name> ReadInSpace(std::string_view what) {
    std::string space(Symbol::kDefaultSpace);
    if (lexer_.Before({"::"})) {
      space = lexer_.Take().text;
      lexer_.Take();
    }
    return {space, lexer_.At("*") ? ReadAgentOrAll() : ReadName(what)};
  }

  Charter::Name ReadAgentOrAll() {
    const SourcePosition where = lexer_.position();
    return lexer_.Accept("*") ? Located({"*", where}) : ReadName("an agent's name, or '*'");
  }

  // Of `outer.inner`. The first is empty if there is no dot.
  static std::pair<std::string, std::string> Split(const std::string& word) {
    const std::size_t dot = word.find('.');
    if (dot == std::string::npos) return {"", word};
    return {word.substr(0, dot), word.substr(dot + 1)};
  }

  void ReadFocus(const Charter::Name& agent) {
    const auto [space, word] = ReadInSpace("an artifact");
    const auto [workspace, artifact] = Split(word.name);
    draft_.charter.foci.push_back({agent, {workspace, word.report}, artifact, space});
    if (lexer_.At("@")) lexer_.Fail(lexer_.position(), "Tandem has no nodes", kOneProcess);
  }

  void ReadRole(const Charter::Name& agent) {
    const Charter::Name role = ReadName("a role");
    if (!lexer_.AtWord("in")) lexer_.Expected("'in'", "it is written: roles: writer in team");
    lexer_.Take();
    const Charter::Name word = ReadName("a group");
    const auto [organisation, group] = Split(word.name);
    draft_.charter.players.push_back({agent, role, organisation, {group, word.report}});
  }

  void ReadWorkspace() {
    const Charter::Name name = ReadName("the workspace's name");
    std::vector<Charter::Workspace>& all = draft_.charter.workspaces;
    Charter::Workspace* known = FindNamed(all, name.name);
    Charter::Workspace& workspace =
        known != nullptr ? *known : all.emplace_back(Charter::Workspace{name});
    ReadBlock([&](const Charter::Name& key) {
      if (key.name == "artifact") return ReadArtifact(workspace);
      if (key.name == "debug") return SkipDebug();
      if (key.name == "host" || key.name == "node")
        key.Fail("Tandem has no such hosts", kOneProcess);
      if (key.name != "agents" && key.name != "restrict")
        Unknown(key, {"artifact", "agents", "restrict"});
      Colon(key);
      ReadList([&] {
        if (key.name == "agents") return draft_.charter.foci.push_back({ReadAgentOrAll(), name});
        const std::string operation = lexer_.ReadWord("an operation").name;
        workspace.restrictions.push_back({operation, ReadName("the role that may do it")});
      });
    });
  }

  void ReadArtifact(Charter::Workspace& workspace) {
    const Charter::Name name = ReadName("the artifact's name");
    Colon(name);
    const Project::Mention kind = lexer_.ReadClass();
    workspace.artifacts.push_back({name, Located(kind), kind.arguments});
    ReadBlock([&](const Charter::Name& key) {
      if (key.name != "focused-by") Unknown(key, {"focused-by"});
      Colon(key);
      ReadList([&] {
        const auto [space, agent] = ReadInSpace("an agent's name, or '*'");
        draft_.charter.foci.push_back({agent, workspace.as_name(), name.name, space});
      });
    });
  }

  void ReadOrganisation() {
    const Project::Mention name = lexer_.ReadWord("the organisation's name");
    Project::Mention file{name.name + ".xml", name.position};
    if (lexer_.Accept(":")) file = lexer_.ReadText("the organisation's file");
    draft_.organisation_files.push_back(file);
    Charter::Organisation& organisation =
        draft_.charter.organisations.emplace_back(Charter::Organisation{Located(name)});
    ReadBlock([&](const Charter::Name& key) {
      if (key.name == "group") return ReadGroup(organisation, "", 1);
      if (key.name == "scheme") return ReadScheme(organisation);
      if (key.name == "debug") return SkipDebug();
      if (key.name == "situated") key.Fail("Tandem does not run institutions yet");
      if (key.name != "agents") return SkipOption(key, {"group", "scheme", "agents"});
      Colon(key);
      ReadList([&] { draft_.charter.foci.push_back({ReadAgentOrAll(), organisation.as_name()}); });
    });
  }

  Charter::Instance ReadBoard() {
    const Charter::Name name = ReadName("its name");
    Colon(name);
    return {name, ReadName("its type")};
  }

  std::string ReadOwner(const Charter::Name& key) {
    Colon(key);
    return lexer_.ReadWord("an agent's name").name;
  }

  void ReadScheme(Charter::Organisation& organisation) {
    Charter::Instance& scheme = organisation.schemes.emplace_back(ReadBoard());
    ReadBlock([&](const Charter::Name& key) {
      if (key.name == "debug") return SkipDebug();
      if (key.name != "owner") return SkipOption(key, {"owner"});
      scheme.owner = ReadOwner(key);
    });
  }

  void ReadGroup(Charter::Organisation& organisation, const std::string& parent, int depth) {
    Charter::Instance group = ReadBoard();
    if (depth > kMaxGroupNesting)
      group.Fail(fmt::format("groups nest at most {} deep", kMaxGroupNesting));
    group.parent = parent;
    const long place = std::ssize(organisation.groups);
    ReadBlock([&](const Charter::Name& key) {
      if (key.name == "group") return ReadGroup(organisation, group.name, depth + 1);
      if (key.name == "debug") return SkipDebug();
      if (key.name == "owner") return static_cast<void>(group.owner = ReadOwner(key));
      if (key.name != "players" && key.name != "responsible-for") {
        return SkipOption(key, {"players", "responsible-for", "owner", "group"});
      }
      Colon(key);
      ReadList([&] {
        if (key.name != "players") return group.schemes.push_back(ReadName("a scheme"));
        const Charter::Name agent = ReadName("an agent's name");
        draft_.charter.players.push_back(
            {agent, ReadName("its role"), organisation.name, group.as_name()});
      });
    });
    organisation.groups.insert(organisation.groups.begin() + place, std::move(group));
  }

  Draft& draft_;
  std::shared_ptr<const SourceFile> file_;
  ProjectLexer lexer_;
  Words agent_folders_;
  Words organisation_folders_;
};

}  // namespace

Project ReadJcm(SourceFile file) {
  Project project{std::move(file)};
  Draft draft{project, project.charter.emplace()};
  JcmReader(draft, project.file).Read();

  const agentspeak::SourceFinder find = agentspeak::FindOnDisk(project.organisation_path);
  auto mention = draft.organisation_files.begin();
  for (Charter::Organisation& organisation : draft.charter.organisations) {
    try {
      const SourceFile xml = find(mention->name, mention->position.file.name());
      organisation.file = xml.name;
      organisation.specification = organisation::ReadSpecification(xml, find);
    } catch (const std::system_error& error) {
      project.Fail(*mention, error.what(), "it is looked for beside the project, and in src/org");
    }
    project.other_files.merge(std::map(organisation.specification.files));
    ++mention;
  }
  return project;
}

}  // namespace tandem
