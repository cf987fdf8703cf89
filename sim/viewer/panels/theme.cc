#include "sim/viewer/panels/theme.h"

#include <cmath>
#include <filesystem>
#include <stdexcept>

namespace tandem::viewer {
namespace {

// Latin, Greek and Cyrillic; punctuation; arrows. Each pair is a first and a last.
constexpr auto kGlyphs = std::to_array<ImWchar>(
    {0x20, 0x24F, 0x370, 0x4FF, 0x2010, 0x203A, 0x2190, 0x2193, 0x2212, 0x2212, 0});

void AddFont(const char* path, float size) {
  if (!std::filesystem::exists(path)) {
    throw std::runtime_error(std::string("the font ") + path +
                             " is missing\nhint: install fonts-inter and fonts-jetbrains-mono");
  }
  ImFontConfig config;
  config.OversampleH = size < 24 ? 3 : 1;
  ImGui::GetIO().Fonts->AddFontFromFileTTF(path, std::round(size), &config, kGlyphs.data());
}

void SetColours(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> roles, Colour colour, int opacity = 255) {
    for (const ImGuiCol role : roles) style.Colors[role] = ImColor(Ink(colour, opacity));
  };
  set({ImGuiCol_Text}, palette::kText);
  set({ImGuiCol_TextDisabled}, palette::kFaint);
  set({ImGuiCol_PopupBg, ImGuiCol_FrameBg}, palette::kBackground);
  set({ImGuiCol_WindowBg, ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, palette::kPanel, 0);
  set({ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered,
       ImGuiCol_FrameBgActive},
      palette::kControl);
  set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}, palette::kHovered);
  set({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg},
      palette::kChosen);
  set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, palette::kAccent);
}

}  // namespace

float FontSizeFor(float width, float height) {
  return std::max(15.0F, std::floor(std::min(width / 96, height / 54)));
}

void ApplyTheme(float font_size) {
  ImGui::GetIO().Fonts->Clear();
  AddFont(TANDEM_FONT, font_size);
  AddFont(TANDEM_BOLD_FONT, font_size);
  AddFont(TANDEM_CODE_FONT, font_size);
  AddFont(TANDEM_FONT, 0.87F * font_size);

  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
  style.WindowPadding = {10, 8};
  style.FramePadding = {9, 4};
  style.ItemSpacing = {6, 5};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.FrameBorderSize = 1;
  style.ScaleAllSizes(font_size / 15);
  SetColours(style);
}

}  // namespace tandem::viewer
