#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "agents/fipa/ontology.h"
#include "agents/runtime/agent.h"

namespace tandem::fipa {

/// Sorts the mail of an agent that uses FIPA's protocols or an ontology. Each conversation gets its
/// own messages, and no other behaviour does.
class Secretary final : public Behaviour {
 public:
  using Reader = std::function<void(const Message&)>;

  explicit Secretary(Agent& agent);
  /// The agent's own, which it is given if it has none.
  static Secretary& Of(Agent& agent);

  void Declare(Ontology ontology);
  /// Names the ontology that covers its content, and that one's language, unless it has its own.
  void Label(Message& message) const;

  /// Gives `opening` an id, and `reader` all that answers it.
  Subscription Begin(Message& opening, Reader reader);
  /// Gives `reader` all that follows `opening`, which another agent has sent.
  Subscription Follow(const Message& opening, Reader reader);
  /// Gives `reader` each message that `wanted` matches, unless an earlier one takes it.
  Subscription AwaitOpenings(Template wanted, Reader reader);

  /// When a party leaves the run, the conversation of `opening` gets a failure from it, after all
  /// that it had sent.
  Subscription MindDepartures(const Message& opening,
                              std::function<bool(const std::string&)> is_party);

 private:
  Task<> Run() override;
  [[nodiscard]] bool Wants(const Message& message) const;
  void Sort(const Message& message);
  [[nodiscard]] bool IsAnswer(const Message& message) const;
  [[nodiscard]] const Reader* FindReader(const Message& message) const;
  [[nodiscard]] const Ontology* FindOntology(const Message& message) const;
  [[nodiscard]] std::optional<std::string> Misfit(const Message& message) const;

  std::string prefix_;  // Of the ids that it gives.
  std::uint64_t begun_ = 0;
  std::vector<Ontology> ontologies_;
  std::map<std::string, Reader> own_;
  std::multimap<std::pair<std::string, std::string>, Reader> others_;  // By initiator and id.
  Listeners<std::pair<Template, Reader>> responders_;
};

}  // namespace tandem::fipa
