#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>

#include "agents/observation/board.h"
#include "agents/platform/socket.h"

namespace tandem {

/// The observers that are attached to a run. It never waits for one: an observer that falls behind
/// loses updates, and is sent the whole board when it reads again.
class Audience {
 public:
  struct Request {
    observed::Command command;
    std::string observer;
  };

  [[nodiscard]] const std::string& address() const { return socket_.address(); }
  [[nodiscard]] bool empty() const { return observers_.empty(); }
  /// Whether any of them could make a stopped run go on.
  [[nodiscard]] bool CanSteer() const;

  /// Gives nothing once `timeout` has passed, or if the file descriptor `interrupt` is readable.
  [[nodiscard]] std::optional<Request> Receive(int interrupt, std::chrono::milliseconds timeout);

  void Admit(const std::string& observer, bool steers) { observers_[observer] = {steers}; }
  void Dismiss(const std::string& observer) { observers_.erase(observer); }

  /// Keeps it for the next bulletin.
  void Add(const Observation& observation);
  /// Sends each observer what is new, and dismisses those that have died.
  void Publish(const Board& board, const observed::RunStatus& status);
  /// Sends one observer the whole board, whether or not it is attached.
  Delivery Show(const std::string& observer, const Board& board, const observed::RunStatus& status);

 private:
  struct Observer {
    bool steers = false;
    bool behind = true;
  };

  Socket socket_ = Socket::Listen(Socket::Callers::kObservers);
  std::map<std::string, Observer> observers_;
  observed::Bulletin news_;
};

}  // namespace tandem
