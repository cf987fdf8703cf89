#pragma once

#include <memory>
#include <optional>
#include <string>

#include "agents/runtime/fiber.h"
#include "agents/runtime/message.h"
#include "agents/runtime/queue.h"

namespace tandem {

class Agent;

/// One of the things that an agent does at once. Its behaviours take turns on one thread: each runs
/// until it awaits, so nothing changes under it between two awaits.
class Behaviour {
 public:
  Behaviour(Agent& agent, std::string name) : agent_(agent), name_(std::move(name)) {}
  virtual ~Behaviour() = default;
  Behaviour(const Behaviour&) = delete;
  Behaviour& operator=(const Behaviour&) = delete;

  [[nodiscard]] Agent& agent() const { return agent_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] bool done() const { return done_; }

  /// A paused behaviour gets no turns. Its mail is kept.
  void Pause();
  void Resume();
  /// Ends it at the await where it stands, or at its next.
  void Kill();

  /// From now on, a copy of each message that matches goes to this behaviour's mailbox.
  void Accept(Template wanted) { template_ = std::move(wanted); }
  /// The same, and no other behaviour gets those messages.
  void AcceptAlone(Template wanted) {
    Accept(std::move(wanted));
    accepts_alone_ = true;
  }
  [[nodiscard]] bool Accepts(const Message& message) const {
    return template_ && template_->Matches(message);
  }
  [[nodiscard]] bool AcceptsAlone(const Message& message) const {
    return accepts_alone_ && !done_ && Accepts(message);
  }
  [[nodiscard]] bool has_mail() const { return !mailbox_.empty(); }
  [[nodiscard]] std::optional<Message> TryReceive();
  /// The oldest message in the mailbox, or nothing if `timeout` passes first.
  /// @throws std::logic_error if the behaviour accepts no messages.
  Task<std::optional<Message>> Receive(Duration timeout = kForever);

  /// Null before its first turn, and during each.
  [[nodiscard]] const WaitReason* waiting_for() const {
    return fiber_ ? fiber_->waiting_for() : nullptr;
  }

 protected:
  /// The whole life of the behaviour. An exception that leaves it ends the agent's run.
  virtual Task<> Run() = 0;
  /// False once it has been paused or killed.
  [[nodiscard]] bool is_active() const { return !paused_ && !done_; }
  /// The oldest message, of which there must be one. Unlike `TryReceive`, it copies nothing.
  [[nodiscard]] std::unique_ptr<Message> TakeMail() { return mailbox_.Take(); }
  virtual void OnPause() {}
  virtual void OnResume() {}
  /// Called once, when it has ended by itself, been killed, or lost its agent.
  virtual void OnEnd() {}

 private:
  friend class Agent;

  [[nodiscard]] bool IsReady(Time now) const;
  [[nodiscard]] Time deadline() const;
  void TakeTurn(Time now);
  void End();

  Agent& agent_;
  std::string name_;
  std::optional<Template> template_;
  Queue<std::unique_ptr<Message>> mailbox_;
  std::optional<Fiber> fiber_;
  bool accepts_alone_ = false;
  bool paused_ = false;
  bool done_ = false;
};

}  // namespace tandem
