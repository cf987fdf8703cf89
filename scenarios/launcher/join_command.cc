#include <fstream>

#include <fmt/format.h>

#include "agents/agentspeak/diagnostic.h"
#include "agents/platform/hub.h"
#include "agents/remote/dialler.h"
#include "agents/robot/cell/setup.h"
#include "common/temporary_folder.h"
#include "scenarios/launcher/child_process.h"
#include "scenarios/launcher/console.h"
#include "scenarios/launcher/network_commands.h"
#include "scenarios/launcher/python_words.h"
#include "scenarios/launcher/run_options.h"

namespace tandem::launcher {
namespace {

using namespace std::chrono_literals;

std::optional<remote::Key> KeyFor(const JoinRequest& request) {
  const std::string own = request.name + ".key";
  if (request.key.empty() && !std::filesystem::exists(own)) return std::nullopt;
  return remote::ReadKey(request.key.empty() ? own : request.key);
}

// Stands in the hub's place for one process on this machine, and passes all that they say on.
class Outpost {
 public:
  Outpost(const JoinRequest& request, const Installation& installation)
      : request_(request),
        installation_(installation),
        dialler_(remote::Endpoint::Parse(request.address), KeyFor(request), request.name,
                 std::bind_front(&Console::Say, &console_)) {}

  int Run() {
    console_.Say(fmt::format("Calling the run at {}.", request_.address));
    while (!dialler_.ending()) {
      dialler_.Wait(1s, socket_ ? socket_->handle() : nullptr, signals_.descriptor());
      signals_.Take(0ms);
      if (signals_.stop_signal()) return kSignalled + *signals_.stop_signal();
      for (wire::Consignment& consignment : dialler_.Pump()) Obey(consignment);
      if (child_) Tend();
      if (grace_ && dialler_.silence() > *grace_) {
        console_.Say(fmt::format("The run has been out of reach for {} s.", ToSeconds(*grace_)));
        return kGoalNotMet;
      }
    }
    if (dialler_.ending()->empty()) {
      console_.Say("The run has ended.");
      return kDone;
    }
    console_.Say("error: " + *dialler_.ending());
    return grace_ ? kGoalNotMet : kBadInput;
  }

 private:
  void Obey(wire::Consignment& consignment) {
    if (!consignment.notice().empty()) console_.Say(consignment.notice());
    if (consignment.has_fence()) child_.reset();
    if (consignment.has_launch()) Launch(consignment.launch(), consignment.life());
    if (!consignment.has_from_hub() || !child_) return;
    Packet<wire::FromHub> word = remote::Unstow(*consignment.mutable_from_hub(), consignment);
    if (word.body.has_welcome()) Localise(*word.body.mutable_welcome()->mutable_setup());
    word.peer = peer_;
    socket_->Send(std::move(word));
  }

  // Each life has a new socket, so that nothing is heard from the one before.
  void Launch(const wire::Launch& launch, std::uint64_t life) {
    console_.Say(fmt::format("{} {}.", grace_ ? "Restarting" : "Running", launch.participant()));
    child_.reset();
    socket_.emplace(Socket::Listen());
    life_ = life;
    grace_ = Duration(launch.grace());
    helper_ = launch.helper();
    peer_.clear();
    heard_at_ = std::chrono::steady_clock::now();
    if (!helper_.empty()) {
      child_.emplace(installation_.Helper(std::filesystem::path(helper_).filename()),
                     std::vector{launch.participant(), socket_->address()});
      return;
    }
    const std::filesystem::path script =
        folder_.emplace().path() / std::filesystem::path(launch.script_name()).filename();
    std::ofstream(script) << launch.script();
    child_.emplace(kEnv, PythonWords(installation_, script, launch.participant(),
                                     socket_->address(), std::filesystem::current_path()));
  }

  // The run's paths are those of its own machine.
  void Localise(std::string& setup) const {
    std::vector<std::string> libraries;
    for (const std::string& library : request_.libraries)
      libraries.push_back(std::filesystem::absolute(library));
    if (helper_ == "agent") {
      robot::AgentSetup agent = robot::UnpackAgentSetup(setup);
      agent.source_path = installation_.SourcePath();
      if (!libraries.empty()) agent.libraries = libraries;
      setup = Pack(agent);
    } else if (helper_ == "sim" || helper_ == "cell") {
      robot::WorldSetup world = robot::UnpackWorldSetup(setup);
      world.driver_program = installation_.FrankaDriver();
      if (world.will) world.will->report.clear();
      for (robot::Drive& drive : world.drives) {
        if (drive.own) drive.own->program = installation_.Helper("driver");
        if (drive.own && !libraries.empty()) drive.own->libraries = libraries;
      }
      setup = Pack(world);
    }
  }

  void Tend() {
    const bool has_ended = child_->HasEnded();
    while (auto answer = socket_->Receive<wire::ToHub>(-1, has_ended ? 50ms : 0ms)) {
      heard_at_ = std::chrono::steady_clock::now();
      if (answer->body.has_heartbeat()) continue;
      peer_ = answer->peer;
      has_started_ = has_started_ || answer->body.has_yield();
      if (answer->body.has_crash() && !has_started_) {
        // Starting it again would only use up its restarts.
        throw std::runtime_error(request_.name + " cannot start here: " + answer->body.crash());
      }
      wire::Consignment consignment;
      consignment.set_life(life_);
      consignment.set_pid(child_->pid());
      remote::Stow(std::move(*answer), *consignment.mutable_to_hub(), consignment);
      dialler_.Send(consignment);
    }
    if (has_ended) return Mourn(child_->DescribeEnd());
    const bool is_silent = std::chrono::steady_clock::now() - heard_at_ > Hub::kLongestSilence;
    if (is_silent && child_->IsFrozen(!peer_.empty())) Mourn("froze");
  }

  void Mourn(const std::string& fate) {
    child_.reset();
    wire::Consignment consignment;
    consignment.set_life(life_);
    consignment.set_fate(fate);
    dialler_.Send(consignment);
  }

  const JoinRequest& request_;
  const Installation& installation_;
  SignalWatch signals_;
  Console console_;
  remote::Dialler dialler_;
  std::optional<Duration> grace_;  // Known from the first launch.

  bool has_started_ = false;
  std::uint64_t life_ = 0;
  std::string helper_;
  std::optional<TemporaryFolder> folder_;
  std::optional<Socket> socket_;
  std::optional<ChildProcess> child_;
  std::string peer_;
  remote::WallTime heard_at_;
};

}  // namespace

int Join(const JoinRequest& request, const Installation& installation) {
  if (request.name.empty()) throw InputError("error: the name is empty");
  ReuseLargeBuffers();
  return Outpost(request, installation).Run();
}

}  // namespace tandem::launcher
