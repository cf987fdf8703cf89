#pragma once

#include "sim/viewer/panels/desk.h"

namespace tandem::viewer {

/// The chosen agent at a glance: its state machines, intentions, contacts and behaviours.
void DrawMindPanel(Desk& desk);

/// One plan of a stack, with its step and bindings, and a link to its line.
void DrawFrame(const observed::Frame& frame, Desk& desk);
/// What an intention waits for, and what is missing for that.
void DrawWait(const observed::Wait& wait);
/// Draws nothing for a site that is nowhere. It stays on the line of the item before, if it fits.
void LinkTo(const observed::Site& site, Desk& desk);

}  // namespace tandem::viewer
