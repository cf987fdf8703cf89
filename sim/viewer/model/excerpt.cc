#include "sim/viewer/model/excerpt.h"

#include <cctype>
#include <ranges>

#include <fmt/format.h>

#include "agents/observation/wording.h"

namespace tandem::viewer {

bool Matches(std::string_view filter, std::string_view text) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::all_of(std::views::split(filter, ' '), [&](const auto& word) {
    return word.empty() || !std::ranges::search(text, word, {}, lower, lower).empty();
  });
}

bool ConcernsPlans(const observed::Event& event) {
  return !event.attempts().empty() || event.trigger().find_first_of("!?") == 1;
}

std::string SearchText(const Observed<observed::Message>& message) {
  return fmt::format("{} {} {} {}", message->sender(), message->receiver(), message->performative(),
                     message->content());
}

std::string SearchText(const Observed<observed::Presence>& presence) {
  return presence.subject + ' ' + Describe(presence.payload);
}

std::string SearchText(const Observed<observed::Event>& event) { return event->trigger(); }

std::string SearchText(const Observed<observed::Failure>& failure) {
  return Describe(failure.payload);
}

std::string SearchText(const Observed<observed::Line>& line) {
  return line.subject + ' ' + line->text();
}

std::string SearchText(const Observed<observed::Answer>& answer) {
  return fmt::format("{} {} {}", answer.subject, answer->request(), answer->text());
}

}  // namespace tandem::viewer
