#include "sim/viewer/panels/widgets.h"

#include "sim/viewer/panels/landmarks.h"

namespace tandem::viewer {
namespace {

std::string Fitted(std::string_view text, float width) {
  constexpr std::string_view kEllipsis = "…";
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() == text.size() && SizeOf(line).x <= width) return std::string(line);
  const char* rest = nullptr;
  ImGui::GetFont()->CalcTextSizeA(Em(), width - SizeOf(kEllipsis).x, 0, line.data(),
                                  line.data() + line.size(), &rest);
  return std::string(line.data(), rest).append(kEllipsis);
}

bool Clickable(std::string_view label, ImVec2 size) {
  ImGui::PushID(label.data(), label.data() + label.size());
  const bool clicked = ImGui::InvisibleButton("", {std::max(size.x, 1.0F), size.y});
  ImGui::PopID();
  Mark(label);
  return clicked;
}

ImVec2 CentreOfItem() { return 0.5F * (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()); }

// Where things are disabled, Dear ImGui's style has them fade.
ImU32 Faded(Colour colour) { return ImGui::GetColorU32(Ink(colour)); }

}  // namespace

ImVec2 SizeOf(std::string_view text) {
  return ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

void Text(std::string_view text, Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, Ink(colour));
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void Code(std::string_view text, Colour colour) {
  const UsingFont font(Font::kCode);
  Text(text, colour);
}

void Heading(std::string_view text) {
  if (ImGui::GetCursorPosY() > ImGui::GetFrameHeight()) ImGui::Dummy({0, 0.2F * Em()});
  const UsingFont font(Font::kBold);
  Text(text);
}

void Field(std::string_view name, std::string_view value) {
  const float column = ImGui::GetCursorPosX() + std::max(8.5F * Em(), SizeOf(name).x + Em() / 2);
  Text(name, palette::kFaint);
  ImGui::SameLine();
  ImGui::SetCursorPosX(column);
  Code(value);
}

bool Button(std::string_view label, bool chosen, float least_width) {
  const ImGuiStyle& style = ImGui::GetStyle();
  const bool clicked = Clickable(
      label,
      {std::max(least_width, SizeOf(label).x + 2 * style.FramePadding.x), ImGui::GetFrameHeight()});
  const Colour idle = ImGui::IsItemHovered() ? palette::kHovered : palette::kControl;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                       Faded(chosen ? palette::kChosen : idle), style.FrameRounding);
  if (chosen)
    canvas.AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), Faded(palette::kAccent),
                   style.FrameRounding);
  DrawCentred(CentreOfItem(), label, palette::kText);
  return clicked;
}

bool UrgentButton(std::string_view label, float width) {
  const bool clicked = Clickable(label, {width, ImGui::GetFrameHeight()});
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            Faded(palette::kUrgent),
                                            ImGui::GetStyle().FrameRounding);
  DrawCentred(CentreOfItem(), label, palette::kText);
  return clicked;
}

bool Tab(std::string_view label, bool chosen) {
  const bool clicked = Clickable(
      label, {SizeOf(label).x + 2 * ImGui::GetStyle().FramePadding.x, ImGui::GetFrameHeight()});
  DrawCentred(CentreOfItem(), label,
              chosen || ImGui::IsItemHovered() ? palette::kText : palette::kFaint);
  const ImVec2 end = ImGui::GetItemRectMax();
  if (chosen)
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x, end.y - Em() / 8}, end,
                                              Ink(palette::kAccent));
  return clicked;
}

bool Link(std::string_view label) {
  const bool clicked = Clickable(label, SizeOf(label));
  DrawText(ImGui::GetItemRectMin(), label, palette::kAccent);
  const ImVec2 end = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, end.y - 1}, {end.x, end.y - 1},
                                      Ink(palette::kAccent, ImGui::IsItemHovered() ? 255 : 70));
  return clicked;
}

bool Row(std::uint64_t id, bool chosen, float height) {
  ImGui::PushID(static_cast<int>(id));
  const bool clicked =
      ImGui::InvisibleButton("", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), height});
  ImGui::PopID();
  if (chosen || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              Ink(chosen ? palette::kChosen : palette::kControl));
  }
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  return clicked;
}

void FlowOn(std::string_view label) {
  ImGui::SameLine();
  if (SizeOf(label).x + 2 * ImGui::GetStyle().FramePadding.x > ImGui::GetContentRegionAvail().x)
    ImGui::NewLine();
}

void Tip(std::string_view text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(30 * Em());
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void FilterBox(std::string& filter) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##filter", "Filter by words", &filter);
}

void StickToEnd() {
  if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollY(ImGui::GetCursorPosY());
}

void DrawText(ImVec2 corner, std::string_view text, Colour colour, float width) {
  const std::string line = Fitted(text, width);
  ImGui::GetWindowDrawList()->AddText(corner, Faded(colour), line.data(),
                                      line.data() + line.size());
}

void DrawCentred(ImVec2 centre, std::string_view text, Colour colour, float width) {
  const std::string line = Fitted(text, width);
  DrawText(centre - 0.5F * SizeOf(line), line, colour);
}

void DrawArrowHead(ImVec2 tip, ImVec2 from, Colour colour) {
  const ImVec2 way = tip - from;
  const ImVec2 along = 0.5F * Em() / std::max(std::hypot(way.x, way.y), 1e-3F) * way;
  const ImVec2 across = 0.45F * ImVec2(-along.y, along.x);
  ImGui::GetWindowDrawList()->AddTriangleFilled(tip, tip - along + across, tip - along - across,
                                                Ink(colour));
}

ImVec2 SizeOfTag(std::string_view text) { return SizeOf(text) + ImVec2(0.7F * Em(), 0.25F * Em()); }

void DrawTag(ImVec2 corner, std::string_view text, Colour colour) {
  const ImVec2 size = SizeOfTag(text);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, corner + size, Ink(palette::kBackground, 215), Em() / 5);
  if (colour != palette::kFaint)
    canvas.AddRect(corner, corner + size, Ink(colour), Em() / 5, 0, Em() / 10);
  DrawCentred(corner + 0.5F * size, text, palette::kText);
}

void Mark(std::string_view name, std::string_view text) { Mark(name, CentreOfItem(), text); }

void Mark(std::string_view name, ImVec2 place, std::string_view text) {
  static_cast<Landmarks*>(ImGui::GetIO().UserData)->Add(name, place.x, place.y, text);
}

}  // namespace tandem::viewer
