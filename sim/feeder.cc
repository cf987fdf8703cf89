#include "sim/feeder.h"

#include <cmath>
#include <numbers>

#include "agents/robot/cell/layout.h"
#include "vision/palette.h"

namespace tandem::sim {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kHeadroom = 0.06;

}  // namespace

Eigen::AlignedBox3d Feeder::space() const {
  // On a belt, a piece may come from anywhere around.
  const robot::Place room{.p_WP = place_.p_WP,
                          .size = place_.size.array() + (place_.moves() ? 2 * place_.spot : 0)};
  return robot::SpaceAbove(room, place_.feeder->height.max + kHeadroom).transformed(place_.flaw);
}

std::optional<PieceDescription> Feeder::Update(Time now, bool clear) {
  due_ = clear ? std::min(due_, After(now, FromSeconds(place_.feeder->delay))) : kNever;
  if (now < due_) return std::nullopt;
  due_ = kNever;
  loaded_ = false;
  PieceDescription piece = Invent(random_);
  if (odd_ones_ > 0) {
    --odd_ones_;
    piece.set_shape(*FindNamed(robot::PieceShapes(), vision::kUnknownShape), {});
  }
  return piece;
}

PieceDescription Feeder::Invent(Random& random) const {
  const robot::Feeder& feeder = *place_.feeder;
  PieceDescription piece{.shape = feeder.shapes[random.Index(feeder.shapes.size())],
                         .diameter = random.Uniform(feeder.diameter.min, feeder.diameter.max),
                         .height = random.Uniform(feeder.height.min, feeder.height.max),
                         .p_WS = place_.p_WP,
                         .yaw = random.Uniform(0, kTurn),
                         .colour = ColourAt(random.Uniform(0, kTurn))};
  for (const int axis : {0, 1}) piece.p_WS[axis] += random.Uniform(-feeder.scatter, feeder.scatter);
  piece.set_shape(piece.shape, shapes_);
  if (!feeder.colours.empty()) {
    const std::string& colour = feeder.colours[random.Index(feeder.colours.size())];
    piece.colour = Eigen::Vector3d(
        std::ranges::find(vision::kPalette, colour, &vision::NamedColour::name)->rgb.data());
  }
  // It starts level, so on a slope it starts with its uphill edge on the table.
  piece.p_WS = place_.flaw * piece.p_WS;
  piece.p_WS.z() += piece.diameter / 2 * place_.flaw.linear().col(2).head<2>().norm();
  return piece;
}

}  // namespace tandem::sim
