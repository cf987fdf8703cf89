#include "sim/mischief.h"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "agents/platform/codec.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/addresses.h"
#include "sim/landing.h"

namespace tandem::sim {
namespace {

using Eigen::Vector2d;
using enum robot::FaultKind::Id;

// About as long as one motion of an arm, so that a fault may come at any point of one.
constexpr double kLongestFuse = 1.4;

Vector2d RandomDirection(Random& random) {
  const double angle = random.Uniform(0, 2 * std::numbers::pi);
  return {std::cos(angle), std::sin(angle)};
}

}  // namespace

Mischief::Mischief(World& world, Referee& referee, std::deque<CameraPost>& cameras, Outbox& outbox)
    : world_(world),
      referee_(referee),
      cameras_(cameras),
      outbox_(outbox),
      random_(world.seed(), "mischief") {
  outbox_.Post(robot::kFaultsAddress, "", Encode(wire::Membership::SERVICE_JOINS));
}

void Mischief::Receive(const wire::Envelope& envelope) {
  observed::Fault fault;
  if (envelope.to() != robot::kFaultsAddress || !envelope.from().empty() ||
      !fault.ParseFromString(envelope.call().payload())) {
    return;
  }
  if (const robot::FaultKind* kind = robot::FindFaultKind(fault.kind())) Set(fault, *kind);
}

void Mischief::Set(const observed::Fault& fault, const robot::FaultKind& kind) {
  const std::string& target = fault.target();
  if (kind.target == robot::FaultKind::Target::kCamera) {
    std::ranges::find(cameras_, target, &CameraPost::name)
        ->Afflict(kind.id, FromSeconds(fault.lasts()), FromSeconds(fault.delay()));
    Tell(kind, target, fmt::format("{} for {:g} s, from its next frame", target, fault.lasts()));
  } else if (kind.id == kUnknownPiece) {
    std::ranges::find(world_.feeders(), target, &Feeder::name)->SlipInAnOddOne();
    Tell(kind, target, "the next on " + target);
  } else {
    const double fuse = kind.id == kMissedGrasp ? 0 : random_.Uniform(0, kLongestFuse);
    traps_.push_back({&kind, target, FromSeconds(fuse)});
  }
}

void Mischief::AfterStep() {
  for (auto trap = traps_.begin(); trap != traps_.end();) {
    const std::optional<std::string> what = Tend(*trap);
    if (what) Tell(*trap->kind, trap->target, *what);
    trap = what ? traps_.erase(trap) : trap + 1;
  }
}

std::optional<std::string> Mischief::Tend(Trap& trap) {
  const auto goes_off = [&](bool could) {
    return could && (trap.fuse -= kStep) < Duration::zero();
  };
  if (trap.kind->id == kTouchingPieces) {
    if (!goes_off(world_.pieces_to_feed() > 0)) return std::nullopt;
    return Crowd(*FindNamed(world_.cell().places, trap.target));
  }
  SimulatedArm& arm = *std::ranges::find(world_.arms(), trap.target, &SimulatedArm::name);
  if (trap.kind->id == kReflex) {
    if (!goes_off(arm.state().moving)) return std::nullopt;
    arm.TripReflex();
    return arm.name() + " is stopping";
  }
  if (trap.kind->id == kDroppedPiece) {
    const std::optional<int> held = arm.held_piece();
    if (!goes_off(held && arm.state().moving)) return std::nullopt;
    arm.Release();
    referee_.NoteDisturbed(*held);
    return fmt::format("piece {} came off {} over {}", *held, arm.name(),
                       DescribePoint(world_.pieces().at(*held).p_WP().head<2>()));
  }
  const std::optional<Eigen::Vector3d> p_WT = arm.PickGoal();
  if (!goes_off(p_WT.has_value())) return std::nullopt;
  if (trap.kind->id != kMissedGrasp) return Meddle(trap, *p_WT);
  arm.MissNextGrip();
  return arm.name() + " will not get hold";
}

std::optional<std::string> Mischief::Meddle(const Trap& trap, const Eigen::Vector3d& p_WT) {
  constexpr robot::Range kShove = {0.005, 0.06};
  const auto found = std::ranges::find_if(world_.pieces(), [&](const auto& entry) {
    const Piece& piece = entry.second;
    return piece.resting() && !IsToppled(piece) &&
           (piece.p_WP() - p_WT).head<2>().norm() < piece.radius();
  });
  if (found == world_.pieces().end()) return std::nullopt;
  const int id = found->first;
  if (trap.kind->id == kTakenPiece) {
    referee_.NoteDisturbed(id);
    world_.RemovePiece(id);
    referee_.NoteTakenAway(id);
    return fmt::format("piece {} is gone from before {}", id, trap.target);
  }
  PieceDescription moved = AsItStands(found->second);
  const double distance = random_.Uniform(kShove.min, kShove.max);
  moved.p_WS.head<2>() += distance * RandomDirection(random_);
  const Landing landing = FindLanding(world_, moved, id);
  if (!std::holds_alternative<Eigen::Vector3d>(landing)) return std::nullopt;
  moved.p_WS = std::get<Eigen::Vector3d>(landing);
  referee_.NoteDisturbed(id);
  world_.ReplacePiece(id, moved);
  referee_.NoteMoved(id);
  return fmt::format("piece {} went from before {} to {}", id, trap.target,
                     DescribePoint(moved.p_WS.head<2>()));
}

std::optional<std::string> Mischief::Crowd(const robot::Place& place) {
  const auto lies_there = [&](const auto& entry) {
    const Piece& piece = entry.second;
    return piece.resting() && !IsToppled(piece) && AreaOf(place).contains(piece.p_WP().head<2>());
  };
  const auto found = std::ranges::find_if(world_.pieces(), lies_there);
  if (found == world_.pieces().end()) return std::nullopt;
  const int id = found->first;
  PieceDescription piece = world_.feeders().front().Invent(random_);
  const auto p_WS = FindPlaceAgainst(world_, id, piece, RandomDirection(random_));
  if (!p_WS || !AreaOf(place).contains(p_WS->head<2>())) return std::nullopt;
  piece.p_WS = *p_WS;
  world_.Supply(piece);
  referee_.NoteDisturbed(id);
  return fmt::format("another piece stands against piece {} on {}", id, place.name);
}

void Mischief::Tell(const robot::FaultKind& kind, const std::string& target,
                    const std::string& what) {
  deeds_.push_back({world_.time(), std::string(kind.name), target});
  Parcel parcel;
  parcel.envelope.mutable_line()->set_text(
      fmt::format("{} at {:.2f} s: {}", kind.name, ToSeconds(world_.time()), what));
  parcel.envelope.mutable_line()->set_diagnostic(true);
  outbox_.Post(robot::kFaultsAddress, "", std::move(parcel));
}

}  // namespace tandem::sim
