#include "agents/project/deployment.h"

#include <algorithm>
#include <set>
#include <system_error>

#include "agents/agentspeak/check/checker.h"
#include "agents/artifacts/keeper.h"
#include "agents/artifacts/visitor.h"
#include "agents/logic/lookup.h"
#include "agents/logic/variables.h"
#include "agents/runtime/scheduler.h"

namespace tandem {
namespace {

namespace fs = std::filesystem;
using agentspeak::Syntax;

Syntax Parse(const SourceFile& file, Extensions& extensions, const agentspeak::Spawner& spawner) {
  return agentspeak::ParseSyntax(file, extensions.actions(), spawner.finder());
}

// What is said of an agent with instances, or of `*`, is said of each. The reader cannot do this,
// since `Project::Set` may yet change how many there are.
template <class Entry>
void RepeatForInstances(std::vector<Entry>& entries, const Project& project) {
  std::vector<Entry> all;
  for (const Entry& entry : entries) {
    bool is_expanded = entry.agent.name == "*";
    for (const Project::Member& member : project.members) {
      if (entry.agent.name != "*" && entry.agent.name != member.name) continue;
      is_expanded = true;
      for (const std::string& name : member.Names()) all.emplace_back(entry).agent.name = name;
    }
    if (!is_expanded) all.push_back(entry);
  }
  entries = std::move(all);
}

}  // namespace

Deployment::Deployment(Project project, Extensions& extensions, const Options& options)
    : project_(std::move(project)), extensions_(extensions), source_path_(project_.source_path) {
  for (const fs::path& library : options.libraries) extensions.Load(library);
  for (const Project::Mention& library : project_.libraries) LoadLibrary(library, options);
  CheckClasses();
  std::ranges::copy(options.source_folders, std::back_inserter(source_path_));
  spawner_ = extensions.MakeSpawner(agentspeak::FindOnDisk(source_path_));
  spawner_->OnSpawn(
      [explains = options.explains, lockstep = project_.lockstep](BdiBehaviour& mind) {
        mind.reasoner().set_explains(explains);
        if (lockstep) mind.set_cycles_per_turn(1);
      });
  ReadPrograms();
  if (project_.charter) {
    RepeatForInstances(project_.charter->foci, project_);
    RepeatForInstances(project_.charter->players, project_);
    const organisation::Programs programs = ProgramsByAgent();
    std::vector<std::string> agents;
    for (const auto& entry : programs) agents.push_back(entry.first);
    organisation::Complete(*project_.charter, agents, extensions.artifacts());
    organisation::RequireEntryPlans(*project_.charter, programs);
  }
}

organisation::Programs Deployment::ProgramsByAgent() const {
  organisation::Programs programs;
  for (const Project::Member& member : project_.members) {
    for (const std::string& name : member.Names()) programs[name] = &SyntaxOf(member);
  }
  return programs;
}

void Deployment::LoadLibrary(const Project::Mention& library, const Options& options) {
  fs::path path = fs::path(project_.file.name).parent_path() / library.name;
  std::error_code absent;
  for (const fs::path& folder : options.library_folders) {
    if (!fs::exists(path, absent) && fs::exists(folder / library.name, absent))
      path = folder / library.name;
  }
  try {
    extensions_.Load(path);
  } catch (const std::runtime_error& error) {
    project_.Fail(library, error.what(), "the path is taken from the project's folder");
  }
}

void Deployment::CheckClasses() const {
  const auto check = [this](const Project::Mention& use, const auto& known,
                            const std::string& remedy) {
    if (known.contains(use.name)) return;
    const std::string nearest = DidYouMean(use.name, KeysOf(known));
    project_.Fail(
        use, "there is no C++ class under the name " + use.name + ", and Java cannot be loaded",
        nearest.empty() ? remedy +
                              " in a library's TandemExtend, and name the library with "
                              "classpath: \"libmine.so\"; or --library (docs/projects.md)"
                        : nearest);
  };
  if (const auto& environment = project_.environment) {
    check(*environment, extensions_.environments(),
          "derive one from tandem::Environment, add it with AddEnvironment<Mine>(\"" +
              environment->name + "\")");
  }
  for (const Project::Member& member : project_.members) {
    for (const Project::Mention& use : member.classes) {
      check(use, extensions_.classes(),
            "write a function that sets the agent's choices() or adds its behaviours, add it with "
            "AddAgentClass(\"" +
                use.name + "\", ...)");
    }
  }
}

void Deployment::ReadPrograms() {
  std::string errors;
  for (const Project::Member& member : project_.members) {
    if (files_.contains(member.plans.name)) continue;
    SourceFile file;
    try {
      file = spawner_->finder()(member.plans.name, project_.file.name);
    } catch (const std::system_error& error) {
      if (!member.names_plans && !member.classes.empty() &&
          error.code() == std::errc::no_such_file_or_directory) {
        programs_[files_[member.plans.name] = ""] = {};
        continue;
      }
      project_.Fail(
          member.plans, error.what(),
          "it is looked for beside the project, in src/agt, and in aslSourcePath or asl-path");
    }
    files_[member.plans.name] = file.name;
    try {
      programs_[file.name] = Parse(file, extensions_, *spawner_);
    } catch (const InputError& error) {
      errors += (errors.empty() ? "" : "\n") + std::string(error.what());
    }
  }
  if (!errors.empty()) throw InputError(errors);
}

void Deployment::ReadMentionedFiles() {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (auto& [name, syntax] : programs_) {
      for (const agentspeak::CallSyntax& use : syntax.calls)
        has_grown |= ReadMentioned(syntax, use);
    }
  }
}

