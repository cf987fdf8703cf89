#include "sim/viewer/panels/fault_menu.h"

#include <fmt/format.h>

#include "agents/robot/cell/faults.h"
#include "sim/viewer/model/scene.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {

void DrawFaultMenu(Session& session) {
  const robot::Cell cell = CellOf(session.board()).value_or(robot::Cell());
  for (const robot::FaultKind& kind : robot::kFaultKinds) {
    const std::vector<std::string> targets = kind.target == robot::FaultKind::Target::kAgent
                                                 ? session.board().Agents()
                                                 : robot::PartsOf(cell, kind.target);
    if (targets.empty()) continue;
    ImGui::PushID(static_cast<int>(kind.id));
    ImGui::AlignTextToFramePadding();
    Text(kind.summary);
    ImGui::SameLine(16 * Em());
    for (const std::string& target : targets) {
      if (&target != targets.data()) FlowOn(target);
      const bool is_clicked = Button(target);
      Mark(fmt::format("{} {}", kind.name, target));
      if (!is_clicked) continue;
      observed::Command command;
      command.mutable_edit()->mutable_fault()->set_kind(std::string(kind.name));
      command.mutable_edit()->mutable_fault()->set_target(target);
      session.Send(command);
      ImGui::CloseCurrentPopup();
    }
    ImGui::PopID();
  }
}

}  // namespace tandem::viewer
