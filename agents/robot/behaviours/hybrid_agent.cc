#include "agents/robot/behaviours/hybrid_agent.h"

#include "agents/agentspeak/spawner.h"
#include "agents/platform/claim_client.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"
#include "vision/contour_detector.h"

namespace tandem::robot {
namespace {

// Runs the actions in `kErrandActions`.
class Errands {
 public:
  Errands(AgentHost& host, Agent& agent, const AgentSetup& setup)
      : cell_(setup.cell),
        calls_(std::make_shared<CallClient>(host, agent)),
        claims_(host, agent, ArmAddress(setup.cell.arms.at(0).name)),
        machine_(agent.Add<ArmMachine>(calls_, setup, std::make_unique<vision::ContourDetector>(),
                                       host.outbox().publisher())) {}

  [[nodiscard]] const std::shared_ptr<ArmMachine>& machine() const { return machine_; }

  Outcome Run(Errand errand, const ActionCall& call) {
    const std::string target = call.size() > 0 ? call.Text(0) : "";
    if (errand == Errand::kEmptyBin || errand == Errand::kClearPlace) {
      return call.Await(CallAttendant(errand == Errand::kEmptyBin, target));
    }
    if (errand != Errand::kClaim && errand != Errand::kRelease) {
      return call.Await(machine_->Submit(errand, target));
    }
    if (FindNamed(cell_.zones, target) == nullptr) {
      return Failure("unknown_zone", "there is no zone called " + target);
    }
    if (errand == Errand::kClaim) return call.Await(Claim(target));
    claims_.Release(target);
    return true;
  }

 private:
  Task<Outcome> Claim(std::string zone) {
    co_await claims_.Claim(zone);
    co_return true;
  }

  Task<Outcome> CallAttendant(bool to_empty, std::string name) {
    const Place* place = FindNamed(cell_.places, name);
    if (place == nullptr || place->bin.has_value() != to_empty) {
      co_return Failure("unknown_place", name + (to_empty ? " is not a bin" : " is no open place"));
    }
    wire::AttendantRequest request;
    request.set_place(name);
    if (!to_empty) request.set_job(wire::AttendantRequest::CLEAR_PLACE);
    const std::string purpose = name + (to_empty ? " to be emptied" : " to be cleared");
    co_await calls_->Call(kAttendantAddress, request.SerializeAsString(), purpose);
    machine_->Forget(*place);
    co_return true;
  }

  Cell cell_;
  std::shared_ptr<CallClient> calls_;
  ClaimClient claims_;
  std::shared_ptr<ArmMachine> machine_;
};

// What the scenario tells an agent, so that its plans need name no arm and no place.
std::vector<Term> GivenBeliefs(const AgentSetup& setup) {
  std::vector<Term> beliefs;
  for (const std::string& contact : setup.contacts) beliefs.push_back(Literal("contact", contact));
  for (const Zone& zone : setup.cell.zones) beliefs.push_back(Literal("zone", zone.name));
  for (const Arm& arm : setup.cell.arms) {
    for (const std::string& name : arm.places) {
      beliefs.push_back(Literal("place", name));
      const std::optional<Bin>& bin = FindNamed(setup.cell.places, name)->bin;
      if (bin) beliefs.push_back(Literal("bin", name, bin->shape));
    }
  }
  if (setup.restarted) beliefs.push_back(Literal("restarted"));
  for (const std::string& text : setup.beliefs) beliefs.push_back(agentspeak::ParseTerm(text));
  return beliefs;
}

}  // namespace

HybridAgent SpawnAgent(AgentHost& host, const AgentSetup& setup) {
  // The agents that it creates have no arm.
  const auto spawner = std::make_shared<agentspeak::Spawner>();
  spawner->OnSpawn(
      [explains = setup.explains](BdiBehaviour& mind) { mind.reasoner().set_explains(explains); });
  Agent& agent = spawner->Spawn(host.scheduler(), setup.name).agent();
  HybridAgent hybrid{std::static_pointer_cast<BdiBehaviour>(agent.behaviours().front())};
  ActionTable& actions = hybrid.mind->reasoner().actions();
  if (!setup.cell.arms.empty()) {
    const auto errands = std::make_shared<Errands>(host, agent, setup);
    hybrid.machine = errands->machine();
    for (const ErrandAction& action : kErrandActions) {
      actions.Add(action.name, {action.arguments, action.arguments,
                                std::bind_front(&Errands::Run, errands, action.errand)});
    }
  }
  for (const Term& belief : GivenBeliefs(setup)) agent.beliefs().Add(belief, Position::kLast);
  hybrid.mind->Load(agentspeak::ParseStoredProgram(setup.plans, setup.sources, actions));
  for (const std::string& contact : setup.contacts) agent.contacts().Subscribe(contact);
  for (const Zone& zone : setup.cell.zones) agent.contacts().Subscribe(zone.name);
  return hybrid;
}

}  // namespace tandem::robot
