#include "sim/viewer/panels/mind_panel.h"

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "sim/viewer/model/listing.h"
#include "sim/viewer/panels/state_machine_view.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

void DrawIntention(const observed::Intention& intention, Desk& desk) {
  const auto& frames = intention.frames();
  Code(fmt::format("#{} {}", intention.id(), frames.rbegin()->goal()), palette::kAccent);
  ImGui::Indent();
  DrawWait(intention.wait());
  for (const observed::Frame& frame : frames) {
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    DrawFrame(frame, desk);
    ImGui::PopID();
  }
  if (const auto hidden = intention.depth() - frames.size(); hidden > 0) {
    Text(fmt::format("{} plans in the middle of this stack are not shown.", hidden),
         palette::kFaint);
  }
  ImGui::Unindent();
}

void DrawGoals(const observed::Mind& mind, Desk& desk) {
  Heading("Goals and their intentions");
  const std::vector<observed::Intention> intentions =
      IntentionsOf(desk.session.board(), desk.agent);
  if (intentions.empty() && mind.pending_goals().empty())
    Text("None: it is waiting for an event or a message.", palette::kFaint);
  for (const observed::Intention& intention : intentions) DrawIntention(intention, desk);
  if (mind.intentions() > intentions.size() && !intentions.empty())
    Text(fmt::format("It has {} in all.", mind.intentions()), palette::kFaint);
  for (const std::string& goal : mind.pending_goals()) Code(goal + "  (has no plan yet)");
}

}  // namespace

void LinkTo(const observed::Site& site, Desk& desk) {
  if (site.line() == 0) return;
  FlowOn(Describe(site));
  if (Link(Describe(site))) desk.ShowSource(site);
}

void DrawWait(const observed::Wait& wait) {
  Text(wait.text().empty() ? "is ready for its next step" : Describe(wait), palette::kWarning);
  for (const observed::Wait::Need& need : wait.needs())
    Code("→ " + Describe(need), palette::kFaint);
}

void DrawFrame(const observed::Frame& frame, Desk& desk) {
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2(1, 0);
  ImGui::Indent(Em() / 2);
  Code(frame.goal());
  LinkTo(frame.site(), desk);
  if (!frame.step().empty()) Code("at " + frame.step(), palette::kFaint);
  if (!frame.bindings().empty()) Code(DescribeBindings(frame), palette::kFaint);
  if (frame.replaced()) Text("This plan is from before a reload.", palette::kFaint);
  ImGui::Unindent(Em() / 2);
  ImGui::GetWindowDrawList()->AddLine(top, {top.x, ImGui::GetItemRectMax().y},
                                      Ink(palette::kHovered), Em() / 8);
}

void DrawMindPanel(Desk& desk) {
  const Board& board = desk.session.board();
  const observed::Mind mind = board.Find<observed::Mind>(desk.agent)->payload;
  for (const observed::Mind::Behaviour& behaviour : mind.behaviours()) {
    if (behaviour.states().empty()) continue;
    Heading("States of " + behaviour.name());
    DrawStateMachine(DiagramOf(behaviour));
  }

  Heading("Presence");
  Field("its own", StatusOf(board, desk.agent));
  for (const observed::Mind::Contact& contact : mind.contacts())
    Field(contact.name(), contact.status().empty() ? "not heard from" : contact.status());

  Heading("Behaviours");
  for (const observed::Mind::Behaviour& behaviour : mind.behaviours())
    Field(behaviour.name(), behaviour.paused() ? "paused" : Describe(behaviour.wait()));

  // Last, because its height changes with every step.
  DrawGoals(mind, desk);
}

}  // namespace tandem::viewer
