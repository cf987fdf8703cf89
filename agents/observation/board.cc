#include "agents/observation/board.h"

#include <algorithm>

namespace tandem {

void Board::Apply(const Observation& observation) {
  if (observation.span() == Observation::MOMENT) return;
  Address address{observation.topic(), observation.subject(), observation.key()};
  if (observation.span() == Observation::STATE) {
    states_.insert_or_assign(std::move(address), observation);
  } else {
    states_.erase(address);
  }
}

bool Board::Has(const Observation& observation) const {
  return states_.contains({observation.topic(), observation.subject(), observation.key()});
}

std::vector<const Observation*> Board::States() const {
  std::vector<const Observation*> states;
  for (const auto& [address, state] : states_) states.push_back(&state);
  std::ranges::sort(states, {}, &Observation::number);
  return states;
}

std::vector<std::string> Board::Agents() const {
  std::vector<std::string> names;
  for (const Observation* mind : Select(TopicOf<observed::Mind>(), nullptr)) {
    names.push_back(mind->subject());
  }
  return names;
}

std::vector<const Observation*> Board::Select(const std::string& topic,
                                              const std::string* subject) const {
  std::vector<const Observation*> selected;
  auto state = states_.lower_bound({topic, subject != nullptr ? *subject : "", ""});
  for (; state != states_.end() && state->second.topic() == topic; ++state) {
    if (subject != nullptr && state->second.subject() != *subject) break;
    selected.push_back(&state->second);
  }
  return selected;
}

}  // namespace tandem
