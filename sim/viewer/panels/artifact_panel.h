#pragma once

#include <map>
#include <string>

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The artifacts of each workspace, with their properties and their observers.
class ArtifactPanel {
 public:
  void Draw(const Desk& desk);
  /// The buttons and fields that plans have put on panels.
  void DrawControls(Session& session);

 private:
  void DrawField(const std::string& artifact, const observed::Artifact::Control& field,
                 Session& session);

  std::string filter_;
  std::map<std::string, std::string> drafts_;  // Of the field that is being typed in.
};

}  // namespace tandem::viewer
