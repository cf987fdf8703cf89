#pragma once

#include "sim/viewer/model/session.h"

namespace tandem::viewer {

/// For each person in a live run: a line for each belief `asked("Question")`, and for each
/// `offer("Label", Goal)` a button that gives the person that goal.
void DrawPersonPanel(Session& session);

}  // namespace tandem::viewer
