#include "scenarios/launcher/reader/agent_reader.h"

#include <system_error>

#include <fmt/format.h>

#include "agents/agentspeak/parser.h"
#include "agents/logic/lookup.h"
#include "agents/platform/codec.h"
#include "agents/python/script.pb.h"
#include "agents/python/script_link.h"
#include "agents/robot/behaviours/repertoire.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/share.h"
#include "agents/robot/cell/sight.h"
#include "agents/robot/devices/addresses.h"
#include "agents/robot/devices/camera_link.h"
#include "agents/robot/extensions.h"
#include "scenarios/launcher/plan_files.h"
#include "scenarios/launcher/reader/charter_reader.h"
#include "scenarios/launcher/reader/gateway_reader.h"
#include "scenarios/launcher/reader/geometry_reader.h"
#include "scenarios/launcher/reader/place_reader.h"

namespace tandem::launcher {
namespace {

using wire::ScriptSetup;

std::string ReadBelief(const Setting& setting) {
  std::string text = setting.Text();
  bool is_belief = false;
  try {
    const Term belief = agentspeak::ParseTerm(text);
    is_belief = belief.is_literal() && belief.op() == Operator::kNone;
  } catch (const InputError&) {
    // The place that matters is the one in the scenario, which is reported below.
  }
  if (!is_belief) {
    setting.Fail(fmt::format("'{}' is not a belief", text),
                 "write it as in AgentSpeak, and in quotes if it has a comma: \"route(a, b)\"");
  }
  return text;
}

ScriptSetup RoleOf(ScriptSetup::Role role, const std::string& address, const std::string& subject) {
  ScriptSetup setup;
  setup.set_role(role);
  setup.set_address(address);
  setup.set_subject(subject);
  return setup;
}

// The fixed one that sees all of a zone, and is most nearly over it.
std::string FindCameraOver(const robot::Zone& zone, const Setting& item, const robot::Cell& cell) {
  const Eigen::AlignedBox2d bounds = robot::BoundsOf(zone.outline);
  const robot::Place area{
      .p_WP = {bounds.center().x(), bounds.center().y(), cell.arms.at(0).X_WB.translation().z()},
      .size = bounds.sizes()};
  const auto offset = [&](const robot::Camera& camera) {
    if (camera.mount || !IsInView(area, camera.model)) return double{INFINITY};
    return (camera.model.X_WC.translation() - area.p_WP).head<2>().norm();
  };
  const auto best = std::ranges::min_element(cell.cameras, {}, offset);
  if (best == cell.cameras.end() || std::isinf(offset(*best))) {
    item.Fail("no fixed camera sees all of the zone " + zone.name, "add one over it, or raise one");
  }
  return best->name;
}

class AgentReader {
 public:
  AgentReader(robot::AgentSetup common, std::vector<std::string> names, Scenario& scenario)
      : common_(std::move(common)), names_(std::move(names)), scenario_(scenario) {}

  void Read(const std::string& name, const Setting& setting) {
    if (FindNamed(cell_.zones, name) != nullptr) {
      setting.Fail(name + " is the name of both an agent and a zone",
                   "each has a presence: rename one");
    }
    const Section section(setting, SenselessKeysOf(setting));
    robot::AgentSetup agent = common_;
    agent.name = name;
    for (const Setting& belief : section.Items("beliefs"))
      agent.beliefs.push_back(ReadBelief(belief));
    for (const Setting& contact : section.Among("contacts", names_, "agent")) {
      agent.contacts.push_back(contact.Text());
    }
    const auto python = section.Optional("python");
    if (python && !section.Optional("plans")) return AddPythonAgent(agent, *python);

    if (const auto arm = section.Optional("arm")) GiveArm(*arm, section, agent);
    if (const auto person = section.Optional("person")) GiveBody(Section(*person), agent);
    const auto behaviours = KeysOf(robot::ExtensionsFrom(agent.libraries).classes());
    for (const Setting& behaviour : section.Among("behaviours", behaviours, "behaviour")) {
      agent.behaviours.push_back(behaviour.Text());
    }
    agent.has_companion = python.has_value();
    if (python) {
      AddScript("the companion of " + name, *python,
                RoleOf(ScriptSetup::COMPANION, python::CompanionAddress(name), name));
    }
    if (agent.behaviours.empty() || section.Optional("plans"))
      ReadPlans(section.Required("plans"), agent);
    scenario_.agents.push_back(std::move(agent));
  }

  void AddScript(const std::string& name, const Setting& file, const ScriptSetup& setup) {
    try {
      scenario_.scripts.push_back({name, ReadSourceFile(file.Path()), setup.SerializeAsString(),
                                   setup.role() == ScriptSetup::AGENT});
    } catch (const std::system_error& error) {
      file.Fail(error.what(), kFromItsFolder);
    }
  }

 private:
  static std::vector<std::string> SenselessKeysOf(const Setting& agent) {
    if (agent.Find("python") && !agent.Find("plans")) {
      if (const auto arm = agent.Find("arm")) {
        arm->Fail("an agent with an arm needs plans",
                  "give it 'plans' too; Python can set their goals");
      }
      return {"person", "watches", "lookout", "behaviours", "detector"};
    }
    if (agent.Find("arm")) return {"person"};
    for (const char* key : {"watches", "lookout", "detector"}) {
      if (const auto given = agent.Find(key))
        given->Fail("this agent has no arm", "give it one, with 'arm'");
    }
    return {};
  }

