#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "agents/observation/traffic_probe.h"
#include "agents/platform/audience.h"
#include "agents/platform/pace.h"
#include "agents/runtime/transport.h"

namespace tandem {

/// A run's processes, as its director sees them.
class Stage {
 public:
  /// Has each process obey, and gives the director all that they then publish.
  virtual void Instruct(const observed::Order& order) = 0;
  /// Null while nobody watches.
  virtual void WatchTraffic(TrafficProbe* probe) = 0;

 protected:
  ~Stage() = default;
};

/// What a director needs of whoever launched the run, which alone reads its files.
class Sponsor {
 public:
  enum class Answer : std::uint8_t { kNotYet, kConfirmed, kNobodyThere };

  /// Publishes what the run was started from.
  virtual void Introduce(Publisher& publisher) = 0;
  /// Each of these two throws an exception that tells the user what is wrong.
  virtual observed::Breakpoint ReadBreakpoint(const std::string& text) = 0;
  /// Gives a reload for `agent`, and for each other agent that has a file in common with it.
  virtual std::vector<observed::Edit> RereadPlans(const std::string& agent) = 0;
  /// Gives `edit` of the world, with any edits of agents that go with it.
  virtual std::vector<observed::Edit> Accompany(const observed::Edit& edit) { return {edit}; }
  /// Has the fault strike before the run goes on, or throws as those two do.
  virtual void Strike(const observed::Fault& fault) = 0;

  /// Is given every observation. Returns whether it wants more.
  virtual bool Record(std::span<const Observation> observations) = 0;
  /// The run has stopped to wait for an observer, and none is attached.
  virtual void OnUnattendedStop(const std::string& why) = 0;
  /// Whether a window that was opened with the run may still attach.
  virtual bool IsOpeningWindow() = 0;

  /// Puts a question to the operator, as observers do too.
  virtual void Ask(const std::string& question) = 0;
  /// Never blocks.
  virtual Answer Hear() = 0;

 protected:
  ~Sponsor() = default;
};

/// Stands between a run and its observers. It paces and pauses the run, passes observations out and
/// edits in, and has the processes publish only while somebody watches. It acts only when the run
/// calls it, so being watched changes no result.
class Director {
 public:
  static constexpr double kTopSpeed = std::numeric_limits<double>::infinity();

  struct Options {
    double speed = kTopSpeed;            ///< Simulated seconds a wall second.
    double unwatched_speed = kTopSpeed;  ///< Once the last observer has left.
    bool paused = false;
    bool recorded = false;
    bool waits_for_edits = false;  ///< Whether a watched run that falls quiet stays alive.
    bool keeps_real_time = false;  ///< Whether the speed is 1, whatever observers ask for.
    bool has_real_arm = false;     ///< Whether a pause must brake the arms.
    std::vector<observed::Breakpoint> breakpoints;
  };

  /// `sponsor` must outlive it.
  Director(Options options, Sponsor& sponsor);

  /// Where observers attach.
  [[nodiscard]] const std::string& address() const { return audience_.address(); }
  /// Whether the run must end, because of a signal or because an observer has asked.
  [[nodiscard]] bool interrupted() const { return interrupted_; }
  [[nodiscard]] bool quit_by_observer() const { return quit_; }
  /// The question that ended the run, because nobody was there to answer it. Otherwise empty.
  [[nodiscard]] const std::string& unanswered() const { return question_; }
  /// The most that the clock should move between two calls of `Attend`.
  [[nodiscard]] Duration slice() const { return pace_.slice(); }
  void set_interrupt(Interrupt interrupt) { interrupt_ = std::move(interrupt); }
  /// `printer`, made to tell observers of each line too.
  [[nodiscard]] Printer Tap(Printer printer);

  // For the stage. The calls that may block are made only while every process is at rest.

  /// Before the first turn. `stage` must last until `End`.
  void Begin(Stage& stage);
  void set_time(Time now) { publisher_.set_time(now); }
  /// Takes what a process has published.
  void Note(std::vector<Observation> observations);
  /// Ends what a process that has died had published of an agent.
  void ForgetMind(const std::string& agent);
  /// Blocks until the run may go on from the present time.
  void Attend();
  /// The same, when an agent has stopped in the middle of its turn.
  void Hold(const observed::Halt& halt);
  /// Blocks until the operator has confirmed, and then tells the processes so.
  void Ask(const std::string& question);
  /// Nothing more can happen. Returns whether an observer has since changed something.
  bool AwaitEdit();

  // For the sponsor.

  /// How the run stands, whether or not it is being watched.
  [[nodiscard]] Board Survey();
  /// Tells observers that the run is over. The stage may be gone by now.
  void End(const std::string& summary);

 private:
  using Phase = observed::RunStatus::Phase;

  void Serve(std::chrono::milliseconds patience);
  void Obey(const Audience::Request& request);
  void Stop(const std::string& why);
  void Resume(const observed::Stride& stride);
  void AddBreakpoint(const std::string& text);
  void Apply(const observed::Edit& edit);
  void Strike(const observed::Fault& fault);
  void Instruct(const observed::Edit* edit = nullptr,
                observed::Order::Word word = observed::Order::NOTHING);
  void Idle();
  void Publish();
  [[nodiscard]] bool IsWanted() const;
  [[nodiscard]] observed::RunStatus Status() const;

  Options options_;
  Sponsor& sponsor_;
  Interrupt interrupt_;
  Stage* stage_ = nullptr;
  Audience audience_;
  Pace pace_;
  Publisher publisher_;
  TrafficProbe traffic_{publisher_};
  Board board_;
  std::uint64_t observations_ = 0;
  std::chrono::steady_clock::time_point published_at_;

  Phase phase_ = observed::RunStatus::RUNNING;
  std::optional<observed::Halt> halt_;
  observed::Stride stride_;
  std::string question_;
  std::uint64_t questions_ = 0;
  bool attended_ = false;  // Whether one who can steer was attached when it last looked.
  bool surveying_ = false;
  bool edited_ = false;
  bool interrupted_ = false;
  bool quit_ = false;
};

}  // namespace tandem
