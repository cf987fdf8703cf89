#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "agents/artifacts/operation.h"
#include "agents/logic/listeners.h"
#include "agents/runtime/fiber.h"

namespace tandem {

class Agent;

namespace artifacts {
class Workspaces;
struct Site;
}  // namespace artifacts

/// A tool that agents share: they do its operations as actions, and believe its properties while
/// they focus on it.
///
///     class Counter : public Artifact {
///      public:
///       Counter() { AddOperation("inc", &Counter::Increment); }
///
///      private:
///       void Increment() { count_ = *count_ + 1; }
///       Property<int> count_{*this, "count"};
///     };
///
/// An operation runs in **steps**, from one `co_await` to the next, and nothing else runs during
/// one. Observers get a step's changes together, and none of them if the step fails. `Until` is a
/// guard, which is tested after each step of this artifact, and `Sleep` takes the run's time.
///
/// A constructor may only add operations and properties. The operation `init`, if there is one,
/// takes the arguments that the artifact is made with.
class Artifact {
 public:
  /// An observable property with one value, such as `count(3)`. `T` is as for a parameter.
  template <class T>
  class Property {
   public:
    /// Make it a member of `owner`, with a name that no other property has.
    Property(Artifact& owner, std::string_view name, const T& value = {})
        : owner_(owner), name_(name) {
      *this = value;
    }
    Property(const Property&) = delete;
    Property& operator=(const Property&) = delete;

    /// Observers see the old value go and the new one come, even if they are equal.
    Property& operator=(const T& value) {
      owner_.Update(name_, internal::Written(value));
      return *this;
    }
    T operator*() const {
      T value{};
      internal::Read(owner_.ValueOf(name_), value);
      return value;
    }

   private:
    Artifact& owner_;
    Symbol name_;
  };

  Artifact() = default;
  virtual ~Artifact() = default;
  Artifact(const Artifact&) = delete;
  Artifact& operator=(const Artifact&) = delete;

  /// In its workspace. @throws std::logic_error during its construction.
  [[nodiscard]] const std::string& name() const;
  /// With the present step's changes, and without the annotations that say where they are from.
  [[nodiscard]] const std::set<Term>& properties() const { return properties_; }

 protected:
  /// A parameter is a `bool`, `int`, `double`, `std::string`, `std::vector<Term>` or `Term`, and an
  /// argument of another kind fails the action. One that is a reference, and not to a constant, is
  /// an output. A last one of `std::span<Term>` takes all other arguments, and may replace them.
  ///
  /// It returns nothing, an `Outcome`, or a `Task` of either. Operations that take different
  /// numbers of arguments may share a name.
  template <class Kind, class Result, class... Parameters>
  void AddOperation(std::string_view name, Result (Kind::*method)(Parameters...)) {
    operations_.push_back(internal::Signature<Result, Parameters...>::Of(
        name, std::bind_front(method, static_cast<Kind*>(this))));
  }
  template <class Kind, class Result, class... Parameters>
  void AddOperation(std::string_view name, Result (Kind::*method)(Parameters...) const) {
    operations_.push_back(internal::Signature<Result, Parameters...>::Of(
        name, std::bind_front(method, static_cast<Kind*>(this))));
  }

  /// Plans see `error(action_failed)`, the message, and any `env_failure_reason(reason)`.
  [[nodiscard]] static Failure Failed(std::string message, const Term& reason = {});

  /// For properties with several values, or several of one name.
  /// @throws LogicError unless it is a ground literal.
  void AddProperty(const Term& property);
  /// Takes the one that is equal, and not those that match. Does nothing if there is none.
  void RemoveProperty(const Term& property);

  /// Raises `+event` in each observer. The step's changes so far go out first, and then stand.
  /// @throws LogicError unless it is a ground literal.
  void Signal(const Term& event);
  /// The same in one agent, which need not be an observer.
  void Signal(const std::string& agent, const Term& event);

  /// Starts work of its own, after the present step. It lasts until the result is destroyed, or if
  /// that is dismissed, until the artifact is.
  Subscription Launch(Task<> work);
  /// Does `operation` on each artifact that `linkArtifacts` has joined to `port`, and binds its
  /// outputs. Fails if there is none, or at the first that fails.
  Task<Outcome> CallLinked(std::string port, Term& operation);
  /// Takes it out of its workspace. Its other operations fail, and it ends with the present step.
  void Dispose();

  /// The agent whose operation is running. Empty for the artifact's own work.
  [[nodiscard]] const std::string& caller() const;
  /// Writes a line of output, under the caller's name if there is one.
  void Print(const std::string& line);
  /// Has the run's clock, its seeded chance and `StopRun`.
  [[nodiscard]] Agent& host() const;

  /// An agent has quit this workspace, or has left the run.
  virtual void OnLeave(const std::string& /*agent*/) {}
  /// It has been taken out of its workspace. Its observers still get what it signals here.
  virtual void OnDispose() {}

 private:
  friend class artifacts::Workspaces;

  [[nodiscard]] artifacts::Site& site() const;
  [[nodiscard]] const Term& ValueOf(Symbol name) const;
  void Update(Symbol name, const Term& value);

  std::vector<internal::Operation> operations_;
  std::set<Term> properties_;
  artifacts::Site* site_ = nullptr;  // Null during its construction.
};

/// By the names that plans make them under.
using ArtifactClasses = std::map<std::string, std::function<std::unique_ptr<Artifact>()>>;

}  // namespace tandem
