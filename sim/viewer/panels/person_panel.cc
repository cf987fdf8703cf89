#include "sim/viewer/panels/person_panel.h"

#include "agents/robot/cell/scene.pb.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

void DrawOffer(const std::string& person, const std::string& belief, bool is_first,
               Session& session) {
  const std::size_t start = belief.find('"') + 1;
  const std::size_t end = belief.find("\",", start);
  if (end == std::string::npos) return;
  const std::string label = belief.substr(start, end - start);
  if (!is_first) FlowOn(label);
  if (!Button(label)) return;
  observed::Command command;
  command.mutable_edit()->set_agent(person);
  command.mutable_edit()->set_typed('!' + belief.substr(end + 2, belief.rfind(')') - end - 2));
  session.Send(command);
}

}  // namespace

void DrawPersonPanel(Session& session) {
  if (!session.is_live()) return;
  for (const auto& person : session.board().All<observed::Forearm>()) {
    ImGui::PushID(person.subject.c_str());
    Heading("Play " + person.subject);
    const auto beliefs = session.board().Of<observed::Belief>(person.subject);
    for (const auto& belief : beliefs) {
      const std::string& text = belief->text();
      if (!text.starts_with("asked(\"")) continue;
      const std::size_t start = text.find('"') + 1;
      const std::string question = text.substr(start, text.rfind('"') - start);
      Text(question, palette::kWarning);
      Mark("question", question);
    }
    bool is_first = true;
    for (const auto& belief : beliefs) {
      if (!belief->text().starts_with("offer(\"")) continue;
      DrawOffer(person.subject, belief->text(), std::exchange(is_first, false), session);
    }
    ImGui::Separator();
    ImGui::PopID();
  }
}

}  // namespace tandem::viewer
