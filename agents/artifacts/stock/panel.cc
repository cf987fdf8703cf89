#include "agents/artifacts/stock/panel.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "agents/artifacts/stock/stock.h"

namespace tandem::artifacts {
namespace {

constexpr std::size_t kMostControls = 100;

Term PropertyOf(const Panel::Control& control) {
  return control.value ? Literal("field", control.name, Term::String(control.label), control.value)
                       : Literal("button", control.name, Term::String(control.label));
}

}  // namespace

Panel::Panel() {
  AddOperation("addButton", &Panel::AddButton);
  AddOperation("addField", &Panel::AddField);
  AddOperation("removeControl", &Panel::Remove);
  AddOperation("setField", &Panel::SetField);
  AddOperation("press", &Panel::Press);
  AddOperation("enter", &Panel::Enter);
}

Outcome Panel::AddButton(const std::string& name, const std::string& label) {
  return Add({name, label});
}

Outcome Panel::AddField(const std::string& name, const std::string& label, const Term& value) {
  return Add({name, label, value});
}

Outcome Panel::Add(const Control& control) {
  if (std::ranges::count(controls_, control.name, &Control::name) > 0) {
    return Failed("the panel already has a control called " + control.name);
  }
  if (controls_.size() == kMostControls) return Failed("a panel has at most 100 controls");
  AddProperty(PropertyOf(control));
  controls_.push_back(control);
  return true;
}

void Panel::Remove(const std::string& name) {
  const auto control = std::ranges::find(controls_, name, &Control::name);
  if (control == controls_.end()) return;
  RemoveProperty(PropertyOf(*control));
  controls_.erase(control);
}

void Panel::SetField(const std::string& name, const Term& value) {
  Control& field = Require(name, /*is_field=*/true);
  RemoveProperty(PropertyOf(field));
  AddProperty(PropertyOf({name, field.label, value}));
  field.value = value;
}

void Panel::Press(const std::string& name) {
  Signal(Literal("pressed", Require(name, /*is_field=*/false).name));
}

// A field that holds a number takes only a number. In any other, text stays text.
Outcome Panel::Enter(const std::string& name, const std::string& text) {
  Term value = Term::String(text);
  if (const Control& field = Require(name, /*is_field=*/true); field.value.is_number()) {
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
      return Failed(field.label + " takes a number, such as 2.5");
    }
    value = Term::Number(number);
  }
  SetField(name, value);
  Signal(Literal("entered", name, value));
  return true;
}

Panel::Control& Panel::Require(const std::string& name, bool is_field) {
  const auto control = std::ranges::find(controls_, name, &Control::name);
  if (control == controls_.end() || static_cast<bool>(control->value) != is_field) {
    throw LogicError(std::string("the panel has no ") + (is_field ? "field " : "button ") + name);
  }
  return *control;
}

std::unique_ptr<Artifact> MakePanel() { return std::make_unique<Panel>(); }

}  // namespace tandem::artifacts
