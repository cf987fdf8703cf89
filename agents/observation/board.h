#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "agents/observation/observed.h"

namespace tandem {

/// How a run stands at one instant: every state that has been observed and has not ended.
class Board {
 public:
  /// Moments leave no mark.
  void Apply(const Observation& observation);

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  /// Whether it has a state with the topic, subject and key of `observation`.
  [[nodiscard]] bool Has(const Observation& observation) const;
  /// In the order that they were observed. They last until the board changes.
  [[nodiscard]] std::vector<const Observation*> States() const;

  /// By subject, and then by key.
  template <class Payload>
  [[nodiscard]] std::vector<Observed<Payload>> All() const {
    return Read<Payload>(Select(TopicOf<Payload>(), nullptr));
  }
  template <class Payload>
  [[nodiscard]] std::vector<Observed<Payload>> Of(const std::string& subject) const {
    return Read<Payload>(Select(TopicOf<Payload>(), &subject));
  }
  template <class Payload>
  [[nodiscard]] std::optional<Observed<Payload>> Find(const std::string& subject = "",
                                                      const std::string& key = "") const {
    const auto found = states_.find({TopicOf<Payload>(), subject, key});
    if (found == states_.end()) return std::nullopt;
    return Observed<Payload>(found->second);
  }

  /// The names of the agents, sorted.
  [[nodiscard]] std::vector<std::string> Agents() const;

 private:
  using Address = std::tuple<std::string, std::string, std::string>;  // Topic, subject and key.

  template <class Payload>
  static std::vector<Observed<Payload>> Read(const std::vector<const Observation*>& states) {
    std::vector<Observed<Payload>> read;
    read.reserve(states.size());
    for (const Observation* state : states) read.emplace_back(*state);
    return read;
  }

  [[nodiscard]] std::vector<const Observation*> Select(const std::string& topic,
                                                       const std::string* subject) const;

  std::map<Address, Observation> states_;
};

}  // namespace tandem
