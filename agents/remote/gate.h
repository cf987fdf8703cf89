#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "agents/remote/customs.h"
#include "agents/remote/endpoint.h"
#include "agents/remote/keys.h"
#include "agents/remote/tether.h"
#include "agents/runtime/time.h"

namespace tandem::remote {

class Door;
class Visit;
struct Caller;
struct Knock;

/// All that other machines can reach of a run. A thread of its own admits callers by their keys,
/// screens what they say, and relays it to the hub or the director.
class Gate {
 public:
  /// A key whose callers send more than this in a second, besides what the run asked for, is
  /// flooding. An observer's command counts as ten.
  static constexpr int kMostNuisance = 5000;
  static constexpr std::size_t kMostVisitsOfKey = 64;

  struct Options {
    Endpoint endpoint;
    std::optional<Keyring> keyring;
    std::string director;             ///< Where observers attach.
    std::vector<std::string> agents;  ///< The names that may join.
    std::vector<std::string> devices;
    Duration grace = std::chrono::seconds(30);
    Log log;  ///< Is called on the gate's thread.
  };

  /// A process that a caller is to run.
  struct Vacancy {
    std::string hub;
    wire::Launch launch;
    /// An agent's names, and any right to control, are taken from the caller's key.
    Passport passport;
  };

  struct Loss {
    std::string participant;
    std::string fate;  ///< Ends the sentence "It ...".
    bool is_final;     ///< Whether it is no use waiting for that machine again.
  };

  /// @throws std::runtime_error as `Door` does.
  explicit Gate(Options options);
  /// Gives callers a moment to take what is left for them, and tells them that the run is over.
  ~Gate();

  [[nodiscard]] const Endpoint& endpoint() const;

  /// Has whoever joins as `name` start a process. The first is awaited for as long as it takes, and
  /// any later one for the grace time.
  void Fill(const std::string& name, Vacancy vacancy);
  /// Nothing more is taken from that process, and its machine is told to end it.
  void Fence(const std::string& name);
  /// Nobody may join by that name again, and whoever has is told so.
  void Close(const std::string& name);
  /// That of the last process to fill the post, on its own machine. 0 if none has.
  [[nodiscard]] int PidOf(const std::string& name);
  [[nodiscard]] std::vector<Loss> TakeLosses();

 private:
  struct Post {
    std::optional<Vacancy> vacancy;  // Until somebody has taken it.
    std::string participant;
    std::optional<WallTime> deadline;
    Visit* visit = nullptr;
    int pid = 0;
    bool is_fenced = false;  // Whether the visit has yet to be told so.
    bool is_closed = false;
  };
  using Visits = std::map<std::pair<std::string, std::uint64_t>, std::unique_ptr<Visit>>;

  void Serve(const std::stop_token& stop);
  void AwaitWork();
  void HearCallers(WallTime now);
  void Hear(const Knock& knock, WallTime now);
  [[nodiscard]] std::string Objection(const Knock& knock) const;
  void Drop(const Caller& caller, const std::string& cause);
  void Staff(const std::string& name, Post& post, WallTime now);
  Visits::iterator End(Visits::iterator visit, const std::string& fate, bool is_final);

  Options options_;
  std::unique_ptr<Door> door_;
  Visits visits_;  // By holder and number. Only the thread uses these three.
  std::map<std::string, int> nuisance_;
  WallTime nuisance_reset_at_;

  std::mutex mutex_;
  std::map<std::string, Post> posts_;
  std::vector<Loss> losses_;
  std::jthread thread_;
};

}  // namespace tandem::remote