  void AddPythonAgent(const robot::AgentSetup& agent, const Setting& file) {
    ScriptSetup setup = RoleOf(ScriptSetup::AGENT, agent.name, agent.name);
    for (const std::string& text : agent.beliefs)
      *setup.add_beliefs() = Encode(agentspeak::ParseTerm(text));
    for (const std::string& contact : agent.contacts) setup.add_contacts(contact);
    AddScript(agent.name, file, setup);
  }

  void GiveArm(const Setting& name, const Section& section, robot::AgentSetup& agent) {
    robot::Arm& arm =
        *std::ranges::find(cell_.arms, name.OneOf(NamesOf(cell_.arms), "arm"), &robot::Arm::name);
    if (!arm.agent.empty())
      name.Fail(arm.name + " already belongs to " + arm.agent, "an arm has one agent");
    arm.agent = agent.name;
    agent.cell = ShareOf(arm, cell_);
    for (const Setting& place : section.Among("watches", arm.places, "place of this agent's arm")) {
      agent.watches.push_back(place.Text());
      WarnIfUnseenAtRest(place, agent.cell);
    }
    for (const Setting& zone :
         section.Among("lookout", NamesOf(agent.cell.zones), "zone near this arm")) {
      agent.lookouts[zone.Text()] =
          FindCameraOver(*FindNamed(agent.cell.zones, zone.Text()), zone, agent.cell);
    }
    const auto detector = section.Optional("detector");
    if (!detector) return;
    agent.has_scripted_detector = detector->Text().ends_with(".py");
    if (agent.has_scripted_detector) {
      return AddScript(
          "the detector of " + agent.name, *detector,
          RoleOf(ScriptSetup::DETECTOR, robot::DetectorAddress(agent.name), agent.name));
    }
    const auto offers = robot::ExtensionsFrom(agent.libraries).offers<robot::MakeDetector>();
    agent.detector = detector->OneOf(KeysOf(offers), "detector");
  }

  void WarnIfUnseenAtRest(const Setting& watched, const robot::Cell& share) {
    const robot::Arm& arm = share.arms.at(0);
    const robot::Place* place = FindNamed(share.places, watched.Text());
    const robot::Camera* camera =
        place != nullptr ? FindNamed(share.cameras, place->camera) : nullptr;
    if (camera == nullptr || !camera->mount ||
        CanSee(*place, *camera, KinematicsOf(arm), arm.q_park))
      return;
    scenario_.warnings.push_back(watched.Report(
        fmt::format("when {} is parked, {} does not see {}", arm.name, camera->name, place->name),
        "watching moves no arm: park it over the place, or have the plans `.look` there",
        "warning"));
  }

  void GiveBody(const Section& section, robot::AgentSetup& agent) {
    robot::Person person{agent.name};
    const Setting stations = section.Required("stations");
    if (cell_.tables.empty() || !scenario_.needs_simulation()) {
      stations.Fail("a person's body is simulated, and this cell is not",
                    "leave 'person' out; a real person needs none");
    }
    for (const Setting& station : stations.Items()) {
      Eigen::Vector3d& p_WS = person.stations.emplace_back(ReadPoint(station));
      if (station.Items().size() == 2) p_WS.z() = cell_.tables.front().p_WT.z();
    }
    for (const auto& [place, item] : ReadPlaceNames(section, "places", cell_))
      person.places.push_back(place);
    agent.cell = ShareOf(cell_.people.emplace_back(std::move(person)), cell_);
  }

  void ReadPlans(const Setting& setting, robot::AgentSetup& agent) {
    agent.plans = setting.Path();
    for (const std::filesystem::path& folder : agent.source_path) {
      if (std::error_code absent; !std::filesystem::exists(agent.plans, absent) &&
                                  std::filesystem::exists(folder / setting.Text(), absent)) {
        agent.plans = (folder / setting.Text()).lexically_normal();
      }
    }
    std::vector<std::string>& warnings = scenario_.warnings;
    try {
      for (std::string& warning : ReadPlanFiles(agent)) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
      }
    } catch (const std::system_error& error) {
      setting.Fail(error.what(), kFromItsFolder);
    }
  }

  robot::AgentSetup common_;
  std::vector<std::string> names_;
  Scenario& scenario_;
  robot::Cell& cell_ = scenario_.world.cell;
};

}  // namespace

void ReadAgents(const Section& section, const std::vector<std::string>& libraries,
                const Installation& installation, Scenario& scenario, Problems& problems) {
  const Setting::Entries agents = section.Required("agents").Named();
  const auto environment = section.Optional("environment");
  std::vector<std::string> names = KeysOf(agents);
  problems.Try([&] {
    std::ranges::move(ReadGateways(section, KeysOf(agents), scenario), back_inserter(names));
  });
  AgentReader reader({.source_path = installation.SourcePath(),
                      .libraries = libraries,
                      .has_environment = environment.has_value(),
                      .has_workspaces = HasWorkspaces(section)},
                     names, scenario);
  problems.ReadEach(agents, std::bind_front(&AgentReader::Read, &reader));
  if (environment) {
    reader.AddScript("the environment", *environment,
                     RoleOf(ScriptSetup::ENVIRONMENT, python::kEnvironmentAddress, ""));
  }
  for (const robot::Camera& camera : scenario.world.cell.cameras) {
    if (!camera.is_scripted()) continue;
    ScriptSetup setup = RoleOf(ScriptSetup::CAMERA, robot::CameraAddress(camera.name), camera.name);
    setup.set_camera(robot::HeadOf(camera.model, /*plain=*/true).SerializeAsString());
    reader.AddScript(Scenario::kCameraPrefix + camera.name,
                     *section.Required("cameras").Find(camera.name)->Find("source"), setup);
  }
}

}  // namespace tandem::launcher
