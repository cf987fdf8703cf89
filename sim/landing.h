#pragma once

#include <optional>
#include <string>
#include <variant>

#include "sim/world.h"

namespace tandem::sim {

/// The centre of the base of a piece that has been put down, or why it cannot be.
using Landing = std::variant<Eigen::Vector3d, std::string>;

/// Where `piece` stands if it is put down at the x and y of its `p_WS`: on the piece that is under
/// that point, or else on the table. If only its rim would meet a piece or a wall, it goes to the
/// nearest free place instead, because a piece that leans on another cannot be picked up.
/// @param id Its id, if it is in the world already and so must not be in its own way.
[[nodiscard]] Landing FindLanding(const World& world, const PieceDescription& piece, int id = 0);

/// Where `piece` stands if it is slid against the upright piece `id`, from that one's side in the
/// unit `direction`. Nothing if another piece, a wall or an arm is there.
[[nodiscard]] std::optional<Eigen::Vector3d> FindPlaceAgainst(const World& world, int id,
                                                              const PieceDescription& piece,
                                                              const Eigen::Vector2d& direction);

/// `piece` as it would be made again, upright, where it now is.
[[nodiscard]] PieceDescription AsItStands(const Piece& piece);

}  // namespace tandem::sim
