#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "agents/runtime/time.h"
#include "sim/emulator/message.h"

namespace tandem::emulator {

/// The controller of a pump or a Hand, with no sockets in it. It works on one request at a time,
/// and replies when that is done. A later request aborts it.
class Tool {
 public:
  virtual ~Tool() = default;

  [[nodiscard]] virtual const Dialect& dialect() const = 0;
  [[nodiscard]] virtual std::string State(std::uint32_t counter) const = 0;

  void Handle(const Request& request, Time now) {
    if (job_) Finish(Outcome::kAborted);
    job_ = request.ticket;
    Start(request, now);
    Update(now);
  }
  /// Call it after each step of the world.
  void Update(Time now) {
    if (!job_) return;
    if (const std::optional<Outcome> outcome = Continue(job_->command, now)) Finish(*outcome);
  }
  [[nodiscard]] std::vector<Reply> TakeReplies() { return std::exchange(replies_, {}); }

  [[nodiscard]] bool busy() const { return job_.has_value(); }

 protected:
  /// libfranka returns true for the first and false for the third, and throws for the others.
  enum class Outcome : std::uint8_t { kSuccess, kFailed, kUnsuccessful, kAborted };

  /// Replies to the request in hand.
  void Finish(Outcome outcome) {
    replies_.emplace_back(*std::exchange(job_, std::nullopt), outcome);
  }

 private:
  virtual void Start(const Request& request, Time now) = 0;
  /// Nothing while the command is still under way.
  [[nodiscard]] virtual std::optional<Outcome> Continue(std::uint32_t command, Time now) = 0;

  std::optional<Ticket> job_;
  std::vector<Reply> replies_;
};

}  // namespace tandem::emulator
