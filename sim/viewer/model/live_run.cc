#include "sim/viewer/model/live_run.h"

#include <cstdlib>
#include <set>
#include <system_error>

#include "common/temporary_folder.h"

namespace tandem::viewer {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

// So that a run which is faster than the viewer cannot keep it from drawing.
constexpr int kMostBulletinsAtOnce = 100;
// A run sends several bulletins in this time, even while it is paused.
constexpr auto kSuspiciousSilence = 500ms;

}  // namespace

LiveRun::LiveRun(ObserverLink link, Manner manner) : link_(std::move(link)) {
  // It goes as soon as its files are open, so that even a killed viewer leaves nothing.
  const TemporaryFolder folder;
  recorder_ = std::make_unique<recording::Recorder>(folder.path() / "history");
  playback_ = std::make_unique<recording::Playback>(folder.path() / "history");

  observed::Command greeting;
  manner == Manner::kAttach ? greeting.set_attach(true) : greeting.set_peek(true);
  Take(link_.Ask(greeting));
  recorder_->Flush();
  attached_at_ = Time(status_.time());
}

LiveRun::~LiveRun() {
  observed::Command farewell;
  farewell.set_leave(true);
  Send(farewell);
  playback_.reset();  // The recorder would wait for its reader.
}

void LiveRun::Send(const observed::Command& command) {
  if (!ended()) link_.Send(command);
}

bool LiveRun::Catch() {
  bool news = false;
  for (int i = 0; i < kMostBulletinsAtOnce; ++i) {
    const std::optional<observed::Bulletin> bulletin = link_.Receive(0ms);
    if (!bulletin) break;
    news = Take(*bulletin) || news;
  }
  if (news) recorder_->Flush();

  const auto now = std::chrono::steady_clock::now();
  if (ended() || now - heard_at_ < kSuspiciousSilence) return news;
  heard_at_ = now;
  if (link_.IsAlive()) return news;
  status_.set_phase(observed::RunStatus::ENDED);
  return true;
}

bool LiveRun::Take(const observed::Bulletin& bulletin) {
  heard_at_ = std::chrono::steady_clock::now();
  const std::vector<Observation> news =
      bulletin.whole()
          ? Difference(board_, bulletin)
          : std::vector(bulletin.observations().begin(), bulletin.observations().end());
  for (const Observation& observation : news) board_.Apply(observation);
  recorder_->Append(news);
  const std::string before = std::exchange(status_, bulletin.status()).SerializeAsString();
  return !news.empty() || before != status_.SerializeAsString();
}

std::vector<Observation> Difference(const Board& board, const observed::Bulletin& whole) {
  std::set<std::uint64_t> known;
  for (const Observation* state : board.States()) known.insert(state->number());

  Board fresh;
  std::vector<Observation> changes;
  for (const Observation& state : whole.observations()) {
    fresh.Apply(state);
    if (!known.contains(state.number())) changes.push_back(state);
  }
  for (const Observation* state : board.States()) {
    if (fresh.Has(*state)) continue;
    Observation& end = changes.emplace_back(*state);
    end.set_span(Observation::END);
    end.set_time(whole.status().time());
    end.clear_payload();
  }
  return changes;
}

}  // namespace tandem::viewer
