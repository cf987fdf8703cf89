#pragma once

#include <string>
#include <vector>

#include "agents/artifacts/artifact.h"

namespace tandem::artifacts {

/// Buttons and fields, which plans add and the viewer draws. The user's clicks and entries come as
/// the operations `press` and `enter`, so a test can stand in for the user.
class Panel final : public Artifact {
 public:
  struct Control {
    std::string name;
    std::string label;
    Term value;  ///< No term for a button.
  };

  Panel();

  /// In the order that they were added.
  [[nodiscard]] const std::vector<Control>& controls() const { return controls_; }

 private:
  Outcome AddButton(const std::string& name, const std::string& label);
  Outcome AddField(const std::string& name, const std::string& label, const Term& value);
  Outcome Add(const Control& control);
  void Remove(const std::string& name);
  void SetField(const std::string& name, const Term& value);
  void Press(const std::string& name);
  Outcome Enter(const std::string& name, const std::string& text);
  Control& Require(const std::string& name, bool is_field);

  std::vector<Control> controls_;
};

}  // namespace tandem::artifacts
