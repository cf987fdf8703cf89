#include "sim/viewer/panels/prompt.h"

#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

constexpr float kMostLines = 9;

// The up arrow brings back the last line.
int Recall(ImGuiInputTextCallbackData* input) {
  input->DeleteChars(0, input->BufTextLen);
  if (input->EventKey == ImGuiKey_UpArrow)
    input->InsertChars(0, static_cast<const std::string*>(input->UserData)->c_str());
  return 0;
}

}  // namespace

float Prompt::Prepare(const Desk& desk) {
  answer_.reset();
  if (!desk.session.is_live()) return 0;
  const std::vector<Observation> answers =
      desk.session.playback().History({.topic = TopicOf<observed::Answer>(),
                                       .subject = desk.agent,
                                       .after = dismissed_,
                                       .limit = 1});
  if (answers.empty()) return ImGui::GetFrameHeightWithSpacing();

  answer_.emplace(answers.front());
  const UsingFont font(Font::kCode);
  const float width = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
  answer_height_ =
      ImGui::GetTextLineHeightWithSpacing() +
      std::min(ImGui::CalcTextSize((*answer_)->text().c_str(), nullptr, false, width).y,
               kMostLines * Em());
  return answer_height_ + 2 * ImGui::GetStyle().ItemSpacing.y + ImGui::GetFrameHeightWithSpacing();
}

void Prompt::Draw(Desk& desk) {
  if (!desk.session.is_live()) return;
  if (answer_) {
    ImGui::Separator();
    ImGui::BeginChild("answer", {0, answer_height_});
    if (Link("Dismiss")) dismissed_ = answer_->number;
    ImGui::SameLine();
    Code((*answer_)->request(), palette::kFaint);
    Code((*answer_)->text(), (*answer_)->refused() ? palette::kBad : palette::kText);
    Mark("answer", (*answer_)->text());
    ImGui::EndChild();
  }

  const UsingFont font(Font::kCode);
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered = ImGui::InputTextWithHint(
      "##typed", "Type +belief, -belief, !goal or ?query", &typed_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, Recall,
      &last_typed_);
  Mark("prompt", typed_);
  if (!entered || typed_.empty()) return;
  last_typed_ = std::exchange(typed_, "");
  observed::Command command;
  command.mutable_edit()->set_agent(desk.agent);
  command.mutable_edit()->set_typed(last_typed_);
  desk.session.Send(command);
  ImGui::SetKeyboardFocusHere(-1);
}

}  // namespace tandem::viewer
