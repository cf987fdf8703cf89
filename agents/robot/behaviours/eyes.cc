#include "agents/robot/behaviours/eyes.h"

#include <opencv2/core.hpp>

#include "agents/robot/cell/layout.h"
#include "agents/robot/devices/camera_link.h"
#include "vision/depth_patches.h"
#include "vision/lens.h"

namespace tandem::robot {
namespace {

constexpr double kHarmlessNoise = 0.0005;
constexpr Duration kTimeToGetUsedToNoise = std::chrono::seconds(2);

}  // namespace

Task<vision::Frame> CaptureCorrected(CallClient& calls, const Camera& camera) {
  vision::Frame frame = co_await Capture(calls, camera.name);
  if (camera.is_scripted()) frame = vision::Rectifier(camera.calibration())(frame);
  co_return frame;
}

Task<std::optional<vision::Frame>> Eyes::Capture(std::string camera) {
  if (latest_ && latest_->camera == camera && latest_->time == agent_.now())
    co_return latest_->frame;
  latest_.reset();
  const Camera& described = *FindNamed(cameras_, camera);
  std::optional<vision::Frame> frame = co_await CaptureCorrected(calls_, described);
  Habit& habit = habits_[camera];
  const bool is_first = !habit.noise;
  bool is_sound = IsSound(*frame, habit);
  // There is nothing to compare a first frame with but a later one.
  if (is_first && habit.noise > kHarmlessNoise) {
    co_await Sleep(kTimeToGetUsedToNoise);
    frame = co_await CaptureCorrected(calls_, described);
    is_sound = IsSound(*frame, habit);
  }
  if (described.mount) frame->camera = carry_(frame->camera, *described.mount);
  if (!is_sound) frame.reset();
  latest_ = {camera, agent_.now(), frame};
  co_return frame;
}

bool Eyes::IsSound(const vision::Frame& frame, Habit& habit) const {
  const cv::Size size = frame.colour.size();
  const cv::Rect middle(size * 3 / 8, size / 4);
  if (cv::norm(frame.colour(middle), cv::NORM_INF) == 0) return false;
  if (frame.depth.empty()) return true;

  const Time now = agent_.now();
  if (now - std::exchange(habit.last_look, now) > kLongestSpell / 2) habit.spell_began = kNever;
  const double noise = vision::DepthNoiseIn(frame, middle);
  const double usual = habit.noise.value_or(noise);
  if (noise <= std::max(kHarmlessNoise, 2 * usual)) {
    habit = {std::min(noise, usual), kNever, now};
    return true;
  }
  habit.spell_began = std::min(habit.spell_began, now);
  if (now - habit.spell_began < kLongestSpell) return false;
  habit = {noise, kNever, now};
  return true;
}

}  // namespace tandem::robot
