#pragma once

#include <functional>
#include <map>
#include <string>

#include "agents/platform/director.h"
#include "agents/platform/socket.h"
#include "agents/platform/switchboard.h"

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

  struct Options {
    std::uint64_t seed = 0;
    Time time_limit = kNever;
    Printer printer;
    /// Told how the world says that it stands, each time that the clock has moved.
    std::function<void(const wire::Yield& world)> on_progress;
    Interrupt interrupt;
    Director* director = nullptr;  ///< Without one, it runs at top speed and cannot be watched.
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

  /// The run starts when all who are expected have joined. Each is then sent its `setup`.
  void Expect(const std::string& participant, std::string setup, Role role = Role::kPlain);
  Ending Run();

  /// The hub will not wait for a participant that is known to be dead.
  void Abandon(const std::string& participant) { participants_.erase(participant); }
  /// Tells every participant to end, and gives the last word of each that answers in time.
  std::map<std::string, wire::Statement> Close(std::chrono::milliseconds patience);

 private:
  struct Participant {
    std::string setup;
    Role role;
    std::string peer;
    bool awaited = true;
    Time wake = kNever;
    std::optional<observed::Halt> halt;
    std::vector<Observation> published;
  };

  void StartRound();
  void StartAdvance(Time until);
  void Send(Participant& participant, Packet<wire::FromHub> word);
  std::optional<Ending> FinishRound();
  std::optional<Ending> AwaitAnswers();
  std::optional<Ending> ReleaseHalted();
  std::optional<Ending> Attend();
  void NoteAnswer(const std::string& name, Packet<wire::ToHub> answer);
  void Instruct(const observed::Order& order) override;
  void WatchTraffic(TrafficProbe* probe) override { switchboard_.set_probe(probe); }
  void Greet(const wire::Hello& hello, const std::string& peer);
  void NoteCrash(const std::string& participant, const wire::ToHub& body);
  void NoteYield(Participant& participant, const wire::Yield& yield);
  [[nodiscard]] Time NextWake(Role role) const;

  Options options_;
  Socket socket_ = Socket::Listen();
  Switchboard switchboard_;
  std::map<std::string, Participant> participants_;
  std::map<std::string, std::string> names_by_peer_;
  Time now_{};
  Switchboard::Mail sent_;  // In the present round.
  wire::Yield world_;
  std::string crash_;
};

}  // namespace tandem
