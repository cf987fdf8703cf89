#include "sim/viewer/model/session.h"

#include <algorithm>

#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/model/live_run.h"

namespace tandem::viewer {
namespace {

using observed::Command;
using observed::RunStatus;
using observed::Stride;
using recording::Playback;

// What "as fast as it can" means for a replay, which could otherwise end in one frame.
constexpr double kTopReplaySpeed = 100;

// The nearest observation in `range` at which a stride of that kind ends, going the way it keeps.
std::optional<std::uint64_t> FindStop(Stride::Kind kind, Playback::Query range,
                                      const Playback& playback) {
  range.topic = kind == Stride::EVENT ? TopicOf<observed::Event>() : TopicOf<observed::Intention>();
  range.limit = 1;
  for (std::vector<Observation> found; !(found = playback.History(range)).empty();) {
    const std::uint64_t number = found[0].number();
    if (kind != Stride::EVENT || ConcernsPlans(Observed<observed::Event>(found[0]).payload))
      return number;
    range.keep == Playback::Keep::kEarliest ? range.after = number : range.until = number - 1;
  }
  return std::nullopt;
}

}  // namespace

Session::Session(const std::filesystem::path& recording)
    : file_(std::make_unique<recording::Playback>(recording)),
      playback_(file_.get()),
      path_(recording) {
  Measure();
  Seek(start_);
}

Session::Session(std::unique_ptr<LiveRun> run)
    : run_(std::move(run)), playback_(&run_->playback()), start_(run_->attached_at()) {
  Measure();
  SeekEnd();
}

Session::~Session() = default;

bool Session::Reopen() {
  const auto written = std::filesystem::last_write_time(path_);
  if (std::exchange(*written_, written) == written) return false;
  file_ = std::make_unique<Playback>(path_);
  playback_ = file_.get();
  Measure();
  SeekEnd();
  return true;
}

bool Session::Update(Duration elapsed) {
  if (written_) return Reopen();
  const std::uint64_t known = last_;
  const bool heard = run_ && run_->Catch();
  Measure();
  if (following_) {
    Show(last_, end_);
  } else if (replaying_) {
    const Time time =
        now_ + FromSeconds(ToSeconds(elapsed) * std::min(replay_speed_, kTopReplaySpeed));
    time < end_ ? Show(std::max(position_, playback_->NumberAt(time)), time) : SeekEnd();
    return true;
  }
  return heard || last_ != known;
}

void Session::Measure() {
  last_ = playback_->last();
  end_ = std::max({end_, playback_->TimeOf(last_), Time(status().time())});
}

void Session::Show(std::uint64_t number, Time time) {
  board_ = &playback_->Seek(number);
  position_ = number;
  now_ = time;
}

bool Session::is_live() const { return run_ && !run_->ended(); }

const RunStatus& Session::status() const {
  return run_ ? run_->status() : RunStatus::default_instance();
}

std::string Session::fault() const { return run_ ? run_->fault() : ""; }

void Session::Send(const Command& command) {
  if (!is_live()) return;
  run_->Send(command);
  if (command.has_edit()) SeekEnd();
}

void Session::SetBreakpoint(const std::string& text, bool wanted) {
  Command command;
  wanted ? command.set_add_breakpoint(text) : command.set_remove_breakpoint(text);
  Send(command);
}

bool Session::playing() const {
  return is_steering() ? status().phase() != RunStatus::PAUSED : replaying_;
}

void Session::SetPlaying(bool playing) {
  if (is_steering()) {
    Command command;
    playing ? command.set_resume(true) : command.set_pause(true);
    return Send(command);
  }
  if (playing && position_ == last_ && !is_live()) Seek(start_);
  replaying_ = playing;
}

double Session::speed() const { return is_steering() ? status().speed() : replay_speed_; }

void Session::SetSpeed(double speed) {
  replay_speed_ = speed;
  Command command;
  command.set_speed(speed);
  if (is_steering()) Send(command);
}

void Session::Step(Stride::Kind kind, const std::string& agent) {
  if (is_steering()) {
    Command command;
    command.mutable_stride()->set_kind(kind);
    command.mutable_stride()->set_agent(agent);
    return Send(command);
  }
  const auto next = FindStop(
      kind, {.subject = agent, .after = position_, .keep = Playback::Keep::kEarliest}, *playback_);
  next ? SeekTo(*next) : SeekEnd();
}

void Session::StepBack(Stride::Kind kind, const std::string& agent) {
  if (position_ == 0) return;
  if (const auto previous = FindStop(kind, {.subject = agent, .until = position_ - 1}, *playback_))
    SeekTo(*previous);
}

void Session::Seek(Time time) {
  following_ = replaying_ = false;
  time = std::clamp(time, start_, end_);
  Show(playback_->NumberAt(time), time);
}

void Session::SeekTo(std::uint64_t number) {
  following_ = replaying_ = false;
  Show(number, std::max(start_, playback_->TimeOf(number)));
}

void Session::SeekEnd() {
  following_ = true;
  replaying_ = false;
  Show(last_, end_);
}

}  // namespace tandem::viewer
