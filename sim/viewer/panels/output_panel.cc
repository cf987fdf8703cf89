#include "sim/viewer/panels/output_panel.h"

#include "agents/observation/wording.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {

void OutputPanel::Draw(const Desk& desk) {
  FilterBox(filter_);
  const std::vector<std::string> agents = desk.session.board().Agents();
  const auto draw = [&](Time time, const std::string& agent, const std::string& text,
                        Colour colour) {
    Text(Describe(time), palette::kFaint);
    ImGui::SameLine(5 * Em());
    Text(agent, ColourOf(agent, agents));
    ImGui::SameLine(5 * Em() + std::max(4 * Em(), SizeOf(agent).x + Em() / 2));
    Code(text, colour);
  };

  ImGui::BeginChild("lines");
  const auto& lines = lines_.Read(desk.session, std::nullopt, filter_);
  const auto& answers = answers_.Read(desk.session, std::nullopt, filter_);
  if (lines.empty() && answers.empty())
    Text(filter_.empty() ? "No agent has printed anything yet." : "No recent line has those words.",
         palette::kFaint);
  auto line = lines.begin();
  for (auto answer = answers.begin(); line != lines.end() || answer != answers.end();) {
    if (answer == answers.end() || (line != lines.end() && line->number < answer->number)) {
      draw(line->time, line->subject, (*line)->text(),
           (*line)->diagnostic() ? palette::kWarning : palette::kText);
      ++line;
    } else {
      draw(answer->time, answer->subject, "> " + (*answer)->request() + '\n' + (*answer)->text(),
           (*answer)->refused() ? palette::kBad : palette::kAccent);
      ++answer;
    }
  }
  StickToEnd();
  ImGui::EndChild();
}

}  // namespace tandem::viewer
