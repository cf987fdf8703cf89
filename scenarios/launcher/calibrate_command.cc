#include "scenarios/launcher/calibrate_command.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agents/robot/cell/layout.h"
#include "scenarios/launcher/output_file.h"
#include "vision/calibration_file.h"

namespace tandem::launcher {
namespace {

int CalibrateLens(const CalibrateRequest& request, const Installation& installation) {
  const vision::Board& board = request.chore.board;
  std::vector<std::string> words = {request.output.empty() ? "lens.yaml" : request.output,
                                    std::to_string(board.columns), std::to_string(board.rows),
                                    fmt::to_string(board.square)};
  words.insert(words.end(), request.images.begin(), request.images.end());
  return HandOver("lens", std::move(words), installation);
}

// The one that serves the most of the camera's places.
std::string FindBestArm(const robot::Cell& cell, const std::string& camera) {
  if (const auto& mount = FindNamed(cell.cameras, camera)->mount) return mount->arm;
  const auto places_seen = [&](const robot::Arm& arm) {
    return std::ranges::count_if(arm.places, [&](const std::string& place) {
      return FindNamed(cell.places, place)->camera == camera;
    });
  };
  return cell.arms.empty() ? "" : std::ranges::max_element(cell.arms, {}, places_seen)->name;
}

bool HasOtherRealArm(const robot::WorldSetup& world, const std::string& arm) {
  return std::ranges::any_of(
      world.drives, [&](const robot::Drive& drive) { return !drive.emulated && drive.arm != arm; });
}

// Leaves that camera alone in the cell, giving its frames as they leave its sensor.
void Prepare(const CalibrateRequest& request, robot::Cell& cell) {
  std::erase_if(cell.cameras, [&](const auto& other) { return other.name != request.camera; });
  robot::Camera& camera = cell.cameras.front();
  camera.distortion = {};
  const vision::Board& board = request.chore.board;
  const vision::Board usual;
  if (camera.source.empty() && (board.columns != usual.columns || board.rows != usual.rows ||
                                board.square != usual.square)) {
    throw InputError(
        "error: a simulated arm carries the usual board\nhint: leave out --board and --square");
  }
  if (const auto& lens = request.chore.lens; lens && (lens->camera.width != camera.model.width ||
                                                      lens->camera.height != camera.model.height)) {
    throw InputError(fmt::format("{}: error: this lens was calibrated at {}x{}, and {} has {}x{}",
                                 request.lens, lens->camera.width, lens->camera.height, camera.name,
                                 camera.model.width, camera.model.height));
  }
  if (camera.mount && camera.mount->arm != request.arm) {
    throw InputError(fmt::format("error: {} rides on {}\nhint: leave out --arm", camera.name,
                                 camera.mount->arm));
  }
  PutOutBoard(cell);
}

int CalibrateWithArm(CalibrateRequest request, const Installation& installation) {
  const std::filesystem::path file = FindTarget(request.target.name, installation);
  Scenario scenario = ReadScenario(file, OverridesOf(request.target), installation);
  robot::Cell& cell = scenario.world.cell;
  request.chore.kind = robot::Chore::Kind::kCalibrate;
  request.camera = Choose(request.camera, NamesOf(cell.cameras), "camera");
  if (request.arm.empty()) request.arm = FindBestArm(cell, request.camera);
  if (request.chore.claims.empty() && !HasOtherRealArm(scenario.world, request.arm)) {
    request.chore.claims = NamesOf(cell.zones);
  }
  if (!request.lens.empty()) request.chore.lens = vision::ReadCalibration(request.lens);
  if (request.output.empty()) request.output = request.camera + ".yaml";
  Prepare(request, cell);
  RequireReplaceable(request.output);

  nlohmann::ordered_json findings;
  const int status = RunChore(request, std::move(scenario), installation, findings);
  if (status != kDone) return status;
  ReplaceFile(request.output, findings.value("calibration", ""));
  Console().Print(
      fmt::format("Wrote {}. The error is {:.2f} mm, on points that were not used for the fit.\n"
                  "Name it in the scenario as cameras.{}.calibration.",
                  request.output, 1e3 * findings.value("calibration_error", 0.0), request.camera));
  return kDone;
}

}  // namespace

void PutOutBoard(robot::Cell& cell) {
  for (const robot::Camera& camera : cell.cameras) {
    if (!camera.mount) continue;
    const robot::Arm& arm = *FindNamed(cell.arms, camera.mount->arm);
    for (const std::string& name : arm.places) {
      const robot::Place& place = *FindNamed(cell.places, name);
      if (place.bin || place.moves()) continue;
      cell.board = place.p_WP;
      return;
    }
    throw InputError(
        fmt::format("error: {} serves no place that the board could lie on\nhint: "
                    "give it one that is neither a bin nor on a belt",
                    arm.name));
  }
  for (robot::Arm& arm : cell.arms) arm.carries_board = true;
}

int Calibrate(CalibrateRequest request, const Installation& installation) {
  vision::RequireUsable(request.chore.board);
  if (!request.images.empty()) return CalibrateLens(request, installation);
  if (request.drawing.empty()) return CalibrateWithArm(std::move(request), installation);
  ReplaceFile(request.drawing, vision::ToSvg(request.chore.board));
  Console().Print(
      fmt::format("Wrote {}. Print it at its true size, and measure a square.", request.drawing));
  return kDone;
}

}  // namespace tandem::launcher
