#pragma once

#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "agents/observation/observed.h"

namespace tandem {

/// Where the parts of one process put what they have to show. While nobody watches, it drops all
/// that it is given, so ask `watched` before taking any trouble.
class Publisher {
 public:
  [[nodiscard]] bool watched() const { return watched_; }
  /// Those who begin to watch know nothing, so every state must then be set again.
  void set_watched(bool watched);

  /// What observations are stamped with.
  [[nodiscard]] Time time() const { return time_; }
  void set_time(Time time) { time_ = time; }

  template <class Payload>
  void Tell(const std::string& subject, const Payload& moment) {
    Publish({subject, TopicOf<Payload>(), ""}, Observation::MOMENT, moment.SerializeAsString());
  }

  /// A state that has not changed is not published again.
  template <class Payload>
  void Set(const std::string& subject, const std::string& key, const Payload& state) {
    Publish({subject, TopicOf<Payload>(), key}, Observation::STATE, state.SerializeAsString());
  }

  /// Does nothing to a state that is not set.
  template <class Payload>
  void Unset(const std::string& subject, const std::string& key, const Payload& last_word = {}) {
    Publish({subject, TopicOf<Payload>(), key}, Observation::END, last_word.SerializeAsString());
  }

  /// Makes `states`, by key, the subject's only ones of their topic.
  template <class Payload>
  void SetAll(const std::string& subject, const std::map<std::string, Payload>& states) {
    for (const std::string& key : KeysOf(subject, TopicOf<Payload>())) {
      if (!states.contains(key)) Unset<Payload>(subject, key);
    }
    for (const auto& [key, state] : states) Set(subject, key, state);
  }

  /// Tells the user what came of something that they did.
  void Answer(const std::string& subject, const std::string& request, const std::string& text);
  void Refuse(const std::string& subject, const std::string& request, const std::string& reason);

  /// Ends every state of `subject`.
  void Retire(const std::string& subject);

  [[nodiscard]] std::vector<Observation> Take() { return std::exchange(pending_, {}); }

 private:
  using Address = std::tuple<std::string, std::string, std::string>;  // Subject, topic and key.

  void Publish(Address address, Observation::Span span, std::string payload);
  [[nodiscard]] std::vector<std::string> KeysOf(const std::string& subject,
                                                const std::string& topic) const;

  bool watched_ = false;
  Time time_{};
  std::map<Address, std::string> states_;
  std::vector<Observation> pending_;
};

}  // namespace tandem
