#include "agents/python/script_link.h"

#include <deque>
#include <set>

#include "agents/bdi/situation.h"
#include "agents/logic/annotations.h"
#include "agents/platform/codec.h"
#include "agents/python/script.pb.h"

namespace tandem::python {
namespace {

class ScriptLink final : public Behaviour {
 public:
  enum class Kind : bool { kCompanion, kEnvironment };

  ScriptLink(Agent& agent, AgentHost& host, std::shared_ptr<CallClient> calls, Kind kind)
      : Behaviour(agent, kind == Kind::kCompanion ? "the link to Python" : "the link to the world"),
        calls_(std::move(calls)),
        kind_(kind),
        address_(kind == Kind::kCompanion ? CompanionAddress(agent.name()) : kEnvironmentAddress),
        wishes_(host.Listen(agent, std::bind_front(&ScriptLink::Hear, this))) {
    if (kind == Kind::kEnvironment) return;
    Accept(Template::Any());
    changes_ = agent.beliefs().Listen([this](const BeliefChange& change) {
      if (!granting_) changed_.insert(WithAnnotations(change.belief, {}));
    });
  }

  // What the script did before it answered has taken effect by the time that this ends.
  Task<wire::ActionResult> Ask(Term action) {
    wire::ToScript news = TakeNews();
    *news.mutable_action() = Encode(action);
    const std::string purpose = "Python to do " + action.functor().name();
    const Parcel reply = co_await calls_->Call(address_, news.SerializeAsString(), purpose);
    GrantWishes();
    wire::ActionResult result;
    if (!result.ParseFromString(reply.envelope.call().payload())) result.Clear();
    co_return result;
  }

 private:
  Task<> Run() override {
    for (;;) {
      GrantWishes();
      if (HasNews()) calls_->Send(address_, TakeNews().SerializeAsString());
      co_await Until("news, or word from Python", [this] { return HasNews() || !heard_.empty(); });
    }
  }

  void OnEnd() override {
    changes_ = {};
    wishes_ = {};
  }

  [[nodiscard]] bool HasNews() const { return !greeted_ || !changed_.empty() || has_mail(); }

  wire::ToScript TakeNews() {
    wire::ToScript news;
    news.set_hello(!std::exchange(greeted_, true));
    for (const Term& belief : std::exchange(changed_, {})) {
      const std::optional<Term> stored = Find(belief);
      wire::BeliefChange& change = *news.add_changes();
      change.set_held(stored.has_value());
      *change.mutable_belief() = Encode(stored.value_or(belief));
    }
    while (const std::optional<Message> message = TryReceive()) {
      wire::Envelope& envelope = *news.add_messages() = Encode(*message).envelope;
      envelope.set_from(message->sender);
    }
    return news;
  }

  // With its annotations.
  [[nodiscard]] std::optional<Term> Find(const Term& belief) const {
    for (const Clause& clause : agent().beliefs().Clauses(belief)) {
      if (!clause.body && CanUnify(belief, ValueOf(clause))) return ValueOf(clause);
    }
    return std::nullopt;
  }

  void Hear(const Parcel& parcel) {
    const wire::Envelope& envelope = parcel.envelope;
    if (envelope.from() != address_ || envelope.call().id() != 0) return;
    if (!heard_.emplace_back().ParseFromString(envelope.call().payload())) heard_.pop_back();
  }

  void GrantWishes() {
    for (const wire::FromScript& wish : std::exchange(heard_, {})) {
      if (wish.has_change()) Believe(Decode(wish.change().belief()), wish.change().held());
      if (wish.has_goal()) BdiBehaviour::Of(agent())->AddGoal(Decode(wish.goal()));
      if (wish.has_envelope()) Forward(wish.envelope());
    }
  }

  // The script has made this change to its own copy, and is not told of it again.
  void Believe(const Term& belief, bool held) {
    granting_ = true;
    const Cleanup done([this] { granting_ = false; });
    KnowledgeBase& beliefs = agent().beliefs();
    if (kind_ == Kind::kEnvironment) {
      held ? beliefs.Add(WithSource(belief, "percept"))
           : beliefs.Remove(WithSource(belief, "percept"));
    } else if (held) {
      beliefs.Add(belief);
    } else {
      beliefs.Abolish(belief);
    }
  }

  void Forward(const wire::Envelope& envelope) {
    if (envelope.has_message()) {
      const Message message = DecodeMessage(envelope);
      if (agent().Send(message)) return;
      return agent().Warn("Python sent a message to an agent that is not in the run");
    }
    const PresenceNotice notice = DecodePresence(envelope);
    Contacts& contacts = agent().contacts();
    if (notice.kind == PresenceNotice::Kind::kUpdate) contacts.Publish(notice.presence);
    if (notice.kind == PresenceNotice::Kind::kSubscribe) contacts.Subscribe(notice.to);
    if (notice.kind == PresenceNotice::Kind::kUnsubscribe) contacts.Unsubscribe(notice.to);
  }

  std::shared_ptr<CallClient> calls_;
  Kind kind_;
  std::string address_;
  bool greeted_ = false;
  bool granting_ = false;
  std::set<Term> changed_;
  std::deque<wire::FromScript> heard_;
  Subscription wishes_;
  Subscription changes_;
};

Outcome ResultOf(const wire::ActionResult& result) {
  if (result.succeeded() || result.error().empty()) return result.succeeded();
  return Failure(result.error(), result.reason());
}

Task<Outcome> DoAction(std::shared_ptr<ScriptLink> link, ActionCall call) {
  const wire::ActionResult result = co_await link->Ask(call.Whole());
  if (!result.has_value() || call.size() == 0) co_return ResultOf(result);
  co_return call.Unify(call.size() - 1, Decode(result.value()));
}

class ScriptedSituation final : public Situation {
 public:
  explicit ScriptedSituation(std::shared_ptr<ScriptLink> link) : link_(std::move(link)) {}

  // Percepts come by the link, as they change.
  [[nodiscard]] bool has_news() const override { return false; }
  void Perceive() override {}

  Task<Outcome> Act(ActionCall call) override {
    const wire::ActionResult result = co_await link_->Ask(call.Whole());
    co_return ResultOf(result);
  }

 private:
  std::shared_ptr<ScriptLink> link_;
};

}  // namespace

void AttachCompanion(AgentHost& host, const std::shared_ptr<CallClient>& calls,
                     const std::vector<std::string>& actions, BdiBehaviour& mind) {
  const auto link = mind.agent().Add<ScriptLink>(host, calls, ScriptLink::Kind::kCompanion);
  const auto run = [link](const ActionCall& call) { return call.Await(DoAction(link, call)); };
  for (const std::string& name : actions) {
    mind.reasoner().actions().Add(name, {0, Action::kAnyNumber, run});
  }
}

void EnterEnvironment(AgentHost& host, const std::shared_ptr<CallClient>& calls,
                      BdiBehaviour& mind) {
  mind.reasoner().set_situation(std::make_unique<ScriptedSituation>(
      mind.agent().Add<ScriptLink>(host, calls, ScriptLink::Kind::kEnvironment)));
}

}  // namespace tandem::python
