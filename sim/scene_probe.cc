#include "sim/scene_probe.h"

#include <cmath>

#include "agents/robot/cell/setup.h"
#include "sim/hindrances.h"

namespace tandem::sim {
namespace {

using Numbers = google::protobuf::RepeatedField<double>;

// To a micrometre or a microradian, so that the tremor of an arm that stands still is no news.
void AddRounded(std::span<const double> values, Numbers& numbers) {
  for (const double value : values) numbers.Add(std::round(value * 1e6) / 1e6 + 0.0);
}

observed::Piece Describe(int id, const Appearance& appearance) {
  observed::Piece piece;
  piece.set_id(id);
  piece.set_shape(appearance.shape);
  for (const Eigen::Vector2d& corner : appearance.outline) {
    piece.mutable_outline()->Add(corner.begin(), corner.end());
  }
  piece.set_height(appearance.height);
  piece.mutable_colour()->Add(appearance.mesh.colour.begin(), appearance.mesh.colour.end());
  return piece;
}

observed::PiecePose Describe(const Eigen::Isometry3d& X_WP, bool held) {
  const Eigen::Quaterniond R_WP(X_WP.linear());
  observed::PiecePose pose;
  AddRounded({X_WP.translation().data(), 3}, *pose.mutable_p_wp());
  AddRounded({R_WP.coeffs().data(), 4}, *pose.mutable_r_wp());
  pose.set_held(held);
  return pose;
}

observed::Forearm Describe(const arms::Capsule& forearm) {
  observed::Forearm described;
  described.mutable_p_we()->Add(forearm.a.begin(), forearm.a.end());
  described.mutable_p_wf()->Add(forearm.b.begin(), forearm.b.end());
  return described;
}

// Every number is exact, or the frame could not be drawn again pixel for pixel.
observed::Exposure Describe(const Shot& shot) {
  observed::Exposure exposure;
  exposure.set_time(shot.time.count());
  exposure.set_seed(shot.seed);
  exposure.set_noisy(shot.spoilage.noisy);
  exposure.set_blank(shot.spoilage.blank);
  for (const auto& [q, finger_width] : shot.arms) {
    observed::ArmPose& pose = *exposure.add_arms();
    pose.mutable_q()->Add(q.begin(), q.end());
    if (finger_width) pose.set_finger_width(*finger_width);
  }
  for (const auto& [id, appearance, X_WP, held] : shot.pieces) {
    observed::Exposure::PieceInView& seen = *exposure.add_pieces();
    *seen.mutable_piece() = Describe(id, *appearance);
    *seen.mutable_pose() = Describe(X_WP, held);
    std::copy_n(X_WP.translation().data(), 3, seen.mutable_pose()->mutable_p_wp()->begin());
    const Eigen::Matrix3d R_WP = X_WP.linear();
    seen.mutable_axes()->Add(R_WP.data(), R_WP.data() + R_WP.size());
  }
  for (const arms::Capsule& forearm : shot.forearms) *exposure.add_forearms() = Describe(forearm);
  return exposure;
}

}  // namespace

SceneProbe::SceneProbe(Publisher& publisher, World& world, Referee& referee,
                       std::deque<robot::ArmService>& arms,
                       const std::deque<SimulatedCamera>& cameras, Duration stall_warning)
    : publisher_(publisher),
      world_(world),
      referee_(referee),
      arms_(arms),
      cameras_(cameras),
      stall_warning_(stall_warning),
      editor_(world, referee, publisher) {}

void SceneProbe::AfterStep() {
  if (!publisher_.watched() || world_.time() % kPeriod != Duration::zero()) return;
  publisher_.set_time(world_.time());
  ShowMotion();
}

void SceneProbe::Obey(const observed::Order& order) {
  if (!publisher_.watched()) shown_ = {};
  if (order.edit().has_world()) editor_.Apply(order.edit().world());
}

void SceneProbe::Flush() {
  if (!std::exchange(shown_.plan, true)) {
    observed::CellPlan plan;
    plan.set_cell(robot::Pack(world_.cell()));
    publisher_.Set("", "", plan);
  }
  ShowMotion();
  ShowExposures();
  publisher_.SetAll("", FindHindrances(world_, referee_, stall_warning_));
}

void SceneProbe::ShowMotion() {
  ShowArms();
  for (const Figure& figure : world_.figures()) {
    publisher_.Set(figure.person().name, "", Describe(figure.forearm()));
  }
  ShowPieces();
  ShowScore();
}

void SceneProbe::ShowArms() {
  for (std::size_t i = 0; i < arms_.size(); ++i) {
    const SimulatedArm& arm = world_.arms()[i];
    const Eigen::VectorXd& q = arm.state().q;
    observed::ArmPose pose;
    AddRounded({q.data(), q.data() + q.size()}, *pose.mutable_q());
    pose.set_holding(arm.state().holding);
    if (const auto width = arm.finger_width()) pose.set_finger_width(*width);
    pose.set_moving_seconds(ToSeconds(referee_.time_in_motion(i)));
    publisher_.Set(arm.name(), "", pose);
    arms_[i].ShowPath();
  }
}

void SceneProbe::ShowPieces() {
  std::erase_if(shown_.at_rest, [this](const auto& entry) {
    if (world_.pieces().contains(entry.first)) return false;
    publisher_.Unset<observed::PiecePose>("", std::to_string(entry.first));
    publisher_.Unset<observed::Piece>("", std::to_string(entry.first));
    return true;
  });
  for (const auto& [id, piece] : world_.pieces()) {
    const auto [entry, is_new] = shown_.at_rest.try_emplace(id, false);
    if (std::exchange(entry->second, piece.resting()) && piece.resting()) continue;
    const std::string key = std::to_string(id);
    if (is_new) publisher_.Set("", key, Describe(id, *piece.appearance()));
    publisher_.Set("", key, Describe(piece.X_WP(), piece.held()));
  }
}

void SceneProbe::ShowScore() {
  const Score total = referee_.score();
  observed::Score score;
  score.set_to_sort(total.to_sort);
  score.set_fed(total.fed);
  score.set_sorted(total.sorted);
  score.set_missorted(total.missorted);
  score.set_lost(total.lost);
  score.set_excused(total.excused());
  score.set_collisions(total.collisions);
  score.set_zone_violations(total.zone_violations);
  score.set_stalled(world_.time() >= referee_.StallsAt(stall_warning_));
  publisher_.Set("", "", score);
}

void SceneProbe::ShowExposures() {
  for (std::size_t i = 0; i < cameras_.size(); ++i) {
    const int frames = cameras_[i].frames_taken();
    if (std::exchange(shown_.frames[i], frames) == frames) continue;
    publisher_.Set(world_.cell().cameras[i].name, "", Describe(cameras_[i].last_shot()));
  }
}

}  // namespace tandem::sim
