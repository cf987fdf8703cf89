#include "agents/organisation/charter.h"

#include <fmt/format.h>

#include "agents/artifacts/stock/stock.h"
#include "agents/logic/annotations.h"
#include "agents/organisation/boards/board.h"

namespace tandem::organisation {
namespace {

using Name = Charter::Name;

// How often an agent tries to take a place, which another may be about to make.
constexpr int kTries = 5;

std::string PathOf(const std::string& workspace) {
  return workspace == "main" ? artifacts::Workspaces::kRoot
                             : artifacts::Workspaces::kRoot + ('/' + workspace);
}

void RequireAmong(const Name& word, const std::vector<std::string>& known, std::string_view kind) {
  if (std::ranges::count(known, word.name) > 0) return;
  word.Fail(fmt::format("there is no {} {}", kind, word.name),
            known.empty() ? "" : Suggest(word.name, known));
}

void Claim(const Name& word, std::set<std::string>& taken) {
  if (!taken.insert(word.name).second) word.Fail("the name " + word.name + " is taken");
}

void CheckWorkspace(const Charter::Workspace& workspace, const Charter& charter,
                    const ArtifactClasses& classes) {
  std::set<std::string> taken;
  for (const Charter::Artifact& artifact : workspace.artifacts) {
    if (artifacts::IsFurniture(artifact.name))
      artifact.Fail("every workspace has its own " + artifact.name);
    Claim(artifact, taken);
    if (!classes.contains(artifact.kind.name)) {
      artifact.kind.Fail(MissingClass(artifact.kind.name),
                         HintForMissingClass(artifact.kind.name, classes));
    }
  }
  std::vector<std::string> roles;
  for (const Charter::Organisation& organisation : charter.organisations) {
    std::ranges::move(organisation.specification.Roles(), back_inserter(roles));
  }
  // Without an organisation here, plans may yet make one.
  if (roles.empty()) return;
  for (const Charter::Restriction& rule : workspace.restrictions) {
    RequireAmong(rule.role, roles, "role");
  }
}

void CheckOrganisation(const Charter::Organisation& organisation,
                       const std::vector<std::string>& agents) {
  const Specification& whole = organisation.specification;
  std::set<std::string> taken = {organisation.name};
  std::vector<std::string> types;
  for (const GroupSpec* group : whole.Groups()) types.push_back(group->name);
  const auto check = [&](const Charter::Instance& board) {
    Claim(board, taken);
    if (!board.owner.empty()) RequireAmong({board.owner, board.report}, agents, "agent");
  };
  for (const Charter::Instance& group : organisation.groups) {
    check(group);
    RequireAmong(group.type, types, "type of group");
    for (const Name& scheme : group.schemes) {
      RequireAmong(scheme, NamesOf(organisation.schemes), "scheme");
    }
  }
  for (const Charter::Instance& scheme : organisation.schemes) {
    check(scheme);
    RequireAmong(scheme.type, NamesOf(whole.schemes), "type of scheme");
  }
}

void CompleteFocus(Charter::Focus& focus, const Charter& charter) {
  if (!focus.workspace.name.empty()) return;
  focus.workspace.name = "main";
  for (const Charter::Workspace& workspace : charter.workspaces) {
    if (FindNamed(workspace.artifacts, focus.artifact) != nullptr)
      focus.workspace.name = workspace.name;
  }
  for (const Charter::Organisation& each : charter.organisations) {
    if (each.name == focus.artifact || FindNamed(each.groups, focus.artifact) != nullptr ||
        FindNamed(each.schemes, focus.artifact) != nullptr) {
      focus.workspace.name = each.name;
    }
  }
}

void CompletePlayer(Charter::Player& player, const Charter& charter) {
  std::vector<std::string> known;
  for (const Charter::Organisation& organisation : charter.organisations) {
    if (!player.organisation.empty() && player.organisation != organisation.name) continue;
    std::ranges::move(NamesOf(organisation.groups), back_inserter(known));
    const Charter::Instance* group = FindNamed(organisation.groups, player.group.name);
    if (group == nullptr) continue;
    player.organisation = organisation.name;
    const GroupSpec& spec = *organisation.specification.FindGroup(group->type.name);
    return RequireAmong(player.role, NamesOf(spec.roles), "role in " + group->name + " called");
  }
  // Plans may make the organisation that it names.
  if (player.organisation.empty() ||
      FindNamed(charter.organisations, player.organisation) != nullptr) {
    RequireAmong(player.group, known, "group");
  }
}

// `operation[wsp(Path), artifact_name(Artifact)]`.
Term At(const Term& operation, const std::string& workspace,
        const std::string& artifact = artifacts::kOwnArtifact) {
  return Annotated(operation, {Literal("wsp", Term::String(PathOf(workspace))),
                               Literal("artifact_name", Term::String(artifact))});
}

void AddSteps(const Charter::Organisation& organisation, std::vector<OpeningStep>& steps) {
  const std::string& place = organisation.name;
  steps.push_back({At(Literal("makeArtifact", place, Term::String(kOrganisationClass),
                              std::vector{Term::String(organisation.file)}),
                      place),
                   &organisation});
  const auto create = [&](const char* operation, const Charter::Instance& board) {
    steps.push_back(
        {At(Literal(operation, board.name, board.type.name, Term::Variable()), place, place),
         &board});
    if (board.owner.empty()) return;
    steps.push_back({At(Literal("setOwner", board.owner), place, board.name), &board});
  };
  for (const Charter::Instance& scheme : organisation.schemes) create("createScheme", scheme);
  for (const Charter::Instance& group : organisation.groups) {
    create("createGroup", group);
    if (group.parent.empty()) continue;
    steps.push_back({At(Literal("setParentGroup", group.parent), place, group.name), &group});
  }
  for (const Charter::Instance& group : organisation.groups) {
    for (const Name& scheme : group.schemes) {
      steps.push_back(
          {At(Literal("addSchemeWhenFormationOk", scheme.name), place, group.name), &scheme});
    }
  }
}

}  // namespace

void Charter::Name::Fail(std::string_view message, std::string_view hint) const {
  throw InputError(report(message, hint, "error"));
}

std::string MissingClass(const std::string& kind) {
  return "there is no C++ artifact under the name " + kind + ", and Java cannot be loaded";
}

std::string HintForMissingClass(const std::string& kind, const ArtifactClasses& classes) {
  const std::string nearest = DidYouMean(kind, KeysOf(classes));
  if (!nearest.empty()) return nearest;
  return fmt::format(
      "derive one from tandem::Artifact, and add it with AddArtifact<Mine>(\"{}\") in a library "
      "(docs/artifacts.md)",
      kind);
}

void Complete(Charter& charter, const std::vector<std::string>& agents,
              const ArtifactClasses& classes) {
  std::set<std::string> taken;
  for (const Charter::Workspace& workspace : charter.workspaces) {
    Claim(workspace, taken);
    CheckWorkspace(workspace, charter, classes);
  }
  taken.clear();
  for (const Charter::Organisation& organisation : charter.organisations) {
    Claim(organisation, taken);
    CheckOrganisation(organisation, agents);
  }
  for (Charter::Focus& focus : charter.foci) {
    RequireAmong(focus.agent, agents, "agent");
    CompleteFocus(focus, charter);
  }
  for (Charter::Player& player : charter.players) {
    RequireAmong(player.agent, agents, "agent");
    CompletePlayer(player, charter);
  }
}

std::vector<OpeningStep> OpeningOf(const Charter& charter) {
  std::vector<OpeningStep> steps;
  std::set<std::string> made = {"main"};
  const auto create = [&](const Name& workspace) {
    if (!made.insert(workspace.name).second) return;
    steps.push_back({At(Literal("createWorkspace", workspace.name), "main"), &workspace});
  };
  for (const Charter::Workspace& workspace : charter.workspaces) {
    create(workspace);
    for (const Charter::Artifact& artifact : workspace.artifacts) {
      steps.push_back({At(Literal("makeArtifact", artifact.name, Term::String(artifact.kind.name),
                                  artifact.arguments),
                          workspace.name),
                       &artifact.kind});
    }
    for (const auto& [operation, role] : workspace.restrictions) {
      steps.push_back(
          {At(Literal("restrictOperation", Term::String(operation), role.name), workspace.name),
           &role});
    }
  }
  for (const Charter::Organisation& organisation : charter.organisations) {
    create(organisation);
    AddSteps(organisation, steps);
  }
  return steps;
}

std::vector<Term> EntryGoalsOf(const Charter& charter, const std::string& agent) {
  std::vector<Term> places;
  for (const Charter::Focus& focus : charter.foci) {
    if (focus.agent.name != agent) continue;
    places.push_back(Literal("art_env", focus.workspace.name,
                             focus.artifact.empty() ? Term::String("") : Term::Atom(focus.artifact),
                             focus.space));
  }
  // The last of these becomes its current workspace.
  std::ranges::stable_partition(places, [](const Term& place) { return place[1].is_string(); });
  std::vector<Term> roles;
  for (const Charter::Player& player : charter.players) {
    if (player.agent.name != agent) continue;
    roles.push_back(Literal("role", player.organisation, player.group.name, player.role.name));
  }
  std::vector<Term> goals;
  if (!places.empty()) goals.push_back(Literal("jcm::focus_env_art", places, kTries));
  if (!roles.empty()) goals.push_back(Literal("jcm::initial_roles", roles, kTries));
  return goals;
}

}  // namespace tandem::organisation
