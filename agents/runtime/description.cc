#include "agents/runtime/description.h"

#include <algorithm>

#include "agents/runtime/fipa_frames.h"

namespace tandem {
namespace {

using Service = Description::Service;
using Words = std::vector<std::string>;

bool WordMatches(const std::string& word, const std::string& wanted) {
  return wanted.empty() || Lowered(word) == Lowered(wanted);
}

template <class Item, class Match>
bool HasAll(const std::vector<Item>& items, const std::vector<Item>& wanted, Match match) {
  return std::ranges::all_of(wanted, [&](const Item& each) {
    return std::ranges::any_of(items, [&](const Item& item) { return match(item, each); });
  });
}

template <class Speaker>
bool SpeaksAll(const Speaker& speaker, const Speaker& wanted) {
  return HasAll(speaker.protocols, wanted.protocols, WordMatches) &&
         HasAll(speaker.ontologies, wanted.ontologies, WordMatches) &&
         HasAll(speaker.languages, wanted.languages, WordMatches);
}

bool ServiceMatches(const Service& service, const Service& wanted) {
  const auto has_property = [&](const auto& property) {
    const auto own = service.properties.find(property.first);
    return own != service.properties.end() &&
           WordMatches(ToText(own->second), ToText(property.second));
  };
  return WordMatches(service.name, wanted.name) && WordMatches(service.type, wanted.type) &&
         WordMatches(service.ownership, wanted.ownership) && SpeaksAll(service, wanted) &&
         std::ranges::all_of(wanted.properties, has_property);
}

Term TextSlot(const std::string& text) { return text.empty() ? Term() : Term::String(text); }

template <class Items, class Convert>
Term SetSlot(const Items& items, Convert convert) {
  std::vector<Term> members;
  for (const auto& item : items) members.push_back(convert(item));
  return members.empty() ? Term() : Literal("set", members);
}

Term FrameOf(const Service& service) {
  const auto property = [](const auto& entry) {
    return WithSlots("property", {{"name", Term::String(entry.first)}, {"value", entry.second}});
  };
  return WithSlots("service-description",
                   {{"name", TextSlot(service.name)},
                    {"type", TextSlot(service.type)},
                    {"ownership", TextSlot(service.ownership)},
                    {"protocols", SetSlot(service.protocols, Term::String)},
                    {"ontologies", SetSlot(service.ontologies, Term::String)},
                    {"languages", SetSlot(service.languages, Term::String)},
                    {"properties", SetSlot(service.properties, property)}});
}

std::string TextIn(const Term& frame, std::string_view slot) {
  const Term value = SlotOf(frame, slot);
  return value ? ToText(value) : "";
}

Words WordsIn(const Term& frame, std::string_view slot) {
  Words words;
  for (const Term& member : MembersOf(SlotOf(frame, slot))) words.push_back(ToText(member));
  return words;
}

Service ServiceIn(const Term& frame) {
  Service service{TextIn(frame, "name"),        TextIn(frame, "type"),
                  TextIn(frame, "ownership"),   WordsIn(frame, "protocols"),
                  WordsIn(frame, "ontologies"), WordsIn(frame, "languages")};
  for (const Term& property : MembersOf(SlotOf(frame, "properties"))) {
    const Term value = SlotOf(property, "value");
    service.properties[TextIn(property, "name")] =
        value && value.is_ground() ? value : Term::String("");
  }
  return service;
}

}  // namespace

bool Description::Matches(const Description& pattern) const {
  return WordMatches(agent, pattern.agent) && SpeaksAll(*this, pattern) &&
         HasAll(services, pattern.services, ServiceMatches);
}

Term ToTerm(const Description& description) {
  return WithSlots("df-agent-description",
                   {{"name", description.agent.empty() ? Term() : IdentifierOf(description.agent)},
                    {"services", SetSlot(description.services, FrameOf)},
                    {"protocols", SetSlot(description.protocols, Term::String)},
                    {"ontologies", SetSlot(description.ontologies, Term::String)},
                    {"languages", SetSlot(description.languages, Term::String)}});
}

Description DescriptionIn(const Term& frame) {
  Description description{.agent = AgentIn(SlotOf(frame, "name")),
                          .protocols = WordsIn(frame, "protocols"),
                          .ontologies = WordsIn(frame, "ontologies"),
                          .languages = WordsIn(frame, "languages")};
  for (const Term& service : MembersOf(SlotOf(frame, "services"))) {
    description.services.push_back(ServiceIn(service));
  }
  return description;
}

}  // namespace tandem
