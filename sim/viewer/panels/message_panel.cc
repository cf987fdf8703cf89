#include "sim/viewer/panels/message_panel.h"

#include "agents/observation/wording.h"
#include "sim/viewer/model/sequence_chart.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

float ArrowHeight() { return std::round(1.9F * Em()); }

// Where the lifelines are across the panel.
class Columns {
 public:
  explicit Columns(std::size_t count)
      : left_(ImGui::GetCursorScreenPos().x + 4.5F * Em()),
        right_(ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x -
               ImGui::GetStyle().ScrollbarSize),
        step_((right_ - left_) / static_cast<float>(std::max<std::size_t>(count, 1))) {}

  [[nodiscard]] float step() const { return step_; }
  [[nodiscard]] float Locate(std::size_t lifeline) const {
    return left_ + step_ * (static_cast<float>(lifeline) + 0.5F);
  }
  /// Text about `x`, moved or cut to stay on the chart.
  void DrawAbout(float x, float top, std::string_view text, Colour colour) const {
    const float width = std::min(SizeOf(text).x, right_ - left_);
    const ImVec2 corner(std::max(left_, std::min(x - width / 2, right_ - width)), top);
    DrawText(corner, text, colour, width);
  }

 private:
  float left_;
  float right_;
  float step_;
};

void DrawRow(const SequenceChart::Row& row, const Columns& columns, std::size_t lifelines,
             Colour colour) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin();
  for (std::size_t i = 0; i < lifelines; ++i) {
    canvas.AddLine({columns.Locate(i), corner.y}, {columns.Locate(i), corner.y + ArrowHeight()},
                   Ink(palette::kControl));
  }
  DrawText(corner + ImVec2(0, Em() / 2), Describe(row.time), palette::kFaint);
  const float x = columns.Locate(row.from);
  if (!row.to)
    return DrawTag({x - SizeOfTag(row.label).x / 2, corner.y + Em() / 3}, row.label, colour);

  const ImVec2 tip(columns.Locate(*row.to), corner.y + 1.45F * Em());
  const ImVec2 tail(row.to == row.from ? x + 2 * Em() : x, tip.y);
  canvas.AddLine(tail, tip, Ink(colour), Em() / 10);
  canvas.AddCircleFilled(tail + ImVec2(0.5, 0.5), Em() / 6, Ink(colour));
  DrawArrowHead(tip + ImVec2(0.5, 0.5), tail + ImVec2(0.5, 0.5), colour);
  const UsingFont font(Font::kCode);
  columns.DrawAbout((tail.x + tip.x) / 2, corner.y + Em() / 6, row.label, palette::kText);
  Mark("message", row.label);
}

}  // namespace

void MessagePanel::Draw(Desk& desk) {
  const Session& session = desk.session;
  ImGui::Checkbox("With presence", &shows_presence_);
  ImGui::SameLine(0, Em());
  FilterBox(filter_);

  const std::vector<std::string> agents = session.board().Agents();
  const auto& messages = messages_.Read(session, std::nullopt, filter_);
  std::span<const Observed<observed::Presence>> presence;
  if (shows_presence_) presence = presence_.Read(session, std::nullopt, filter_);
  const SequenceChart chart = Chart(messages, presence, agents);
  const Columns columns(chart.lifelines.size());
  for (std::size_t i = 0; i < chart.lifelines.size(); ++i) {
    const UsingFont font(Font::kBold);
    DrawCentred({columns.Locate(i), ImGui::GetCursorScreenPos().y + Em() / 2}, chart.lifelines[i],
                ColourOf(chart.lifelines[i], agents), columns.step());
  }
  ImGui::Dummy({0, Em()});

  ImGui::BeginChild("chart", {0, chosen_ ? -8.5F * Em() : 0});
  if (chart.rows.empty())
    Text(filter_.empty() ? "No message has been sent yet." : "No recent message has those words.",
         palette::kFaint);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(chart.rows.size()), ArrowHeight()); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const SequenceChart::Row& row = chart.rows[i];
      if (Row(row.number, chosen_ && chosen_->number == row.number, ArrowHeight()) && row.to) {
        chosen_ = *std::ranges::find(messages, row.number, &Observed<observed::Message>::number);
      }
      DrawRow(row, columns, chart.lifelines.size(), ColourOf(chart.lifelines[row.from], agents));
    }
  }
  StickToEnd();
  ImGui::EndChild();
  if (chosen_) DrawChosen(desk);
}

void MessagePanel::DrawChosen(Desk& desk) {
  const Observed<observed::Message> message = *chosen_;
  ImGui::Separator();
  ImGui::BeginChild("message");
  Heading(message->sender() + " → " + message->receiver() + ", at " + Describe(message.time));
  FlowOn("Go to that moment");
  if (Link("Go to that moment")) desk.session.SeekTo(message.number);
  FlowOn("Close");
  if (Link("Close")) chosen_.reset();
  Field("performative", message->performative());
  Field("content", message->content());
  Mark("content", message->content());
  for (const auto& parameter : message->parameters()) Field(parameter.name(), parameter.value());
  ImGui::EndChild();
}

}  // namespace tandem::viewer
