#include "sim/viewer/panels/person_panel.h"

#include <iomanip>
#include <sstream>
#include <utility>

#include "agents/robot/cell/scene.pb.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

// Of `name("text", ...)`: the text, and what follows it inside the brackets.
std::pair<std::string, std::string> SplitAtText(const std::string& belief) {
  const std::size_t start = belief.find('"');
  std::istringstream arguments(belief.substr(start, belief.rfind(')') - start));
  std::pair<std::string, std::string> parts;
  std::getline((arguments >> std::quoted(parts.first)).ignore(), parts.second, '\0');
  return parts;
}

void DrawOffer(const std::string& person, const std::string& belief, bool is_first,
               Session& session) {
  const auto [label, goal] = SplitAtText(belief);
  if (goal.empty()) return;
  if (!is_first) FlowOn(label);
  if (!Button(label)) return;
  observed::Command command;
  command.mutable_edit()->set_agent(person);
  command.mutable_edit()->set_typed('!' + goal);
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
      const std::string question = SplitAtText(text).first;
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
