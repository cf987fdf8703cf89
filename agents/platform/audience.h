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
  [[nodiscard]] bool empty() const { return behind_.empty(); }

  /// Gives nothing once `timeout` has passed, or if the file descriptor `interrupt` is readable.
  [[nodiscard]] std::optional<Request> Receive(int interrupt, std::chrono::milliseconds timeout);

  void Admit(const std::string& observer) { behind_[observer] = true; }
  void Dismiss(const std::string& observer) { behind_.erase(observer); }

  /// Keeps it for the next bulletin.
  void Add(const Observation& observation);
  /// Sends each observer what is new, and dismisses those that have died.
  void Publish(const Board& board, const observed::RunStatus& status);
  /// Sends one observer the whole board, whether or not it is attached.
  Delivery Show(const std::string& observer, const Board& board, const observed::RunStatus& status);

 private:
  Socket socket_ = Socket::Listen(Socket::Callers::kObservers);
  std::map<std::string, bool> behind_;  // For each observer.
  observed::Bulletin news_;
};

}  // namespace tandem
