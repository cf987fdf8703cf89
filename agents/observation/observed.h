#pragma once

#include <cstdint>
#include <string>

#include "agents/observation/observation.pb.h"
#include "agents/runtime/time.h"

namespace tandem {

using observed::Observation;

/// What observations with this kind of payload are filed under: the name of its type.
template <class Payload>
const std::string& TopicOf() {
  static const std::string topic = [] {
    const std::string name = Payload().GetTypeName();
    return name.substr(name.rfind('.') + 1);
  }();
  return topic;
}

/// An observation, with its payload read.
template <class Payload>
struct Observed {
  explicit Observed(const Observation& observation)
      : number(observation.number()),
        time(observation.time()),
        subject(observation.subject()),
        key(observation.key()),
        ended(observation.span() == Observation::END) {
    if (!payload.ParseFromString(observation.payload())) payload.Clear();
  }

  const Payload* operator->() const { return &payload; }

  std::uint64_t number;
  Time time;
  std::string subject;
  std::string key;
  bool ended;
  Payload payload;
};

}  // namespace tandem
