#include "sim/viewer/panels/toolbar.h"

#include <cmath>

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "sim/viewer/panels/fault_menu.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using observed::Stride;

constexpr std::array<double, 8> kSpeeds = {0.1, 0.25, 0.5, 1, 2, 5, 10, INFINITY};

std::string NameOfSpeed(double speed) {
  return std::isinf(speed) ? "max" : fmt::format("{:g}×", speed);
}

void ObeyKeys(Session& session) {
  if (ImGui::GetIO().WantTextInput) return;
  const auto pressed = [](ImGuiKey key, bool repeat) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeat);
  };
  if (pressed(ImGuiKey_Space, false)) session.SetPlaying(!session.playing());
  if (pressed(ImGuiKey_LeftArrow, true)) session.Seek(session.now() - std::chrono::seconds(1));
  if (pressed(ImGuiKey_RightArrow, true)) session.Seek(session.now() + std::chrono::seconds(1));
  if (pressed(ImGuiKey_Home, false)) session.Seek(session.start());
  if (pressed(ImGuiKey_End, false)) session.SeekEnd();
}

void DrawStepper(Desk& desk, Stride::Kind kind, const char* label, const char* unit) {
  ImGui::PushID(label);
  ImGui::SameLine(0, Em());
  if (Button("←")) desk.session.StepBack(kind, desk.agent);
  Tip(fmt::format("Look back at {}'s previous {}", desk.agent, unit));
  ImGui::SameLine(0, Em() / 8);
  if (Button(label)) desk.session.Step(kind, desk.agent);
  Tip(fmt::format("Go on to {}'s next {}, and pause", desk.agent, unit));
  ImGui::PopID();
}

void DrawSpeed(Session& session) {
  ImGui::SameLine(0, Em());
  ImGui::SetNextItemWidth(5 * Em());
  const bool open = ImGui::BeginCombo("##speed", NameOfSpeed(session.speed()).c_str());
  if (!open) {
    Mark("speed", NameOfSpeed(session.speed()));
    return Tip("Simulated seconds a second");
  }
  for (const double speed : kSpeeds) {
    if (ImGui::Selectable(NameOfSpeed(speed).c_str(), speed == session.speed()))
      session.SetSpeed(speed);
    Mark(NameOfSpeed(speed));
  }
  ImGui::EndCombo();
}

void DrawScrubber(Session& session, float room_after) {
  ImGui::SameLine(0, Em());
  ImGui::AlignTextToFramePadding();
  const std::string end = Describe(session.end());
  Code(fmt::format("{:>{}}", Describe(session.now()), std::max<std::size_t>(end.size(), 7)));
  Mark("time", Describe(session.now()));

  ImGui::SameLine();
  ImGui::SetNextItemWidth(-room_after);
  double now = ToSeconds(session.now());
  const double first = ToSeconds(session.start());
  const double last = ToSeconds(session.end());
  if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &now, &first, &last, "",
                          ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    now < last ? session.Seek(FromSeconds(now)) : session.SeekEnd();
  }
  Mark("scrubber");
  Tip("Drag through the run, which reaches " + end);
}

// A button with a popup under it. Says whether that is open, and so must be ended.
bool Dropdown(const char* id, std::string_view label, float width) {
  if (Button(label, false, width)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos(ImGui::GetItemRectMax() + ImVec2(0, Em() / 3), ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({32 * Em(), 0});
  return ImGui::BeginPopup(id);
}

// It reaches the run wherever the viewer is looking, and whatever is being typed.
void DrawStop(Session& session) {
  const bool is_clicked = UrgentButton("Stop", 4.5F * Em());
  Tip("Brake every arm (Escape). This is no emergency stop.");
  ImGui::SameLine(0, Em());
  if (!is_clicked && !ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false)) return;
  observed::Command command;
  command.set_pause(true);
  session.Send(command);
}

void DrawQuestion(Session& session) {
  const observed::RunStatus status = session.status();
  if (Button("Confirm", true, 4.5F * Em())) {
    observed::Command command;
    command.set_confirm(status.question_number());
    session.Send(command);
  }
  ImGui::SameLine(0, Em());
  ImGui::AlignTextToFramePadding();
  Text(status.question(), palette::kWarning);
  Mark("question", status.question());
}

}  // namespace

void Toolbar::Draw(Desk& desk) {
  Session& session = desk.session;
  if (session.is_live() && session.status().has_real_arm()) DrawStop(session);
  DrawTimeControls(desk);
  if (session.is_live() && !session.status().question().empty()) DrawQuestion(session);
}

void Toolbar::DrawTimeControls(Desk& desk) {
  Session& session = desk.session;
  ObeyKeys(session);
  if (Button(session.playing() ? "Pause" : "Play", false, 4.5F * Em()))
    session.SetPlaying(!session.playing());
  Tip("Space");
  DrawStepper(desk, Stride::EVENT, "Event →", "event");
  DrawStepper(desk, Stride::STEP, "Step →", "step of a plan");
  DrawSpeed(session);
  if (!session.is_live()) return DrawScrubber(session, FLT_MIN);

  const float live_width = 3.5F * Em();
  const float list_width = 8.5F * Em();
  const float faults_width = 4.5F * Em();
  DrawScrubber(session,
               live_width + faults_width + list_width + 3 * ImGui::GetStyle().ItemSpacing.x);
  ImGui::SameLine();
  if (Button("Live", session.is_steering(), live_width)) session.SeekEnd();
  ImGui::SameLine();
  if (Dropdown("faults", "Faults", faults_width)) {
    DrawFaultMenu(session);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  const int count = session.status().breakpoints_size();
  if (Dropdown("breakpoints", count == 0 ? "Breakpoints" : fmt::format("Breakpoints ({})", count),
               list_width)) {
    DrawBreakpoints(session);
    ImGui::EndPopup();
  }
}

void Toolbar::DrawBreakpoints(Session& session) {
  const auto& breakpoints = session.status().breakpoints();
  bool at_failures = std::ranges::count(breakpoints, "failure", &observed::Breakpoint::text) > 0;
  if (ImGui::Checkbox("Stop at any failure", &at_failures))
    session.SetBreakpoint("failure", at_failures);
  for (int i = 0; i < breakpoints.size(); ++i) {
    const observed::Breakpoint& breakpoint = breakpoints[i];
    if (breakpoint.text() == "failure") continue;
    ImGui::PushID(i);
    if (Button("Remove")) session.SetBreakpoint(breakpoint.text(), false);
    ImGui::PopID();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string owner = breakpoint.agent().empty() ? "" : breakpoint.agent() + '@';
    Code(breakpoint.kind() == observed::Breakpoint::LINE ? owner + Describe(breakpoint.site())
                                                         : breakpoint.text());
  }

  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputTextWithHint("##new", "Type a breakpoint, and press Enter", &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue) &&
      !typed_.empty()) {
    submitted_ = std::exchange(typed_, "");
    submitted_after_ = session.playback().last();
    session.SetBreakpoint(submitted_, true);
  }
  Mark("new breakpoint");
  for (const Observation& news : session.playback().History(
           {.topic = TopicOf<observed::Answer>(), .subject = "", .after = submitted_after_})) {
    if (const Observed<observed::Answer> answer(news); answer->request() == submitted_)
      Code(answer->text(), palette::kBad);
  }
  Text("For example, or click beside a line under Plans:", palette::kFaint);
  Code("producer.asl:12\nbelief object(circle)\narm1@message move_object(_, _)", palette::kFaint);
}

}  // namespace tandem::viewer
