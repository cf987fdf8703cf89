#include "sim/recording/recorder.h"

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <pthread.h>
#include <sqlite3.h>

#include "agents/observation/wording.h"
#include "sim/recording/store.h"

namespace tandem::recording {
namespace {

using namespace std::chrono_literals;

// A kill loses what is not yet committed, so neither clock may run far without a commit.
constexpr auto kLongestWallDelay = 200ms;
constexpr Duration kLongestSimulatedDelay = 500ms;

// With so much waiting, `Append` waits too.
constexpr std::size_t kQueueBytes = 4 << 20;

// Signals are the program's business, and the SIGXFSZ of a file at its size limit would kill it.
template <class Work>
std::thread StartWithoutSignals(Work work) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread thread(std::move(work));
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return thread;
}

std::string CauseOf(const std::exception& error) {
  if (const auto* system = dynamic_cast<const std::system_error*>(&error)) {
    return system->code().message();
  }
  const auto* sqlite = dynamic_cast<const SQLite::Exception*>(&error);
  if (sqlite != nullptr && (sqlite->getErrorCode() == SQLITE_FULL ||
                            sqlite->getExtendedErrorCode() == SQLITE_IOERR_SHMSIZE)) {
    return "the disk is full, or the file is as large as it may be";
  }
  if (sqlite != nullptr && sqlite->getExtendedErrorCode() == SQLITE_IOERR_WRITE) {
    return "a write failed, as it does when the disk is full or the file is as large as it may be";
  }
  return error.what();
}

}  // namespace

class Recorder::Writer {
 public:
  explicit Writer(std::filesystem::path file) : file_(std::move(file)) {
    thread_ = StartWithoutSignals([this] { Run(); });
    std::unique_lock lock(mutex_);
    progressed_.wait(lock, [this] { return opened_ || !fault_.empty(); });
    if (opened_) return;
    lock.unlock();
    thread_.join();
    throw std::runtime_error(fault_);
  }

  bool Append(std::span<const Observation> observations) {
    std::unique_lock lock(mutex_);
    progressed_.wait(lock, [this] { return queued_bytes_ < kQueueBytes || !fault_.empty(); });
    if (!fault_.empty() || closing_) return false;
    const bool was_empty = queue_.empty();
    for (const Observation& observation : observations) {
      queue_.push_back(observation);
      queued_bytes_ +=
          sizeof(Observation) + observation.key().size() + observation.payload().size();
    }
    appended_ += observations.size();
    if (was_empty || IsDue()) wanted_.notify_one();
    return true;
  }

  bool Flush() {
    std::unique_lock lock(mutex_);
    const std::uint64_t target = awaited_ = appended_;
    if (written_ < target) wanted_.notify_one();
    progressed_.wait(lock, [&] { return written_ >= target || !fault_.empty(); });
    return fault_.empty();
  }

  bool Close() {
    Update([this] { closing_ = true; });
    wanted_.notify_one();
    if (thread_.joinable()) thread_.join();
    return fault().empty();
  }

  [[nodiscard]] std::string fault() const {
    const std::lock_guard lock(mutex_);
    return fault_;
  }

 private:
  // All that touches the disk happens here, on the writer's thread.
  void Run() {
    const sched_param no_priority{};  // As batch work, it never interrupts the run as it wakes.
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
    std::optional<Store> store;
    Attempt([&] {
      store.emplace(file_);
      Update([this] { opened_ = true; });
      Drain(*store);
    });
    if (store) Attempt([&] { store->Close(); });
  }

  void Drain(Store& store) {
    bool folded = true;
    while (std::optional<std::vector<Observation>> batch = AwaitBatch(folded)) {
      if (!batch->empty()) {
        store.Write(*batch);
        written_until_ = Time(batch->back().time());
      }
      folded = store.Fold();
      Update([&] { written_ += batch->size(); });
    }
  }

  // Gives nothing once all is written and the recorder is closing. Unless `folded`, it returns
  // soon even if the run is paused, with an empty batch.
  std::optional<std::vector<Observation>> AwaitBatch(bool folded) {
    std::unique_lock lock(mutex_);
    if (folded) wanted_.wait(lock, [this] { return !queue_.empty() || closing_; });
    wanted_.wait_for(lock, kLongestWallDelay, [this] { return IsDue(); });
    if (closing_ && queue_.empty()) return std::nullopt;
    queued_bytes_ = 0;
    progressed_.notify_all();
    return std::exchange(queue_, {});
  }

  [[nodiscard]] bool IsDue() const {
    if (closing_ || awaited_ > written_ || queued_bytes_ >= kQueueBytes / 2) return true;
    return !queue_.empty() &&
           Duration(queue_.back().time() - queue_.front().time()) >= kLongestSimulatedDelay;
  }

  template <class Work>
  void Attempt(const Work& work) {
    try {
      work();
    } catch (const std::exception& error) {
      Update([&] { GiveUp(CauseOf(error)); });
    }
  }

  void GiveUp(const std::string& cause) {
    if (!fault_.empty()) return;
    fault_ = opened_ ? fmt::format("the recording {} stops at {}: {}", file_.string(),
                                   Describe(written_until_), cause)
                     : fmt::format("cannot record to {}: {}", file_.string(), cause);
    queue_ = {};
  }

  template <class Change>
  void Update(const Change& change) {
    const std::lock_guard lock(mutex_);
    change();
    progressed_.notify_all();
  }

  const std::filesystem::path file_;
  Time written_until_{};  // The writer's thread alone uses it.
  std::thread thread_;

  mutable std::mutex mutex_;            // Guards all that follows.
  std::condition_variable wanted_;      // Wakes the writer's thread.
  std::condition_variable progressed_;  // Wakes callers.
  std::vector<Observation> queue_;
  std::size_t queued_bytes_ = 0;
  std::uint64_t appended_ = 0;  // These three count observations.
  std::uint64_t awaited_ = 0;
  std::uint64_t written_ = 0;
  bool opened_ = false;
  bool closing_ = false;
  std::string fault_;
};

Recorder::Recorder(const std::filesystem::path& file) : writer_(std::make_unique<Writer>(file)) {}

Recorder::~Recorder() { writer_->Close(); }

bool Recorder::Append(std::span<const Observation> observations) {
  return writer_->Append(observations);
}

bool Recorder::Flush() { return writer_->Flush(); }

bool Recorder::Close() { return writer_->Close(); }

std::string Recorder::fault() const { return writer_->fault(); }

}  // namespace tandem::recording
