#include "sim/viewer/panels/plan_panel.h"

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "sim/viewer/panels/mind_panel.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

// For each `Token::Kind`.
constexpr std::array<Colour, 6> kTokenColours = {palette::kText, palette::kFaint,  palette::kGood,
                                                 0xF2B880,       palette::kAccent, 0xD2A8FF};

float LineHeight() { return std::round(1.2F * Em()); }
float GutterWidth() { return 3.6F * Em(); }
std::string NameOf(const std::string& path) { return path.substr(path.rfind('/') + 1); }

void DrawActivity(Activity activity) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 tip = ImGui::GetItemRectMin() + ImVec2(GutterWidth() - Em() / 4, LineHeight() / 2);
  const ImVec2 above = tip - ImVec2(Em() / 2, Em() / 3);
  const ImVec2 below = tip - ImVec2(Em() / 2, -Em() / 3);
  activity == Activity::kCurrent
      ? canvas.AddTriangleFilled(tip, below, above, Ink(palette::kWarning))
      : canvas.AddTriangle(tip, below, above, Ink(palette::kWarning));
}

void DrawRow(const ListingRow& row, bool has_breakpoint) {
  ImVec2 place = ImGui::GetItemRectMin() + ImVec2(0, Em() / 10);
  if (!row.continues) {
    const std::string number = std::to_string(row.line);
    DrawText(place + ImVec2(2.6F * Em() - SizeOf(number).x, 0), number, palette::kFaint);
    if (has_breakpoint)
      ImGui::GetWindowDrawList()->AddCircleFilled(place + ImVec2(Em() / 2, Em() / 2), Em() / 3,
                                                  Ink(palette::kBad));
    Mark("line " + number, place + ImVec2(Em(), Em() / 2), has_breakpoint ? "breakpoint" : "");
  }
  place.x += GutterWidth();
  for (const auto& [kind, text] : row.tokens) {
    DrawText(place, text, kTokenColours[static_cast<int>(kind)]);
    place.x +=
        ImGui::GetFont()->CalcTextSizeA(Em(), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
  }
}

void Toggle(const std::string& file, int line, const std::map<int, std::string>& breakpoints,
            Session& session) {
  const bool is_set = breakpoints.contains(line);
  session.SetBreakpoint(is_set ? breakpoints.at(line) : fmt::format("{}:{}", file, line), !is_set);
}

}  // namespace

void PlanPanel::Draw(Desk& desk) {
  const Board& board = desk.session.board();
  const observed::Site site =
      desk.pinned_site ? *desk.pinned_site : CurrentSiteOf(desk.agent, desk.intention, board);
  file_ = site.file();
  DrawControls(desk);

  ImGui::BeginChild("listing", {0, -7.5F * Em()}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  DrawListing(desk, static_cast<int>(site.line()));
  ImGui::EndChild();

  ImGui::Separator();
  ImGui::BeginChild("bindings");
  if (const auto intention = IntentionOf(desk.agent, desk.intention, board)) {
    DrawFrame(intention->frames(0), desk);
    DrawWait(intention->wait());
  } else {
    Text("No plan is running.", palette::kFaint);
  }
  ImGui::EndChild();
}

void PlanPanel::DrawControls(Desk& desk) const {
  bool follows = !desk.pinned_site;
  observed::Site top;
  top.set_file(file_);
  if (ImGui::Checkbox("Follow", &follows))
    desk.pinned_site = follows ? std::nullopt : std::optional(top);
  Tip("Keep the line that is running in view");
  if (desk.session.is_live()) {
    ImGui::SameLine(0, Em());
    if (Button("Reload")) {
      observed::Command command;
      command.mutable_edit()->set_agent(desk.agent);
      command.mutable_edit()->mutable_reload();
      desk.session.Send(command);
    }
    Tip("Read this agent's files again. If they have a mistake, the old plans stay.");
  }
  ImGui::SameLine(0, Em());
  ImGui::SetNextItemWidth(-FLT_MIN);
  Mark("file", ImGui::GetCursorScreenPos(), file_);
  if (!ImGui::BeginCombo("##file", NameOf(file_).c_str())) return;
  for (const auto& file : desk.session.board().All<observed::File>()) {
    if (!file.subject.empty() && file.subject != desk.agent) continue;
    if (Row(file.number, file.key == file_, LineHeight())) {
      top.set_file(file.key);
      desk.pinned_site = top;
      ImGui::CloseCurrentPopup();
    }
    DrawText(ImGui::GetItemRectMin(), NameOf(file.key), palette::kText);
    Tip(file.key);
  }
  ImGui::EndCombo();
}

void PlanPanel::DrawListing(Desk& desk, int line) {
  auto file = desk.session.board().Find<observed::File>("", file_);
  if (!file) file = desk.session.board().Find<observed::File>(desk.agent, file_);
  if (!file) return Text("These plans have no file.", palette::kFaint);
  const UsingFont font(Font::kCode);
  const std::pair wanted(file->number,
                         static_cast<int>((ImGui::GetContentRegionAvail().x - GutterWidth()) /
                                          ImGui::GetFont()->GetCharAdvance(' ')));
  if (std::exchange(listed_for_, wanted) != wanted)
    rows_ = Wrap(Highlight((*file)->text()), wanted.second);

  const std::map<int, Activity> activity = ActivityIn(file_, desk.agent, desk.session.board());
  const std::map<int, std::string> breakpoints =
      BreakpointsIn(file_, desk.agent, desk.session.status());
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), LineHeight()); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const ListingRow& row = rows_[i];
      const bool clicked = Row(i, row.line == line, LineHeight());
      const bool in_gutter = ImGui::GetMousePos().x < ImGui::GetItemRectMin().x + GutterWidth();
      if (clicked && in_gutter) Toggle(file_, row.line, breakpoints, desk.session);
      if (in_gutter && desk.session.is_live()) Tip("Click to set or clear a breakpoint");
      if (!row.continues && activity.contains(row.line)) DrawActivity(activity.at(row.line));
      DrawRow(row, breakpoints.contains(row.line));
    }
  }

  // A panel that has only just appeared cannot scroll yet.
  if (ImGui::GetScrollMaxY() == 0 ||
      std::exchange(revealed_, {file_, line, line > 0 ? ImGui::GetWindowHeight() : 0}) == revealed_)
    return;
  const float top = LineHeight() * static_cast<float>(std::ranges::lower_bound(rows_, line, {},
                                                                               &ListingRow::line) -
                                                      rows_.begin());
  if (top < ImGui::GetScrollY() ||
      top + 2 * LineHeight() > ImGui::GetScrollY() + ImGui::GetWindowHeight())
    ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
}

}  // namespace tandem::viewer
