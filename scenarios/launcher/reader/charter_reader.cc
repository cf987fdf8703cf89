#include "scenarios/launcher/reader/charter_reader.h"

#include <list>
#include <system_error>

#include "agents/agentspeak/parser.h"
#include "agents/keeper/setup.pb.h"
#include "agents/organisation/audit.h"
#include "agents/platform/codec.h"
#include "agents/project/project_lexer.h"
#include "agents/robot/behaviours/repertoire.h"

namespace tandem::launcher {
namespace {

using organisation::Charter;

Charter::Name NameAt(const Setting& setting, std::string name) {
  return {std::move(name), [setting](auto message, auto hint, auto severity) {
            return setting.Report(message, hint, severity);
          }};
}

Charter::Name NameAt(const Setting& setting) { return NameAt(setting, setting.Text()); }

Charter::Artifact ReadArtifact(const Charter::Name& name, const Setting& kind) {
  try {
    const SourceFile text{"", kind.Text()};
    ProjectLexer lexer(text);
    const Project::Mention use = lexer.ReadClass();
    if (lexer.At(agentspeak::Token::Kind::kEnd))
      return {name, NameAt(kind, use.name), use.arguments};
  } catch (const InputError&) {
    // The place that matters is the one in the scenario, which is reported below.
  }
  kind.Fail("this is not a class with its arguments",
            "write it as in tandem.Barrier(3), and in quotes if it has a comma");
}

void ReadWorkspace(const std::string& name, const Setting& setting, Charter& charter) {
  const Section section(setting);
  Charter::Workspace workspace{NameAt(setting, name)};
  for (const Setting& agent : section.Items("agents")) {
    charter.foci.push_back({NameAt(agent), workspace.as_name()});
  }
  for (const auto& [artifact, given] : section.Named("artifacts")) {
    const Section entry(given);
    workspace.artifacts.push_back(ReadArtifact(NameAt(given, artifact), entry.Required("class")));
    for (const Setting& agent : entry.Items("focused_by")) {
      charter.foci.push_back({NameAt(agent), workspace.as_name(), artifact});
    }
  }
  if (const auto rules = section.Optional("restrict")) {
    for (const auto& [operation, roles] : rules->Labelled()) {
      if (roles.Items().empty()) roles.Fail("no role is named", "list those that may do it");
      for (const Setting& role : roles.Items()) {
        workspace.restrictions.push_back({operation, NameAt(role)});
      }
    }
  }
  charter.workspaces.push_back(std::move(workspace));
}

Charter::Instance ReadInstance(const std::string& name, const Setting& setting) {
  const Section section(setting);
  const auto owner = section.Optional("owner");
  return {NameAt(setting, name), NameAt(section.Required("type")), owner ? owner->Text() : ""};
}

void ReadGroup(const std::string& name, const Setting& setting, Charter::Organisation& organisation,
               Charter& charter) {
  const Section section(setting);
  Charter::Instance group = ReadInstance(name, setting);
  if (const auto parent = section.Optional("parent")) {
    group.parent = parent->OneOf(NamesOf(organisation.groups), "earlier group");
  }
  for (const Setting& scheme : section.Items("responsible_for")) {
    group.schemes.push_back(NameAt(scheme));
  }
  for (const auto& [agent, roles] : section.Named("players")) {
    for (const Setting& role : roles.OneOrMany()) {
      charter.players.push_back(
          {NameAt(roles, agent), NameAt(role), organisation.name, group.as_name()});
    }
  }
  organisation.groups.push_back(std::move(group));
}

void ReadOrganisation(const std::string& name, const Setting& setting, Charter& charter) {
  const Section section(setting);
  Charter::Organisation organisation{NameAt(setting, name)};
  const Setting file = section.Required("file");
  try {
    const SourceFile xml = ReadSourceFile(file.Path());
    organisation.file = xml.name;
    organisation.specification = organisation::ReadSpecification(xml, agentspeak::FindOnDisk());
  } catch (const std::system_error& error) {
    file.Fail(error.what(), kFromItsFolder);
  }
  for (const auto& [group, given] : section.Named("groups")) {
    ReadGroup(group, given, organisation, charter);
  }
  for (const auto& [scheme, given] : section.Named("schemes")) {
    organisation.schemes.push_back(ReadInstance(scheme, given));
  }
  charter.organisations.push_back(std::move(organisation));
}

void AuditAgents(const Charter& charter, const ArtifactClasses& classes, Scenario& scenario) {
  std::list<agentspeak::Syntax> syntaxes;
  organisation::Programs programs;
  for (const robot::AgentSetup& agent : scenario.agents) {
    programs[agent.name] = &syntaxes.emplace_back(agentspeak::ParseSyntax(
        {agent.plans, agent.plans.empty() ? "" : agent.sources.at(agent.plans)},
        robot::SignaturesOf(agent), agentspeak::FindAmong(agent.sources)));
  }
  RequireEntryPlans(charter, programs);
  std::ranges::move(Audit(charter, programs, classes), back_inserter(scenario.warnings));
}

std::string PackSetup(const Charter& charter, const std::vector<std::string>& libraries,
                      Scenario& scenario) {
  keeper::Setup setup;
  for (const std::string& library : libraries) setup.add_libraries(library);
  setup.set_folder(std::filesystem::absolute(scenario.files.front().name).parent_path());
  for (const Charter::Organisation& organisation : charter.organisations) {
    for (const auto& [path, file] : organisation.specification.files) {
      scenario.files.push_back(file);
      keeper::Setup::File& sent = *setup.add_files();
      sent.set_path(path);
      sent.set_text(file.text);
    }
  }
  for (const auto& [operation, subject] : OpeningOf(charter)) {
    keeper::Setup::Step& step = *setup.add_opening();
    *step.mutable_operation() = Encode(operation);
    step.set_complaint(subject->report(subject->name + " did not start", "", "error"));
  }
  return setup.SerializeAsString();
}

}  // namespace

bool HasWorkspaces(const Section& section) {
  return section.Optional("workspaces") || section.Optional("organisations");
}

void ReadCharter(const Section& section, const std::vector<std::string>& libraries,
                 Scenario& scenario) {
  if (const auto environment = section.Optional("environment")) {
    environment->Fail("a scenario has an environment or workspaces, not both",
                      "each takes the steps that name no action: keep one");
  }
  Charter charter;
  for (const auto& [name, given] : section.Named("workspaces")) ReadWorkspace(name, given, charter);
  for (const auto& [name, given] : section.Named("organisations")) {
    ReadOrganisation(name, given, charter);
  }
  const ArtifactClasses& classes = robot::ExtensionsFrom(libraries).artifacts();
  Complete(charter, NamesOf(scenario.agents), classes);
  AuditAgents(charter, classes, scenario);
  for (robot::AgentSetup& agent : scenario.agents) {
    for (const Term& goal : EntryGoalsOf(charter, agent.name)) {
      agent.entry_goals.push_back(ToString(goal));
    }
  }
  scenario.workspaces = PackSetup(charter, libraries, scenario);
}

}  // namespace tandem::launcher
