#include "agents/artifacts/artifact.h"

#include <stdexcept>

#include "agents/artifacts/workspaces.h"

namespace tandem {
namespace {

const Term& CheckedPercept(const Term& percept) {
  if (!percept.is_literal() || !percept.is_ground() || percept.has_collection() ||
      percept.nests_deeply()) {
    throw LogicError(Abbreviate(percept, Failure::kLongestQuote) +
                     " cannot be observed, as only a ground literal can");
  }
  return percept;
}

// An atom sorts just before the structures of its name.
std::set<Term>::const_iterator FindNamed(const std::set<Term>& properties, Symbol name) {
  const auto first = properties.upper_bound(Term::Atom(name));
  return first != properties.end() && first->functor() == name ? first : properties.end();
}

Task<Outcome> Succeed(Task<> work) {
  co_await work;
  co_return true;
}

}  // namespace

artifacts::Site& Artifact::site() const {
  if (site_ != nullptr) return *site_;
  throw std::logic_error("an artifact's constructor may only add operations and properties");
}

const std::string& Artifact::name() const { return site().name; }
const std::string& Artifact::caller() const { return site().all.runner().caller().agent; }
Agent& Artifact::host() const { return site().all.host(); }
void Artifact::Dispose() { site().all.Dispose(site()); }
void Artifact::Print(const std::string& line) { site().all.Print(site(), line); }

Failure Artifact::Failed(std::string message, const Term& reason) {
  return artifacts::OperationFailure(std::move(message), reason);
}

void Artifact::AddProperty(const Term& property) {
  if (properties_.insert(CheckedPercept(property)).second && site_ != nullptr) {
    site_->all.NoteChange(*site_, property, /*added=*/true);
  }
}

void Artifact::RemoveProperty(const Term& property) {
  if (const auto removed = properties_.extract(property); removed && site_ != nullptr) {
    site_->all.NoteChange(*site_, removed.value(), /*added=*/false);
  }
}

const Term& Artifact::ValueOf(Symbol name) const {
  const auto property = FindNamed(properties_, name);
  if (property == properties_.end()) throw LogicError("there is no property " + name.name());
  return (*property)[0];
}

void Artifact::Update(Symbol name, const Term& value) {
  const Term fresh = CheckedPercept(Term::Structure(name, std::span(&value, 1)));
  if (const auto old = FindNamed(properties_, name); old != properties_.end()) RemoveProperty(*old);
  AddProperty(fresh);
}

void Artifact::Signal(const Term& event) { site().all.Signal(site(), CheckedPercept(event), ""); }

void Artifact::Signal(const std::string& agent, const Term& event) {
  site().all.Signal(site(), CheckedPercept(event), agent);
}

Subscription Artifact::Launch(Task<> work) {
  artifacts::Runner& runner = site().all.runner();
  const auto id = runner.Start(site().number, {}, Succeed(std::move(work)),
                               [&host = host(), name = name()](const Outcome& outcome) {
                                 if (!outcome) host.Warn(name + ": " + outcome.failure().message);
                               });
  return Subscription([&runner, id] { runner.Cancel(id); });
}

Task<Outcome> Artifact::CallLinked(std::string port, Term& operation) {
  const std::vector<artifacts::Id> targets = site().links[port];
  if (targets.empty()) co_return Failed("nothing is linked to " + name() + "'s port " + port);
  if (!operation.is_literal()) co_return Failed(ToString(operation) + " is not an operation");
  const Term asked = operation;
  for (const artifacts::Id target : targets) {
    operation = asked;
    const Outcome outcome = co_await site().all.Call(target, operation);
    if (!outcome) co_return outcome;
  }
  co_return true;
}

}  // namespace tandem
