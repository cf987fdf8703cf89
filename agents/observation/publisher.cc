#include "agents/observation/publisher.h"

namespace tandem {
namespace {

observed::Answer MakeAnswer(const std::string& request, const std::string& text, bool refused) {
  observed::Answer answer;
  answer.set_request(request);
  answer.set_text(text);
  answer.set_refused(refused);
  return answer;
}

}  // namespace

void Publisher::set_watched(bool watched) {
  watched_ = watched;
  if (watched) return;
  states_.clear();
  pending_.clear();
}

void Publisher::Publish(Address address, Observation::Span span, std::string payload) {
  if (!watched_) return;
  if (span == Observation::END && states_.erase(address) == 0) return;
  if (span == Observation::STATE) {
    const auto [state, is_new] = states_.try_emplace(address);
    if (!is_new && state->second == payload) return;
    state->second = payload;
  }
  auto& [subject, topic, key] = address;
  Observation& observation = pending_.emplace_back();
  observation.set_time(time_.count());
  observation.set_topic(std::move(topic));
  observation.set_subject(std::move(subject));
  observation.set_key(std::move(key));
  observation.set_span(span);
  observation.set_payload(std::move(payload));
}

void Publisher::Answer(const std::string& subject, const std::string& request,
                       const std::string& text) {
  Tell(subject, MakeAnswer(request, text, /*refused=*/false));
}

void Publisher::Refuse(const std::string& subject, const std::string& request,
                       const std::string& reason) {
  Tell(subject, MakeAnswer(request, reason, /*refused=*/true));
}

void Publisher::Retire(const std::string& subject) {
  while (true) {
    const auto state = states_.lower_bound({subject, "", ""});
    if (state == states_.end() || std::get<0>(state->first) != subject) return;
    Publish(state->first, Observation::END, "");
  }
}

std::vector<std::string> Publisher::KeysOf(const std::string& subject,
                                           const std::string& topic) const {
  std::vector<std::string> keys;
  for (auto state = states_.lower_bound({subject, topic, ""}); state != states_.end(); ++state) {
    const auto& [its_subject, its_topic, key] = state->first;
    if (its_subject != subject || its_topic != topic) break;
    keys.push_back(key);
  }
  return keys;
}

}  // namespace tandem
