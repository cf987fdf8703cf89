#include "scenarios/soccer/drill.h"

#include <algorithm>
#include <stdexcept>

#include "agents/runtime/scheduler.h"

namespace soccer {
namespace {

using tandem::Literal;
using tandem::Term;

constexpr int kLongestEpisode = 150;  // Cycles.
constexpr std::array kPhases = {"explore", "learned", "written"};

Point Somewhere(double x0, double x1, double half_width, tandem::Random& random) {
  const double x = random.Uniform(x0, x1);
  return {x, random.Uniform(-half_width, half_width)};
}

}  // namespace

void Drill::Start(std::span<const Term> settings) {
  Stadium::Start(settings);
  if (!is_built_in()) throw std::invalid_argument("a drill is played on the built-in pitch");
  const auto count = [this](const char* name) {
    return static_cast<int>(std::clamp(Setting(name, Term::Number(0)).number(), 0.0, 1e6));
  };
  training_ = count("training");
  trials_ = count("trials");
}

int Drill::PhaseOf(int episode) const {
  return episode < training_ ? 0 : episode < training_ + trials_ ? 1 : 2;
}

void Drill::Arrange(Pitch& pitch) {
  const Referee& referee = pitch.referee();
  if (episode_ >= 0) {
    const bool is_lost =
        !referee.last_kicker().value_or(true) || referee.cycle() - began_ > kLongestEpisode;
    if (referee.mode() == "play_on" && !is_lost) return;
    const int reward = referee.mode().starts_with("goal_l") ? 1 : 0;
    goals_[PhaseOf(episode_)] += reward;
    ClearPercepts();
    AddPercept(Literal("reward", episode_, reward));
  }
  ++episode_;
  AddPercept(Literal("phase", kPhases[PhaseOf(episode_)]));
  SetUp(pitch);
}

// The first attacker has the ball, and the first defender keeps goal.
void Drill::SetUp(Pitch& pitch) {
  const int start = PhaseOf(episode_) == 2 ? episode_ - trials_ : episode_;
  tandem::Random random(host().scheduler().seed(), "episode " + std::to_string(start));
  pitch.ball() = {Mover::kBall, Somewhere(20, 32, 14, random)};
  for (Player& player : pitch.players()) {
    Athlete& athlete = player;
    athlete = {};
    athlete.facing = player.is_left ? 0 : std::numbers::pi;
    if (player.number == 1) {
      athlete.position = player.is_left ? pitch.ball().position - 0.6 : Point(kHalfLength - 2, 0);
    } else {
      athlete.position =
          player.is_left ? Somewhere(28, 42, 18, random) : Somewhere(0, 12, 14, random);
    }
  }
  pitch.Reseed(random);
  pitch.referee().PlayOn();
  began_ = pitch.referee().cycle();
}

bool Drill::Conduct(const Body& /*witness*/) {
  set_caption("Episode " + std::to_string(episode_ + 1) + ": " + kPhases[PhaseOf(episode_)]);
  if (episode_ < training_ + 2 * trials_) return true;
  const std::string of_trials = " of " + std::to_string(trials_);
  host().Print("In training, " + std::to_string(goals_[0]) + " goals of " +
               std::to_string(training_));
  host().Print("On other seeds, as learned: " + std::to_string(goals_[1]) + of_trials);
  host().Print("On those seeds, as written: " + std::to_string(goals_[2]) + of_trials);
  return false;
}

}  // namespace soccer
