#include "agents/robot/calibration/camera_calibration.h"

#include <stdexcept>

#include <fmt/format.h>

#include "agents/robot/calibration/board_tour.h"
#include "agents/robot/calibration/camera_tour.h"
#include "agents/robot/devices/camera_link.h"
#include "agents/runtime/agent.h"
#include "vision/calibrate/find_board.h"
#include "vision/calibrate/fit.h"

namespace tandem::robot {
namespace {

using CalibrationResult = std::variant<vision::Calibration, Objection>;

constexpr int kViews = 32;
// A board on the end of an arm goes on shaking.
constexpr Duration kSettlingTime = std::chrono::milliseconds(500);

Cell WithoutClaimedZones(const Chore& chore) {
  Cell cell = chore.cell;
  std::erase_if(cell.zones,
                [&](const Zone& zone) { return std::ranges::count(chore.claims, zone.name) > 0; });
  return cell;
}

CalibrationResult Fit(const std::vector<vision::View>& views, int shown, const Chore& chore) {
  const Camera& camera = chore.cell.cameras.at(0);
  if (shown < vision::kFewestViews) {
    return Objection{"blocked",
                     fmt::format("{} has too little room to show the board over the places that {} "
                                 "sees; --claim a zone there, or use another --arm",
                                 chore.cell.arms[0].name, camera.name)};
  }
  if (std::ssize(views) < vision::kFewestViews) {
    return Objection{"no_board",
                     fmt::format("{} found the board in {} of {} views, and needs {}; check that "
                                 "the board is on the {}, faces up and is well lit",
                                 camera.name, views.size(), shown, vision::kFewestViews,
                                 camera.mount ? "table" : "tool")};
  }
  try {
    vision::Calibration fit =
        vision::FitToArm(views, chore.board, camera.model.width, camera.model.height, chore.lens);
    fit.is_on_arm = camera.mount.has_value();
    return fit;
  } catch (const std::runtime_error& error) {
    return Objection{"no_fit", error.what()};
  }
}

}  // namespace

Task<CalibrationResult> CalibrateCamera(const Chore& chore, const Agent& agent, CallClient& calls,
                                        ArmLink& arm) {
  const Camera& camera = chore.cell.cameras.at(0);
  const Cell cell = WithoutClaimedZones(chore);
  const Eigen::VectorXd q_start = arm.state().q_commanded;
  std::unique_ptr<Tour> tour;
  if (camera.mount) {
    tour = std::make_unique<CameraTour>(cell, cell.arms.at(0), camera, chore.board, q_start);
  } else {
    auto showing = std::make_unique<BoardTour>(cell, cell.arms.at(0), camera, chore.board, q_start);
    if (const auto hindrance = showing->HindranceAt(q_start)) {
      co_return Objection{"blocked", fmt::format("where {} stands, its board is too near {}; move "
                                                 "it clear first",
                                                 cell.arms[0].name, *hindrance)};
    }
    tour = std::move(showing);
  }
  std::vector<vision::View> views;
  int shown = 0;
  // A board that is mostly missed will not be found by showing it for longer.
  while (std::ssize(views) < kViews && shown < 2 * std::ssize(views) + vision::kFewestViews) {
    const std::optional<arms::Trajectory> way = tour->Next(arm.state().q_commanded);
    if (!way) break;
    if (const ArmLink::Result objection = co_await arm.Travel(*way)) co_return *objection;
    co_await Sleep(kSettlingTime);
    if (const ArmLink::Result objection = co_await arm.Read()) co_return *objection;

    const vision::Frame frame = co_await Capture(calls, camera.name);
    if (auto corners = vision::FindBoard(frame.colour, chore.board)) {
      views.push_back({*std::move(corners), tour->BearerAt(arm.state().q)});
    }
    if (++shown % 8 == 0) {
      agent.Warn(fmt::format("found the board in {} of {} views", views.size(), shown));
    }
  }
  // The views are good whether or not the arm gets back.
  if (const auto way = tour->Back(arm.state().q_commanded)) co_await arm.Travel(*way);
  co_return Fit(views, shown, chore);
}

}  // namespace tandem::robot
