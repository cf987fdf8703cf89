#pragma once

#include <string>
#include <vector>

#include "agents/environment/sketch.h"
#include "scenarios/soccer/pitch/pitch.h"

namespace soccer {

/// With its lines, and nobody on it.
[[nodiscard]] tandem::Sketch EmptyPitch();
/// @param agents Of each of its players in turn.
void DrawPlay(Pitch& pitch, const std::vector<std::string>& agents, tandem::Sketch& sketch);

}  // namespace soccer
