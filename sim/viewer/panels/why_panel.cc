#include "sim/viewer/panels/why_panel.h"

#include "agents/observation/wording.h"
#include "sim/viewer/panels/mind_panel.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using observed::Attempt;
using observed::Event;
using observed::Failure;
using Attempts = google::protobuf::RepeatedPtrField<Attempt>;

std::string SubjectOf(const Event& event) { return event.trigger(); }
std::string SubjectOf(const Failure& failure) { return failure.goal(); }

std::string OutcomeOf(const Event& event) {
  const auto chosen = std::ranges::find(event.attempts(), Attempt::CHOSEN, &Attempt::verdict);
  return chosen == event.attempts().end() ? "no plan" : Describe(chosen->site());
}
std::string OutcomeOf(const Failure& failure) { return failure.error(); }

void DrawAttempts(const Attempts& attempts, Desk& desk) {
  for (int i = 0; i < attempts.size(); ++i) {
    const Attempt& attempt = attempts[i];
    ImGui::PushID(i);
    Code(attempt.head());
    LinkTo(attempt.site(), desk);
    ImGui::Indent();
    const Colour passed_over =
        attempt.verdict() == Attempt::CONTEXT_FALSE ? palette::kBad : palette::kFaint;
    Text(Describe(attempt), attempt.verdict() == Attempt::CHOSEN ? palette::kGood : passed_over);
    ImGui::Unindent();
    ImGui::PopID();
  }
}

void Explain(const Event& event, Desk& desk) {
  if (event.attempts().empty())
    return Text("No plan is written for an event like this.", palette::kFaint);
  Heading("The plans for it, in the order tried");
  DrawAttempts(event.attempts(), desk);
}

void Explain(const Failure& failure, Desk& desk) {
  Text(failure.error() + (failure.message().empty() ? "" : ": " + failure.message()),
       palette::kBad);
  if (failure.site().line() > 0) {
    Code("in " + failure.step());
    LinkTo(failure.site(), desk);
  }
  if (!failure.attempts().empty()) Heading("The plans for it, in the order tried");
  DrawAttempts(failure.attempts(), desk);
  if (!failure.chain().empty()) Heading("The goals above it, innermost first");
  for (int i = 0; i < failure.chain_size(); ++i) {
    ImGui::PushID(-1 - i);
    DrawFrame(failure.chain(i), desk);
    ImGui::PopID();
  }
}

void DrawRow(Time time, const std::string& subject, const std::string& outcome) {
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2(0, Em() / 6);
  const float width = ImGui::GetItemRectSize().x - Em() / 4;
  const float outcome_width = std::min(SizeOf(outcome).x, width / 3);
  DrawText(corner, Describe(time), palette::kFaint);
  DrawText(corner + ImVec2(width - outcome_width, 0), outcome, palette::kFaint, outcome_width);
  const UsingFont font(Font::kCode);
  DrawText(corner + ImVec2(4.5F * Em(), 0), subject, palette::kText,
           width - outcome_width - 5 * Em());
}

}  // namespace

void WhyPanel::Draw(Desk& desk) {
  if (Button("Events", !desk.shows_failures)) desk.shows_failures = false;
  ImGui::SameLine();
  if (Button("Failures", desk.shows_failures)) desk.shows_failures = true;
  ImGui::SameLine();
  if (!desk.shows_failures) {
    ImGui::Checkbox("All", &shows_all_);
    Tip("Also the changes of belief that no plan is written for");
    ImGui::SameLine();
  }
  FilterBox(filter_);
  if (desk.shows_failures)
    return DrawListAndReasons(failures_.Read(desk.session, desk.agent, filter_), desk);
  DrawListAndReasons((shows_all_ ? all_events_ : events_).Read(desk.session, desk.agent, filter_),
                     desk);
}

template <class Payload>
void WhyPanel::DrawListAndReasons(const std::vector<Observed<Payload>>& rows, Desk& desk) {
  if (rows.empty())
    return Text(filter_.empty() ? "There have been none so far." : "None has those words.",
                palette::kFaint);
  const auto found = std::ranges::find(rows, chosen_, &Observed<Payload>::number);
  const Observed<Payload>& shown = found == rows.end() ? rows.back() : *found;

  ImGui::BeginChild("list", {0, 0.4F * ImGui::GetContentRegionAvail().y});
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows.size()), RowHeight()); clipper.Step();) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Observed<Payload>& row = rows[i];
      if (Row(row.number, &row == &shown, RowHeight()))
        chosen_ = row.number == chosen_ ? 0 : row.number;
      DrawRow(row.time, SubjectOf(row.payload), OutcomeOf(row.payload));
    }
  }
  StickToEnd();
  ImGui::EndChild();

  ImGui::Separator();
  ImGui::BeginChild("reasons");
  Code(SubjectOf(shown.payload));
  FlowOn(Describe(shown.time));
  if (Link(Describe(shown.time))) desk.session.SeekTo(shown.number);
  Tip("Go to that moment");
  Explain(shown.payload, desk);
  ImGui::EndChild();
}

}  // namespace tandem::viewer
