#pragma once

#include <string>
#include <vector>

#include "agents/logic/term.h"
#include "scenarios/soccer/datagram.h"

namespace soccer {

/// Who is looking.
struct Viewpoint {
  std::string team;
  bool is_left = true;
  bool names_landmarks = false;  ///< Whether each flag and line is a percept.
};

/// The percepts of one `see`. `position` is fitted to the flags, and is as the left team has the
/// pitch, so that each side attacks toward greater x.
[[nodiscard]] std::vector<tandem::Term> PerceptsOf(const Expression& see,
                                                   const Viewpoint& viewpoint);

}  // namespace soccer
