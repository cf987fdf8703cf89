#include "sim/emulator/lab.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/emulator/lab_setup.h"

namespace tandem::emulator {
namespace {

constexpr Duration kFramePeriod = std::chrono::milliseconds(33);
// A lab that has fallen further behind than this does not hurry to catch up.
constexpr Duration kMostArrears = std::chrono::milliseconds(20);

}  // namespace

Lab::Lab(const robot::Cell& cell, const Options& options)
    : options_(options),
      world_(cell, options.pieces, options.seed),
      scenery_(cell),
      // Claims are the business of whoever drives the arms.
      referee_(world_, [](std::size_t /*arm*/, const std::string& /*zone*/) { return true; }),
      emulator_(world_, options.stations, options.pace) {
  for (std::size_t i = 0; i < cell.cameras.size(); ++i) cameras_.emplace_back(world_, scenery_, i);
  if (!cameras_.empty()) video_.emplace(cell, options.video_address);
}

void Lab::Step() {
  if (options_.pace == Pace::kLockStep) {
    step_due_ = std::max(step_due_, WallClock::now() - kMostArrears) +
                FromSeconds(sim::kStepSeconds / options_.speed);
    while (WallClock::now() < step_due_) {
      emulator_.Serve(std::min<Duration>(step_due_ - WallClock::now(), kFramePeriod));
      Film();
    }
  }
  emulator_.BeforeStep();
  world_.Step();
  referee_.Observe();
  Film();
}

void Lab::Film() {
  if (!video_ || WallClock::now() - filmed_at_ < kFramePeriod) return;
  filmed_at_ = WallClock::now();
  std::vector<sim::Shot> shots;
  for (sim::SimulatedCamera& camera : cameras_) shots.push_back(camera.Shoot());
  video_->Show(std::move(shots));
}

void Lab::EmptyBins() {
  for (const robot::Place& place : world_.cell().places) {
    if (place.bin) world_.Empty(place);
  }
}

std::vector<std::string> Lab::Directory() const {
  std::vector<std::string> lines;
  for (const auto& [arm, address] : options_.stations) {
    lines.push_back(fmt::format("arm {} {}", world_.arms()[arm].name(), address));
  }
  for (const robot::Camera& camera : world_.cell().cameras) {
    lines.push_back(fmt::format("camera {} {}", camera.name, video_->UrlOf(camera.name)));
  }
  return lines;
}

std::string Lab::Report() const {
  int frames = 0;
  for (const auto& camera : cameras_) frames += camera.frames_taken();
  nlohmann::ordered_json report = {{"format", kLabReportFormat},
                                   {"sim_seconds", ToSeconds(world_.time())}};
  report.update(nlohmann::ordered_json::parse(referee_.Report(frames)));
  report["pieces"] = nlohmann::ordered_json::parse(referee_.ReportPieces());
  for (const Station& station : options_.stations) {
    const Tally tally = emulator_.tally(station.arm);
    report["arms"][station.arm].update({{"motions", tally.motions},
                                        {"reflexes", tally.reflexes},
                                        {"lost_packets", tally.lost_packets}});
  }
  return report.dump(1) + '\n';
}

}  // namespace tandem::emulator
