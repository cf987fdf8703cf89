#pragma once

#include <vector>

#include "agents/logic/term.h"
#include "agents/robot/cell/cell.h"

namespace tandem::robot {

/// What plans and goals alike are told of a place: `bin(Place, Shape)`, `slot(Tray, Place)` and
/// `order(Place, Shape, Colour, Angle)`, with `any` for whatever an order leaves open.
[[nodiscard]] inline std::vector<Term> FactsAbout(const Place& place) {
  std::vector<Term> facts;
  if (place.bin) facts.push_back(Literal("bin", place.name, place.bin->shape));
  if (!place.tray.empty()) facts.push_back(Literal("slot", place.tray, place.name));
  if (const std::optional<Order>& order = place.order) {
    const auto or_any = [](const std::string& name) { return name.empty() ? "any" : name; };
    facts.push_back(Literal("order", place.name, or_any(order->shape), or_any(order->colour),
                            order->angle ? Term::Number(*order->angle) : Term::Atom("any")));
  }
  return facts;
}

}  // namespace tandem::robot
