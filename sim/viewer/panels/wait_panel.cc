#include "sim/viewer/panels/wait_panel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/observation/diagnosis.h"
#include "agents/observation/wording.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

void DrawVerdicts(const Diagnosis& diagnosis) {
  Heading("The cause");
  for (const Diagnosis::Verdict& verdict : diagnosis.verdicts) {
    {
      const UsingFont font(Font::kBold);
      Text(NameOf(verdict.kind),
           verdict.kind == Diagnosis::Verdict::Kind::kNote ? palette::kFaint : palette::kWarning);
    }
    ImGui::SameLine(4 * Em());
    Text(verdict.text);
  }
  if (!diagnosis.working.empty()) {
    Text(fmt::format("{}At work: {}.", diagnosis.verdicts.empty() ? "Nothing is stuck. " : "",
                     fmt::join(diagnosis.working, ", ")),
         palette::kGood);
  } else if (diagnosis.waits.empty()) {
    Text("No agent has a goal.");
  }
}

}  // namespace

void DrawWaitPanel(Desk& desk) {
  const Board& board = desk.session.board();
  const Diagnosis diagnosis =
      Diagnose(board, desk.session.is_steering() ? desk.session.status().halt().agent() : "");
  DrawVerdicts(diagnosis);
  if (diagnosis.waits.empty()) return;

  Heading("Who waits for what");
  const std::vector<std::string> agents = board.Agents();
  int row = 0;
  for (const Diagnosis::Wait& wait : diagnosis.waits) {
    ImGui::PushID(++row);
    Text(wait.agent, ColourOf(wait.agent, agents));
    if (wait.site.line() > 0) {
      ImGui::SameLine();
      if (Link("Show the line")) {
        desk.Choose(wait.agent);
        desk.ShowSource(wait.site);
      }
    }
    ImGui::Indent();
    Code(wait.text);
    for (const std::string& reason : wait.reasons) Code("→ " + reason, palette::kFaint);
    ImGui::Unindent();
    ImGui::PopID();
  }
}

}  // namespace tandem::viewer