// Says whether that added a program.
bool Deployment::ReadMentioned(Syntax& syntax, const agentspeak::CallSyntax& use) {
  const Term& call = use.call;
  const std::size_t index = call.functor() == ".create_agent"_sym ? 1 : 0;
  if ((index == 0 && call.functor() != ".include"_sym) || call.arity() <= index ||
      !call[index].is_string()) {
    return false;
  }
  try {
    const SourceFile file = spawner_->finder()(ToText(call[index]), use.position.file.name());
    if (programs_.contains(file.name)) return false;
    programs_[file.name] = Parse(file, extensions_, *spawner_);
    return true;
  } catch (const std::system_error& error) {
    syntax.warnings.push_back(
        {use.position, error.what(), "the path is taken from the folder of this file"});
    return false;
  }
}

std::vector<std::string> Deployment::Warnings(bool thorough) const {
  std::vector<std::string> reports;
  std::set<std::string> reported;  // A file may be included by several.
  for (const auto& [name, syntax] : programs_) {
    // A class may bring actions of its own.
    const auto has_class = [&](const Project::Member& member) {
      return !member.classes.empty() && FileOf(member) == name;
    };
    const agentspeak::Surroundings around{extensions_.actions(),
                                          project_.environment || project_.charter ||
                                              std::ranges::any_of(project_.members, has_class)};
    for (std::string& report :
         agentspeak::Report(thorough ? agentspeak::CheckAll(syntax, around)
                                     : agentspeak::CheckActions(syntax, around),
                            syntax)) {
      if (reported.insert(report).second) reports.push_back(std::move(report));
    }
  }
  if (project_.charter) {
    std::ranges::move(Audit(*project_.charter, ProgramsByAgent(), extensions_.artifacts()),
                      std::back_inserter(reports));
  }
  return reports;
}

void Deployment::Start(Scheduler& scheduler) {
  if (const auto& use = project_.environment) {
    try {
      environment_ = extensions_.environments().at(use->name)();
      environment_->Open(scheduler, use->name.substr(use->name.rfind('.') + 1), use->arguments);
    } catch (const std::exception& error) {
      project_.Fail(*use, use->name + " did not start: " + error.what(), "");
    }
    spawner_->OnSpawn([this](BdiBehaviour& mind) { environment_->Admit(mind); });
  }
  if (project_.charter) OpenWorkspaces(scheduler);
  std::map<std::string, Program> compiled;
  for (const Project::Member& member : project_.members) {
    const auto [program, is_new] = compiled.try_emplace(FileOf(member));
    if (is_new) program->second = agentspeak::Compile(SyntaxOf(member));
    Start(scheduler, member, program->second);
  }
}

void Deployment::OpenWorkspaces(Scheduler& scheduler) {
  artifacts::Keeper& keeper = artifacts::Keeper::Open(
      scheduler, extensions_.artifacts(),
      [find = agentspeak::FindOnDisk(project_.organisation_path), own = project_.file.name](
          const std::string& name, const fs::path& near) {
        return find(name, near.empty() ? fs::path(own) : near);
      });
  for (const auto& [operation, subject] : OpeningOf(*project_.charter)) {
    const Outcome outcome = keeper.Perform(operation);
    if (!outcome) subject->Fail(subject->name + " did not start: " + outcome.failure().message);
  }
  spawner_->OnSpawn(artifacts::EnterWorkspaces);
}

// As in Jason, what the project gives comes before what the file has.
void Deployment::Start(Scheduler& scheduler, const Project::Member& member,
                       const Program& program) {
  Program whole = program;
  for (const Term& belief : member.beliefs) {
    const Pattern pattern = Generalise(belief);
    whole.clauses.insert(whole.clauses.begin() + std::ssize(program.clauses),
                         {pattern.term, {}, pattern.slots});
  }
  std::size_t given = 0;
  for (const Term& goal : member.goals) {
    const Pattern pattern = Generalise(goal);
    whole.goals.insert(whole.goals.begin() + static_cast<long>(given++),
                       {pattern.term, {}, pattern.slots});
  }
  for (const std::string& name : member.Names()) {
    BdiBehaviour& mind = spawner_->Spawn(scheduler, scheduler.FreeName(name));
    mind.reasoner().set_revises_apart(member.new_focus);
    if (member.verbosity)
      static_cast<void>(mind.agent().beliefs().Ask(Literal(".verbose", *member.verbosity)));
    for (const Project::Mention& use : member.classes) (*spawner_->FindClass(use.name))(mind);
    if (project_.charter) {
      for (const Term& goal : EntryGoalsOf(*project_.charter, name)) mind.AddGoal(goal);
    }
    mind.Load(whole);
  }
}

}  // namespace tandem
