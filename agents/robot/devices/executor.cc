#include "agents/robot/devices/executor.h"

#include <atomic>
#include <csignal>
#include <fstream>
#include <iostream>

#include <sys/prctl.h>
#include <unistd.h>

#include "agents/robot/devices/report_text.h"

namespace tandem::robot {
namespace {

constexpr unsigned kSecondsOfGrace = 3;

std::atomic<bool> is_bereaved;

// The alarm ends the process, whatever it is then doing.
void OnHubsDeath(int /*signal*/) {
  is_bereaved = true;
  alarm(kSecondsOfGrace);
}

}  // namespace

Executor::Executor(std::optional<WorldSetup::Will> will) : will_(std::move(will)) {
  if (!will_) return;
  std::signal(SIGUSR1, OnHubsDeath);
  prctl(PR_SET_PDEATHSIG, SIGUSR1);
}

void Executor::ActIfBereaved(Participant& world) const {
  constexpr const char* kEnding = "The hub died. Every arm has been stopped.";
  if (!will_ || !is_bereaved) return;
  const double seconds = ToSeconds(Time(world.Status().reached()));
  const wire::Statement statement = world.Close();
  auto report = nlohmann::ordered_json::parse(will_->head);
  report.update({{"succeeded", false}, {"ending", kEnding}, {"sim_seconds", seconds}});
  report.update(nlohmann::ordered_json::parse(statement.result()));
  if (!will_->report.empty())
    std::ofstream(will_->report) << ReportText(report, statement.appendix());
  std::cerr << kEnding << '\n';
  _exit(1);
}

}  // namespace tandem::robot
