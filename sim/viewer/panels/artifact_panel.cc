#include "sim/viewer/panels/artifact_panel.h"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/runtime/keeper_name.h"
#include "sim/viewer/model/excerpt.h"
#include "sim/viewer/panels/theme.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

constexpr int kMostArtifactsDrawn = 200;

void SendInput(Session& session, const std::string& artifact, const std::string& control,
               const std::optional<std::string>& text) {
  observed::Command command;
  command.mutable_edit()->set_agent(kKeeper);
  observed::Edit::Input& input = *command.mutable_edit()->mutable_input();
  input.set_artifact(artifact);
  input.set_control(control);
  if (text) input.set_text(*text);
  session.Send(command);
}

void DrawArtifact(const observed::Artifact& artifact) {
  {
    const UsingFont font(Font::kBold);
    Text(artifact.name());
  }
  ImGui::SameLine();
  Text(artifact.observers().empty() ? artifact.kind()
                                    : fmt::format("{}, observed by {}", artifact.kind(),
                                                  fmt::join(artifact.observers(), ", ")),
       palette::kFaint);
  Mark("artifact " + artifact.name(), fmt::format("{}", fmt::join(artifact.properties(), " ")));
  ImGui::Indent();
  for (const std::string& property : artifact.properties()) {
    // A whole specification would bury the rest, and has a tab of its own.
    Code(property.starts_with("specification(") ? "specification(...)" : property);
  }
  if (artifact.more_properties() > 0) {
    Text(fmt::format("and {} more", artifact.more_properties()), palette::kFaint);
  }
  ImGui::Unindent();
}

}  // namespace

void ArtifactPanel::Draw(const Desk& desk) {
  FilterBox(filter_);
  auto artifacts = desk.session.board().All<observed::Artifact>();
  std::erase_if(artifacts, [&](const auto& each) {
    return !Matches(filter_, fmt::format("{} {} {} {}", each->workspace(), each->name(),
                                         each->kind(), fmt::join(each->properties(), " ")));
  });
  std::ranges::sort(artifacts, {},
                    [](const auto& each) { return std::tie(each->workspace(), each->name()); });
  if (ImGui::BeginChild("artifacts")) {
    const int shown = std::min(static_cast<int>(artifacts.size()), kMostArtifactsDrawn);
    for (int i = 0; i < shown; ++i) {
      const std::string& workspace = artifacts[i]->workspace();
      if (i == 0 || workspace != artifacts[i - 1]->workspace()) Heading(workspace);
      DrawArtifact(artifacts[i].payload);
    }
    if (shown < std::ssize(artifacts)) {
      Text(fmt::format("Filter to see the other {}.", std::ssize(artifacts) - shown),
           palette::kFaint);
    }
  }
  ImGui::EndChild();
}

void ArtifactPanel::DrawControls(Session& session) {
  for (const auto& panel : session.board().All<observed::Artifact>()) {
    if (panel->controls().empty()) continue;
    ImGui::PushID(panel.key.c_str());
    Heading(panel->name());
    ImGui::BeginDisabled(!session.is_live());
    bool follows_button = false;
    for (const observed::Artifact::Control& control : panel->controls()) {
      ImGui::PushID(control.name().c_str());
      if (std::exchange(follows_button, !control.has_value()) && follows_button)
        FlowOn(control.label());
      if (control.has_value()) {
        DrawField(panel.key, control, session);
      } else if (Button(control.label())) {
        SendInput(session, panel.key, control.name(), std::nullopt);
      }
      ImGui::PopID();
    }
    ImGui::EndDisabled();
    ImGui::Separator();
    ImGui::PopID();
  }
}

void ArtifactPanel::DrawField(const std::string& artifact, const observed::Artifact::Control& field,
                              Session& session) {
  const std::string key = artifact + ' ' + field.name();
  std::string& text = drafts_.try_emplace(key, field.value()).first->second;
  ImGui::AlignTextToFramePadding();
  Text(field.label(), palette::kFaint);
  ImGui::SameLine(std::max(7 * Em(), SizeOf(field.label()).x + Em()));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::InputText("##field", &text,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    SendInput(session, artifact, field.name(), text);
  }
  Mark(field.label(), text);
  if (!ImGui::IsItemActive()) drafts_.erase(key);
}

}  // namespace tandem::viewer
