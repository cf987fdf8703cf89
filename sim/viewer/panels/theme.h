#pragma once

#include <cstdint>

#include <imgui.h>

#include "sim/viewer/model/palette.h"

namespace tandem::viewer {

enum class Font : std::uint8_t { kRegular, kBold, kCode, kSmall };

/// While it lives, text is in that font.
class UsingFont {
 public:
  explicit UsingFont(Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
  }
  ~UsingFont() { ImGui::PopFont(); }
  UsingFont(const UsingFont&) = delete;
  UsingFont& operator=(const UsingFont&) = delete;
};

/// The height of a line of text in a window of that size, in pixels. All else is sized from it.
[[nodiscard]] float FontSizeFor(float width, float height);

/// Loads the fonts, and sets colours and spacing. Call it between frames.
/// @throws std::runtime_error if a font is missing.
void ApplyTheme(float font_size);

/// As Dear ImGui takes it.
[[nodiscard]] constexpr ImU32 Ink(Colour colour, int opacity = 255) {
  const auto [red, green, blue] = ChannelsOf(colour);
  return IM_COL32(red, green, blue, opacity);
}

}  // namespace tandem::viewer
