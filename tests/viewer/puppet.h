#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/eventually.h"
#include "tests/support/virtual_display.h"

namespace tandem::testing {

/// The real window of `tandem view`, worked with xdotool's mouse and keyboard.
class Puppet {
 public:
  struct Landmark {
    int x;
    int y;
    std::string text;
  };

  Puppet(const VirtualDisplay& display, const std::vector<std::string>& arguments)
      : display_(display), viewer_(display.On(WithFlags(arguments))) {
    Find("mouse");
  }

  [[nodiscard]] pid_t pid() const { return viewer_.pid(); }

  /// Waits until the window shows something of that name, with `text` in its words.
  Landmark Find(const std::string& name, const std::string& text = "") const {
    std::optional<Landmark> found;
    Eventually("'" + name + "' with '" + text + "'",
               [&] { return (found = Look(name, text)).has_value(); });
    return *found;
  }
  [[nodiscard]] double Now() const { return std::stod(Find("time").text); }

  // Each of these returns once the window has seen it.
  void MoveTo(const Landmark& place) const {
    Do({"mousemove", std::to_string(place.x), std::to_string(place.y)});
    Find("mouse", std::to_string(place.x) + ' ' + std::to_string(place.y) + ' ');
  }
  void Hold(const char* button = "1") const {
    Do({"mousedown", button});
    Find("mouse", "down");
  }
  void LetGo(const char* button = "1") const {
    Do({"mouseup", button});
    Find("mouse", "up");
  }
  void Click(const Landmark& place, const char* button = "1") const {
    MoveTo(place);
    Hold(button);
    LetGo(button);
  }
  void Click(const std::string& name) const { Click(Find(name)); }
  void Drag(const Landmark& from, const Landmark& to) const {
    MoveTo(from);
    Hold();
    MoveTo(to);
    LetGo();
  }

  void Press(const std::string& key) const { Do({"key", key}); }
  void Enter(const std::string& field, const std::string& line) const {
    Click(field);
    Do({"type", "--", line});
    Press("Return");
  }

 private:
  [[nodiscard]] std::vector<std::string> WithFlags(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {kTandem, "view"});
    arguments.insert(arguments.end(), {"--size", "1280x720", "--landmarks", folder_ / "landmarks"});
    return arguments;
  }

  void Do(std::vector<std::string> words) const {
    words.insert(words.begin(), "xdotool");
    const Command::Result result = Command(display_.On(words)).Finish();
    if (result.status != 0) throw std::runtime_error(result.err);
  }

  [[nodiscard]] std::optional<Landmark> Look(const std::string& name,
                                             const std::string& text) const {
    std::ifstream file(folder_ / "landmarks");
    Landmark landmark{};
    for (std::string each; std::getline(file, each, '\t') >> landmark.x >> landmark.y;) {
      std::getline(file.ignore(), landmark.text);
      if (each == name && landmark.text.find(text) != std::string::npos) return landmark;
    }
    return std::nullopt;
  }

  const VirtualDisplay& display_;
  ScratchFolder folder_;
  Command viewer_;
};

}  // namespace tandem::testing
