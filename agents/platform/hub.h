#pragma once

#include <functional>
#include <map>
#include <string>

#include "agents/platform/delay_line.h"
#include "agents/platform/director.h"
#include "agents/platform/socket.h"
#include "agents/platform/switchboard.h"
#include "agents/platform/warden.h"

namespace tandem {

/// The centre of a run: it passes envelopes between processes in rounds, and keeps the clock.
///
/// In a round, each participant that has mail or is due gets a turn, and the hub waits for them
/// all. When none has anything left to do, the world advances to the first moment that one does.
class Hub final : private Stage {
 public:
  /// After this many rounds at one instant, the exchange is charged `kChatterCharge` of time.
  static constexpr int kRoundsPerInstant = 100;
  static constexpr Duration kChatterCharge = std::chrono::milliseconds(100);
  /// By the wall clock, which counts only while the hub is listening.
  static constexpr Duration kLongestSilence = std::chrono::milliseconds(1400);
  /// The most parcels that wait on one direction of a slow or cut link.
  static constexpr std::size_t kMostUnderWay = 100'000;

  struct Options {
    std::uint64_t seed = 0;
    Time time_limit = kNever;
    Printer printer;
    /// Told how the world says that it stands, each time that the clock has moved.
    std::function<void(const wire::Yield& world)> on_progress;
    Interrupt interrupt;
    Director* director = nullptr;  ///< Without one, it runs at top speed and cannot be watched.
    Warden* warden = nullptr;      ///< Without one, any crash ends the run.
  };

  enum class Ending : std::uint8_t {
    kFinished,  ///< The world said so.
    kQuiet,     ///< Nothing can ever happen again.
    kStopped,   ///< By an agent.
    kTimeLimit,
    kInterrupted,
    kCrashed,  ///< A participant said that it cannot go on; see `crash`.
  };

  enum class Role : bool { kPlain, kWorld };

  explicit Hub(Options options);

  [[nodiscard]] const std::string& address() const { return socket_.address(); }
  [[nodiscard]] Switchboard& switchboard() { return switchboard_; }
  [[nodiscard]] Time now() const { return now_; }
  /// Who crashed, and why.
  [[nodiscard]] const std::string& crash() const { return crash_; }

  /// How the world last said that it stood.
  [[nodiscard]] const wire::Yield& world() const { return world_; }

  /// The clock waits until all who are expected have joined. Each is then sent its `setup`.
  void Expect(const std::string& participant, std::string setup, Role role = Role::kPlain);
  Ending Run();

  /// Calls `action` between two rounds, when the clock has reached `time`.
  void Schedule(Time time, std::function<void()> action) {
    alarms_.emplace(time, std::move(action));
  }
  /// Nothing more is taken from a participant that is dead. When the round ends its agents leave,
  /// and the messages of a turn that it did not finish go back to their senders.
  void Bury(const std::string& participant);
  /// For a while, all that a participant sends or is sent takes `delay`, or without one waits.
  void Impair(const std::string& participant, Duration lasts, std::optional<Duration> delay);

  /// Tells every participant to end, and gives the last word of each that answers in time.
  std::map<std::string, wire::Statement> Close(std::chrono::milliseconds patience);

 private:
  struct Participant {
    std::string setup;
    Role role;
    std::uint64_t incarnation;
    std::string peer;
    bool awaited = true;
    bool started = false;  // Whether it has ever yielded.
    bool briefed = false;  // Whether it has the director's latest order.
    bool had_turn = false;
    bool dead = false;
    Duration silence{};
    Time wake = kNever;
    DelayLine up;
    DelayLine down;
    std::vector<Parcel> unanswered;  // The mail of the turn that it is taking.
    std::optional<observed::Halt> halt;
    std::vector<Observation> published;

    // When it is next to have a turn. None has one while its own link is full.
    [[nodiscard]] Time NextTurn() const;
  };

  void StartRound();
  void StartAdvance(Time until);
  void Send(Participant& participant, Packet<wire::FromHub>& word);
  std::optional<Ending> FinishRound();
  std::optional<Ending> AwaitAnswers();
  std::optional<Ending> BriefNewcomers();
  std::optional<Ending> ReleaseHalted();
  std::optional<Ending> Attend();
  void PassMail();
  void RemoveTheDead();
  void FeelPulses();
  void Hear(Packet<wire::ToHub> packet);
  void NoteAnswer(const std::string& name, Packet<wire::ToHub> answer);
  void Instruct(const observed::Order& order) override;
  void WatchTraffic(TrafficProbe* probe) override { switchboard_.set_probe(probe); }
  void Greet(const wire::Hello& hello, const std::string& peer);
  void NoteCrash(const std::string& participant, const std::string& cause);
  void NoteYield(Participant& participant, const wire::Yield& yield);
  [[nodiscard]] Time NextRound() const;
  [[nodiscard]] bool IsWorldActive() const;

  Options options_;
  Socket socket_ = Socket::Listen();
  Switchboard switchboard_;
  std::map<std::string, Participant> participants_;
  std::map<std::string, std::string> names_by_peer_;
  Time now_{};
  std::multimap<Time, std::function<void()>> alarms_;
  std::uint64_t incarnations_ = 0;
  std::chrono::steady_clock::time_point pulses_felt_at_ = std::chrono::steady_clock::now();
  std::optional<observed::Order> standing_order_;
  wire::Yield world_;
  std::string crash_;
};

}  // namespace tandem
