#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "agents/logic/knowledge_base.h"
#include "agents/runtime/behaviour.h"
#include "agents/runtime/contacts.h"
#include "agents/runtime/random.h"

namespace tandem {

class Scheduler;

/// A name, a knowledge base, and the behaviours that share them. `Scheduler::Spawn` makes one.
class Agent {
 public:
  /// With this many messages unread, it is crowded, and those that can wait to send to it do.
  static constexpr std::size_t kCrowd = 10'000;
  /// With this many, any more go back to their senders.
  static constexpr std::size_t kMostUnread = 100'000;

  Agent(std::string name, Scheduler& scheduler);
  ~Agent();
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Time now() const { return *now_; }
  [[nodiscard]] KnowledgeBase& beliefs() { return beliefs_; }
  [[nodiscard]] Contacts& contacts() { return contacts_; }
  /// Seeded by the run and this agent's name.
  [[nodiscard]] Random& random() { return random_; }
  [[nodiscard]] Scheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] Transport& transport() const;

  /// Starts a `Kind(*this, args...)` at the agent's next turn. The result may be kept after the
  /// behaviour ends, but not after the agent does.
  template <std::derived_from<Behaviour> Kind, class... Args>
  std::shared_ptr<Kind> Add(Args&&... args) {
    auto behaviour = std::make_shared<Kind>(*this, std::forward<Args>(args)...);
    behaviours_.push_back(behaviour);
    Wake();
    return behaviour;
  }

  /// Sends to every receiver. If one of them is not in the run, sends nothing and returns false.
  bool Send(Message message) { return Send(std::make_unique<Message>(std::move(message))); }
  /// The same, with no copy made for the last receiver. A message that is not sent is not taken.
  bool Send(std::unique_ptr<Message>&& message);
  /// The same, once no receiver is crowded.
  Task<bool> SendInTurn(Message message);
  /// Whether any receiver of `message` is crowded.
  [[nodiscard]] bool MustWaitToSend(const Message& message) const;

  /// Makes `description` this agent's entry in the directory, until its lease or the agent ends.
  void Register(Description description);
  void Deregister();

  /// Writes `[name] line` to the run's standard output.
  void Print(std::string_view line) const;
  /// The same, to standard error.
  void Warn(std::string_view line) const;

  /// Leaves the run when this turn ends, or else once `grace` has passed.
  void Stop(Duration grace = {});
  /// Ends the run, for every agent, and gives it that exit status.
  void StopRun(int status = 0) const { transport().StopRun(name_, status); }
  /// Whether it is leaving, or the whole run is ending.
  [[nodiscard]] bool stopping() const { return stopping_ || *halted_; }

  /// A suspended agent's behaviours get no turns, and its mail waits. It can still be stopped.
  void SetSuspended(bool suspended);
  [[nodiscard]] bool is_active() const { return !suspended_ && !stopping(); }

  /// Whether something has come that its behaviours will get at its next turn.
  [[nodiscard]] bool has_arrivals() const { return !inbox_.empty(); }

  /// Those that have just ended may still be among them.
  [[nodiscard]] const std::vector<std::shared_ptr<Behaviour>>& behaviours() const {
    return behaviours_;
  }

  // For transports, and whatever else makes a behaviour's condition true from outside.
  void Deliver(std::unique_ptr<Message> message);
  void Deliver(PresenceNotice notice);
  void Wake() {
    if (!awake_) Rise();
  }

 private:
  friend class Behaviour;
  friend class Scheduler;

  // Gives each ready behaviour one turn, and says whether any took it.
  bool TakeTurn();
  void Rise();
  void ReadInbox();
  bool SendToManagement(std::unique_ptr<Message>& message);
  void List(std::optional<Description> description);
  void Distribute(std::unique_ptr<Message> message);
  bool MakeRoomFor(const Message& message);
  void SetCrowded(bool crowded);
  void Return(const Message& message, std::string_view reason);
  void ReturnUnread();
  void ReapBehaviours();
  [[nodiscard]] Time NextDeadline() const;

  std::string name_;
  Scheduler& scheduler_;
  const Time* now_;  // These two are the scheduler's, and are read at every step.
  const bool* halted_;
  Queue<std::variant<std::unique_ptr<Message>, std::unique_ptr<PresenceNotice>>> inbox_;
  std::vector<std::shared_ptr<Behaviour>> behaviours_;

  std::size_t unread_ = 0;  // In its fullest mailbox, when its last turn ended.
  bool crowded_ = false;
  bool awake_ = false;
  bool stopping_ = false;
  bool suspended_ = false;
  bool is_member_ = true;
  bool has_ended_behaviours_ = false;
  std::optional<std::multimap<Time, Agent*>::iterator> alarm_;
  KnowledgeBase beliefs_;
  Contacts contacts_;
  Random random_;
};

}  // namespace tandem
