#include "scenarios/launcher/run_sponsor.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "agents/debugger/breakpoint_reader.h"
#include "agents/robot/cell/flat.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/scene.pb.h"
#include "scenarios/launcher/plan_files.h"

namespace tandem::launcher {
namespace {

bool IsSet(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

// Why no window can be opened. Empty if one can.
std::string ObstacleToWindow(const Installation& installation) {
  if (!IsSet("DISPLAY") && !IsSet("WAYLAND_DISPLAY")) return "There is no display";
  if (!std::filesystem::exists(installation.Helper("view")))
    return "This Tandem was built without its viewer";
  return "";
}

observed::Edit ReloadOf(const robot::AgentSetup& agent) {
  observed::Edit edit;
  edit.set_agent(agent.name);
  const auto add = [&](const std::string& path) {
    observed::Edit::Source& source = *edit.mutable_reload()->add_sources();
    source.set_path(path);
    source.set_text(agent.sources.at(path));
  };
  add(agent.plans);
  for (const auto& [path, text] : agent.sources) {
    if (path != agent.plans) add(path);
  }
  return edit;
}

}  // namespace

RunSponsor::RunSponsor(Origin origin, RunOptions options, const Installation& installation,
                       Console& console, const Scenario* scenario)
    : origin_(std::move(origin)), options_(std::move(options)), console_(console) {
  Director::Options direction{.paused = options_.paused, .recorded = !options_.recording.empty()};
  for (const std::string& text : options_.breakpoints)
    direction.breakpoints.push_back(ReadBreakpoint(text));
  if (direction.recorded) recorder_.emplace(options_.recording);

  if (const std::string obstacle = ObstacleToWindow(installation);
      options_.window && !obstacle.empty()) {
    console_.Say(obstacle + ", so the run is headless.");
    options_.window = false;
  }
  direction.unwatched_speed =
      options_.speed.value_or(options_.keeps_wall_time ? 1 : Director::kTopSpeed);
  direction.speed = options_.window ? options_.speed.value_or(1) : direction.unwatched_speed;
  direction.keeps_real_time = options_.keeps_real_time;
  direction.has_real_arm = options_.has_real_arm;
  direction.waits_for_edits = ShouldStay();
  director_.emplace(std::move(direction), static_cast<Sponsor&>(*this));
  if (!options_.listen.empty()) OpenGate(scenario);

  if (options_.window) {
    window_.emplace(installation.Helper("view"),
                    std::vector<std::string>{"--pid", std::to_string(getpid()), "--launched"});
  }
}

void RunSponsor::OpenGate(const Scenario* scenario) {
  remote::Gate::Options gate{.endpoint = remote::Endpoint::Parse(options_.listen),
                             .director = director_->address(),
                             .log = std::bind_front(&Console::Interject, &console_)};
  if (!options_.keys.empty()) gate.keyring = remote::ReadKeyring(options_.keys);
  std::string awaited;
  if (scenario != nullptr) {
    const std::vector<std::string> agents = scenario->AgentNames();
    for (const std::string& name : scenario->remote) {
      (std::ranges::count(agents, name) > 0 ? gate.agents : gate.devices).push_back(name);
      awaited += (awaited.empty() ? ", and waiting for " : ", ") + name;
    }
    gate.grace = FromSeconds(scenario->grace);
  }
  console_.Say(fmt::format("Listening at {}{}.",
                           gate_.emplace(std::move(gate)).endpoint().ToString(), awaited));
}

// A script must not be left waiting for somebody to close a window.
bool RunSponsor::ShouldStay() const {
  return options_.stay || (options_.window && console_.is_terminal());
}

void RunSponsor::End(const std::string& summary) {
  director_->End(summary);
  const bool stays = ShouldStay() && !director_->quit_by_observer();
  gate_.reset();
  director_.reset();
  if (recorder_ && !recorder_->Close()) GiveUpRecording();
  if (!stays || !IsOpeningWindow() || signals_.stop_signal()) return;

  console_.Say("The window stays open, to look back through the run. Close it, or press Ctrl-C.");
  while (!window_->HasEnded() && !signals_.stop_signal()) signals_.Take(std::chrono::seconds(1));
}

void RunSponsor::Introduce(Publisher& publisher) {
  observed::Run run;
  run.set_name(origin_.name);
  run.set_seed(options_.seed);
  run.set_version(TANDEM_VERSION);
  for (const std::string& assignment : origin_.overrides) run.add_overrides(assignment);
  publisher.Set("", "", run);

  std::map<std::string, observed::File> files;
  for (const auto& [name, text] : origin_.files) files[name].set_text(text);
  for (const robot::AgentSetup& agent : origin_.agents) {
    for (const auto& [path, text] : agent.sources) files[path].set_text(text);
    if (!agent.plans.empty()) files[agent.plans].add_agents(agent.name);
  }
  publisher.SetAll("", files);
}

observed::Breakpoint RunSponsor::ReadBreakpoint(const std::string& text) {
  std::map<std::string, Program> programs;
  for (const robot::AgentSetup& agent : origin_.agents) programs[agent.name] = ProgramOf(agent);
  return debugger::ReadBreakpoint(text, programs);
}

// Observers are shown one text for each file, so all who run a file that has changed change with
// it.
std::vector<observed::Edit> RunSponsor::RereadPlans(const std::string& agent) {
  const robot::AgentSetup* asked = FindNamed(origin_.agents, agent);
  if (asked == nullptr || asked->plans.empty())
    throw InputError(agent + " was not started from a file.");
  robot::AgentSetup fresh = *asked;
  const auto reread = [this](robot::AgentSetup& setup) {
    if (origin_.source_path) return ReadProgramFiles(setup, *origin_.source_path);
    ReadPlanFiles(setup);
  };
  reread(fresh);
  const auto has_changed = [&](const auto& source) {
    return fresh.sources.contains(source.first) && fresh.sources.at(source.first) != source.second;
  };

  std::vector<robot::AgentSetup> agents = origin_.agents;
  std::vector<observed::Edit> edits;
  for (robot::AgentSetup& each : agents) {
    if (each.name != agent && std::ranges::none_of(each.sources, has_changed)) continue;
    reread(each);
    edits.push_back(ReloadOf(each));
  }
  origin_.agents = std::move(agents);
  return edits;
}

const robot::AgentSetup& RunSponsor::SetupOf(const std::string& agent) const {
  return *FindNamed(origin_.agents, agent);
}

// A lesson is a belief for each agent with an arm, which it is given again if it restarts.
std::vector<observed::Edit> RunSponsor::Accompany(const observed::Edit& edit) {
  std::vector<observed::Edit> edits;
  observed::PieceEdit lesson;
  if (lesson.ParseFromString(edit.world()) && lesson.kind() == observed::PieceEdit::TEACH) {
    std::vector<std::vector<double>> corners;
    for (const Eigen::Vector2d& p : robot::OutlineFrom(lesson.outline()))
      corners.push_back({p.x(), p.y()});
    const std::string belief = ToString(Literal("outline", lesson.shape(), corners));
    for (robot::AgentSetup& agent : origin_.agents) {
      if (agent.cell.arms.empty()) continue;
      agent.beliefs.push_back(belief);
      edits.emplace_back().set_agent(agent.name);
      edits.back().set_typed('+' + belief);
    }
  }
  edits.push_back(edit);
  return edits;
}

void RunSponsor::Strike(const observed::Fault& fault) {
  if (!saboteur_) throw std::runtime_error("Faults need a scenario, whose agents are processes.");
  saboteur_(fault);
}

bool RunSponsor::Record(std::span<const Observation> observations) {
  if (!recorder_->Append(observations)) GiveUpRecording();
  return recorder_.has_value();
}

void RunSponsor::GiveUpRecording() {
  console_.Say(recorder_->fault());
  recorder_.reset();
}

void RunSponsor::Ask(const std::string& question) {
  keyboard_.Listen();
  console_.Say(question + " Press Enter to go on, or Ctrl-C to end the run.");
}

void RunSponsor::OnUnattendedStop(const std::string& why) {
  console_.Say(fmt::format(
      "{0}.\nGo on from `tandem view --pid {1}`, or look with `tandem inspect --pid {1}`.", why,
      getpid()));
}

}  // namespace tandem::launcher
