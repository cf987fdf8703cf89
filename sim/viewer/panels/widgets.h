#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "sim/viewer/panels/theme.h"

// What the panels are made of. Users' text may be given to any of these: none takes it for a
// format, or for one of Dear ImGui's ids.
namespace tandem::viewer {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(float factor, ImVec2 v) { return {factor * v.x, factor * v.y}; }

/// The height of a line of text.
[[nodiscard]] inline float Em() { return ImGui::GetFontSize(); }
/// That of a row in a list.
[[nodiscard]] inline float RowHeight() { return std::round(1.35F * Em()); }
[[nodiscard]] ImVec2 SizeOf(std::string_view text);

/// Each of these wraps at the edge of the panel.
void Text(std::string_view text, Colour colour = palette::kText);
void Code(std::string_view text, Colour colour = palette::kText);
void Heading(std::string_view text);
/// A name, and beside it a value.
void Field(std::string_view name, std::string_view value);

/// Each of these returns whether it was clicked, and is a landmark by its label.
bool Button(std::string_view label, bool chosen = false, float least_width = 0);
bool UrgentButton(std::string_view label, float width);
bool Tab(std::string_view label, bool chosen);
bool Link(std::string_view label);
/// A blank line of a list, to draw on.
bool Row(std::uint64_t id, bool chosen, float height);

/// Keeps a button or a link with that label on this line, if it fits.
void FlowOn(std::string_view label);
/// For the item before it.
void Tip(std::string_view text);
void FilterBox(std::string& filter);
/// In a list that is scrolled to its end, keeps the newest line in view.
void StickToEnd();

/// These draw where they are told, and take no room. Text is one line, and ends in an ellipsis
/// where it would be wider than `width`.
void DrawText(ImVec2 corner, std::string_view text, Colour colour, float width = FLT_MAX);
void DrawCentred(ImVec2 centre, std::string_view text, Colour colour, float width = FLT_MAX);
void DrawArrowHead(ImVec2 tip, ImVec2 from, Colour colour);
/// Text on a dark plate, with an edge in `colour`.
void DrawTag(ImVec2 corner, std::string_view text, Colour colour);
[[nodiscard]] ImVec2 SizeOfTag(std::string_view text);

/// Adds to the frame's `Landmarks`. The first is for the item before it.
void Mark(std::string_view name, std::string_view text = "");
void Mark(std::string_view name, ImVec2 place, std::string_view text = "");

}  // namespace tandem::viewer
