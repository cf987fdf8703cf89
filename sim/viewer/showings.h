#pragma once

#include <string>
#include <utility>

#include "sim/viewer/gl/window.h"
#include "sim/viewer/panels/desk.h"

// The three ways in which `tandem view` shows a session.
namespace tandem::viewer {

/// Width and height.
using Size = std::pair<int, int>;

/// Blocks until the user closes the window.
/// @param landmarks A file to keep the last frame's `Landmarks` in, or empty.
void ShowInWindow(Desk& desk, Window& window, const std::string& landmarks);

void ShowAsPicture(Desk& desk, Size size, const std::string& path);

/// From the session's present instant, at its speed.
void ShowAsFilm(Desk& desk, Size size, Time until, const std::string& path);

}  // namespace tandem::viewer
