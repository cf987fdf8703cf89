#include "sim/viewer/panels/belief_panel.h"

#include "agents/observation/wording.h"
#include "sim/viewer/panels/mind_panel.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using Change = BeliefRow::Change;

void DrawRow(const BeliefRow& row) {
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2(0, Em() / 6);
  const float width = ImGui::GetItemRectSize().x;
  const float sources_width = std::min(SizeOf(row.sources).x, width / 3);
  DrawText(corner + ImVec2(width - sources_width - Em() / 4, 0), row.sources, palette::kFaint,
           sources_width);

  const UsingFont font(Font::kCode);
  const bool removed = row.change == Change::kRemoved;
  const Colour colour = row.change == Change::kNone ? palette::kText
                        : removed                   ? palette::kBad
                                                    : palette::kGood;
  if (row.change != Change::kNone) DrawText(corner, removed ? "-" : "+", colour);
  DrawText(corner + ImVec2(Em(), 0), row.text, colour, width - sources_width - 2 * Em());
  Mark("belief " + row.key);
}

}  // namespace

void BeliefPanel::Draw(Desk& desk) {
  const Session& session = desk.session;
  FilterBox(filter_);
  const std::tuple wanted(desk.agent, filter_, session.position(), session.now());
  if (desk.agent != std::get<0>(listed_for_)) chosen_ = {};
  if (std::exchange(listed_for_, wanted) != wanted)
    rows_ = ListBeliefs(session, desk.agent, filter_);

  ImGui::BeginChild("beliefs", {0, 0.62F * ImGui::GetContentRegionAvail().y});
  if (rows_.empty())
    Text(filter_.empty() ? "It believes nothing." : "No belief has those words.", palette::kFaint);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows_.size()), RowHeight()); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      if (Row(i, rows_[i].key == chosen_.key, RowHeight()) || rows_[i].key == chosen_.key)
        chosen_ = rows_[i];
      DrawRow(rows_[i]);
    }
  }
  ImGui::EndChild();

  ImGui::Separator();
  ImGui::BeginChild("writers");
  DrawChosen(desk);
  ImGui::EndChild();
}

void BeliefPanel::DrawChosen(Desk& desk) const {
  if (chosen_.key.empty()) {
    return Text(
        "Each belief has its sources on the right. + and - mark those written and removed in the "
        "last second. Click one to see who wrote it, and when.",
        palette::kFaint);
  }
  Code(chosen_.text);
  for (const Writing& writing : WritingsOf(desk.session, desk.agent, chosen_.key)) {
    ImGui::PushID(static_cast<int>(writing.number));
    if (Link(Describe(writing.time))) desk.session.SeekTo(writing.number);
    ImGui::SameLine(5 * Em());
    Text(writing.text);
    Mark("writer", writing.text);
    LinkTo(writing.site, desk);
    ImGui::PopID();
  }
}

}  // namespace tandem::viewer
