#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <Eigen/Core>

namespace tandem::robot {

/// What plans can ask of an agent's body and of its cell.
enum class Errand : std::uint8_t {
  // These begin with a look at their place.
  kLook,
  kPickUp,
  kDrop,
  // The rest of the state machine's.
  kApproach,
  kMoveTo,
  kTouch,
  kGrip,
  kLetGo,
  kPark,
  kRecover,
  // Questions, which take no time.
  kInReach,
  kToolPose,
  kSeen,
  // Those that need no arm.
  kClaim,
  kRelease,
  kEmptyBin,
  kClearPlace,
  kReach,
  kWithdraw,
  kLoadFeeder,
};

/// An errand of the state machine, with its arguments.
struct Request {
  Errand errand;
  std::string target;  ///< A place; for a pick, also the shape of a piece that has been seen.
  std::string shape;   ///< Each of these two is empty for any.
  std::string colour;
  std::optional<Eigen::Vector3d> p_WT;  ///< In place of a target.
  std::optional<double> angle;
};

/// The shape of a piece that stands against something, so that its outline cannot be told.
inline constexpr const char* kUnclearShape = "unclear";

struct ErrandAction {
  std::string_view name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  Errand errand;
};

inline constexpr auto kActionsOfArms = std::to_array<ErrandAction>({
    {".look", 1, 1, Errand::kLook},
    {".pick_up_object", 1, 3, Errand::kPickUp},
    {".drop_object", 1, 2, Errand::kDrop},
    {".approach", 1, 1, Errand::kApproach},
    {".move_to", 1, 4, Errand::kMoveTo},
    {".touch", 3, 4, Errand::kTouch},
    {".grip", 0, 0, Errand::kGrip},
    {".let_go", 0, 0, Errand::kLetGo},
    {".park", 0, 0, Errand::kPark},
    {".recover", 0, 0, Errand::kRecover},
    {".in_reach", 1, 3, Errand::kInReach},
    {".tool_pose", 4, 4, Errand::kToolPose},
    {".seen", 4, 4, Errand::kSeen},
    {".claim", 1, 1, Errand::kClaim},
    {".release", 1, 1, Errand::kRelease},
    {".empty_bin", 1, 1, Errand::kEmptyBin},
    {".clear_place", 1, 1, Errand::kClearPlace},
});

inline constexpr auto kActionsOfPeople = std::to_array<ErrandAction>({
    {".reach", 1, 1, Errand::kReach},
    {".withdraw", 0, 0, Errand::kWithdraw},
    {".load_feeder", 1, 1, Errand::kLoadFeeder},
    {".empty_bin", 1, 1, Errand::kEmptyBin},
    {".claim", 1, 1, Errand::kClaim},
    {".release", 1, 1, Errand::kRelease},
});

}  // namespace tandem::robot
