// The process of `tandem emulate`. The launcher gives it its setup on standard input.

#include <csignal>
#include <fstream>
#include <iostream>
#include <iterator>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <opencv2/core/utility.hpp>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/setup.h"
#include "sim/emulator/lab.h"
#include "sim/emulator/lab_setup.h"

namespace tandem::emulator {
namespace {

// From now on these wait for `TakeSignal`, in this thread and in those that it starts.
sigset_t HoldSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

std::optional<int> TakeSignal(const sigset_t& signals) {
  const timespec no_wait{};
  const int signal = sigtimedwait(&signals, nullptr, &no_wait);
  return signal > 0 ? std::optional(signal) : std::nullopt;
}

void Summarise(const nlohmann::json& report) {
  fmt::print(stderr, "The referee counts {} sorted, {} missorted, {} lost and {} collisions.\n",
             report.value("sorted", 0), report.value("missorted", 0), report.value("lost", 0),
             report.value("collisions", 0));
  for (const nlohmann::json& arm : report["arms"]) {
    if (!arm.contains("motions")) continue;
    fmt::print(stderr, "{}: {} motions, {} reflexes, {} lost packets.\n", arm.value("name", ""),
               arm.value("motions", 0), arm.value("reflexes", 0), arm.value("lost_packets", 0));
  }
}

void Emulate(const LabSetup& setup) {
  const sigset_t signals = HoldSignals();
  const robot::Cell cell = robot::UnpackCell(setup.cell);
  const auto number_of = [&](const std::string& arm) -> std::size_t {
    return FindNamed(cell.arms, arm) - cell.arms.data();
  };
  Lab::Options options{.video_address = setup.video_address,
                       .pace = setup.free_running ? Pace::kFreeRunning : Pace::kLockStep,
                       .speed = setup.speed,
                       .pieces = setup.pieces,
                       .seed = setup.seed};
  for (const auto& [arm, address] : setup.addresses) {
    options.stations.push_back({number_of(arm), address});
  }
  Lab lab(cell, options);
  for (const auto& [arm, faults] : setup.faults) {
    for (const std::string& fault : faults) {
      lab.emulator().Inject(number_of(arm), ParseInjection(fault));
    }
  }

  for (const std::string& line : lab.Directory()) std::cout << line << '\n';
  std::cout << "ready\n" << std::flush;
  for (std::optional<int> signal; !signal || signal == SIGUSR1; signal = TakeSignal(signals)) {
    if (signal) lab.EmptyBins();
    lab.Step();
  }

  const std::string report = lab.Report();
  Summarise(nlohmann::json::parse(report));
  if (!setup.report.empty() && !(std::ofstream(setup.report) << report << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + setup.report);
  }
}

}  // namespace
}  // namespace tandem::emulator

int main() {
  namespace emulator = tandem::emulator;
  cv::setNumThreads(0);
  try {
    emulator::Emulate(emulator::UnpackLabSetup({std::istreambuf_iterator(std::cin), {}}));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
