#include "sim/viewer/panels/workspace.h"

#include "agents/observation/wording.h"
#include "sim/viewer/model/headline.h"
#include "sim/viewer/panels/grid_panel.h"
#include "sim/viewer/panels/mind_panel.h"
#include "sim/viewer/panels/organisation_panel.h"
#include "sim/viewer/panels/person_panel.h"
#include "sim/viewer/panels/sketch_panel.h"
#include "sim/viewer/panels/wait_panel.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using AgentTab = Desk::AgentTab;
using RunTab = Desk::RunTab;

constexpr std::size_t kMostAgentButtons = 8;
// How long, in simulated time, the answer to an edit of the world stays in the status bar.
constexpr Duration kAnswerLasts = std::chrono::seconds(3);

template <class Body>
void Pane(const char* name, ImVec2 size, const Body& body) {
  if (ImGui::BeginChild(name, size)) body();
  ImGui::EndChild();
}

template <class Which>
void Tabs(Which& chosen, const std::vector<std::pair<Which, const char*>>& tabs) {
  for (const auto& [tab, label] : tabs) {
    if (tab != tabs.front().first) ImGui::SameLine(0, 0);
    if (Tab(label, tab == chosen)) chosen = tab;
  }
}

void DrawAgentChooser(Desk& desk) {
  const std::vector<std::string> agents = desk.session.board().Agents();
  if (agents.size() > kMostAgentButtons) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!ImGui::BeginCombo("##agent", desk.agent.c_str())) return;
    for (const std::string& agent : agents) {
      if (Link(agent)) {
        desk.Choose(agent);
        ImGui::CloseCurrentPopup();
      }
    }
    return ImGui::EndCombo();
  }
  const UsingFont font(Font::kBold);
  for (const std::string& agent : agents) {
    if (agent != agents.front()) FlowOn(agent);
    if (Button(agent, agent == desk.agent)) desk.Choose(agent);
    const ImVec2 end = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {ImGui::GetItemRectMin().x + Em() / 2, end.y - Em() / 6}, {end.x - Em() / 2, end.y},
        Ink(ColourOf(agent, agents)));
  }
}

void DrawStatusBar(Desk& desk) {
  using Kind = Headline::Kind;
  const Session& session = desk.session;
  Headline headline = HeadlineOf(session);
  const std::vector<Observation> answers =
      session.playback().History({.topic = TopicOf<observed::Answer>(),
                                  .subject = "",
                                  .until = session.position(),
                                  .limit = 1});
  if (!answers.empty() && session.now() - Time(answers[0].time()) < kAnswerLasts) {
    headline.text += "   " + Observed<observed::Answer>(answers[0])->text();
  }

  const std::string title = TitleOf(session.board());
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("status", {width, Em()}) && headline.kind == Kind::kStalled)
    desk.run_tab = RunTab::kWaits;
  Mark("status", headline.text);
  if (headline.kind != Kind::kCalm) Tip(headline.text);
  const float title_width = std::min(SizeOf(title).x, width / 4);
  const std::array kColours = {palette::kFaint, palette::kAccent, palette::kWarning, palette::kText,
                               palette::kBad};
  DrawText(corner, headline.text, kColours[static_cast<int>(headline.kind)],
           width - title_width - Em());
  DrawText(corner + ImVec2(width - title_width, 0), title, palette::kFaint, title_width);
}

}  // namespace

void Workspace::Draw(Desk& desk) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin(
      "Tandem", nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  if (SurveyPanel::Suits(desk.session.board())) {
    survey_.Draw(desk);
    return ImGui::End();
  }
  Orient(desk);
  FollowHalt(desk);
  toolbar_.Draw(desk);
  ImGui::Separator();

  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float height = room.y - Em() - 2 * ImGui::GetStyle().ItemSpacing.y;
  Pane("run", {share_of_run_ * room.x, height}, [&] { DrawRunSide(desk); });
  DrawSplitter(room.x, height);
  Pane("agent", {0, height}, [&] { DrawAgentSide(desk); });

  ImGui::Separator();
  DrawStatusBar(desk);
  ImGui::End();
}

// A run that is paused at its start may not have told everything yet.
void Workspace::Orient(Desk& desk) {
  const Board& board = desk.session.board();
  if (!cell_) {
    cell_ = CellPanel::For(board, smooth_);
    if (cell_) cameras_ = std::make_unique<CameraPanel>(cell_->cell());
  }
  // An environment's world takes the cell's tab. It may come to light only after the first frame.
  if (!has_world_ && (board.Find<observed::Grid>() || board.Find<observed::Sketch>())) {
    has_world_ = true;
    if (lost_first_tab_) desk.run_tab = RunTab::kCell;
  }
  if (!cell_ && desk.run_tab < RunTab::kMessages &&
      !(has_world_ && desk.run_tab == RunTab::kCell)) {
    desk.run_tab = RunTab::kMessages;
    lost_first_tab_ = true;
  }
  // So may these. Where there is no world to look at, they come before the messages.
  const auto reveal = [&](bool& has_tab, RunTab tab) {
    has_tab = true;
    if (lost_first_tab_ && !has_world_)
      desk.run_tab = has_organisation_ ? RunTab::kOrganisation : tab;
  };
  if (!has_artifacts_ && !board.All<observed::Artifact>().empty()) {
    reveal(has_artifacts_, RunTab::kArtifacts);
  }
  if (!has_organisation_ && !board.All<observed::Group>().empty()) {
    reveal(has_organisation_, RunTab::kOrganisation);
  }
  if (!desk.agent.empty()) return;
  // The one with the most contacts is likely to be the one that runs things. An environment has
  // not even a presence.
  std::pair<int, bool> best(-1, false);
  for (const auto& mind : board.All<observed::Mind>()) {
    const std::pair claim(mind->contacts_size(),
                          board.Find<observed::Presence>(mind.subject).has_value());
    if (claim > best) std::tie(best, desk.agent) = std::pair(claim, mind.subject);
  }
}

void Workspace::FollowHalt(Desk& desk) {
  const observed::Halt& halt = desk.session.status().halt();
  if (std::exchange(halt_, halt.SerializeAsString()) == halt_) return;
  desk.pinned_site.reset();
  if (halt.agent().empty()) return;
  desk.Choose(halt.agent());
  desk.intention = halt.intention();
  if (halt.site().line() == 0) return;
  desk.pinned_site = halt.site();
  if (!halt.breakpoint().empty()) desk.agent_tab = AgentTab::kPlans;
}

void Workspace::DrawRunSide(Desk& desk) {
  std::vector<std::pair<RunTab, const char*>> tabs = {{RunTab::kCell, "Cell"},
                                                      {RunTab::kCameras, "Cameras"},
                                                      {RunTab::kMessages, "Messages"},
                                                      {RunTab::kWaits, "Why is nothing happening?"},
                                                      {RunTab::kOutput, "Output"}};
  if (has_artifacts_) tabs.insert(tabs.begin() + 2, {RunTab::kArtifacts, "Artifacts"});
  if (has_organisation_) tabs.insert(tabs.begin() + 2, {RunTab::kOrganisation, "Organisation"});
  if (!cell_) tabs.erase(tabs.begin(), tabs.begin() + 2);
  if (has_world_) tabs.insert(tabs.begin(), {RunTab::kCell, "World"});
  Tabs(desk.run_tab, tabs);

  const float timeline_height = timeline_.Prepare(desk);
  Pane("tab", {0, -timeline_height - 2 * ImGui::GetStyle().ItemSpacing.y}, [&] {
    switch (desk.run_tab) {
      case RunTab::kCell:
        if (cell_) return DrawCellAndCameras(desk);
        return desk.session.board().Find<observed::Grid>() ? DrawGridPanel(desk)
                                                           : DrawSketchPanel(desk);
      case RunTab::kCameras: return cameras_->Draw(desk);
      case RunTab::kMessages: return messages_.Draw(desk);
      case RunTab::kOrganisation: return DrawOrganisationPanel(desk);
      case RunTab::kArtifacts: return artifacts_.Draw(desk);
      case RunTab::kWaits: return Pane("waits", {}, [&] { DrawWaitPanel(desk); });
      case RunTab::kOutput: return output_.Draw(desk);
    }
  });
  ImGui::Separator();
  timeline_.Draw(desk, cell_ ? cell_->arms_by_agent() : std::map<std::string, std::string>());
}

void Workspace::DrawCellAndCameras(Desk& desk) {
  const float strip =
      cameras_->WidthOfStrip(ImGui::GetContentRegionAvail().x, ImGui::GetContentRegionAvail().y);
  Pane("cell", {-strip, 0}, [&] { cell_->Draw(desk); });
  if (strip == 0) return;
  ImGui::SameLine();
  Pane("cameras", {}, [&] { cameras_->DrawStrip(desk); });
}

void Workspace::DrawAgentSide(Desk& desk) {
  DrawPersonPanel(desk.session);
  if (has_artifacts_) artifacts_.DrawControls(desk.session);
  DrawAgentChooser(desk);
  Mark("agent", desk.agent);
  if (!desk.session.board().Find<observed::Mind>(desk.agent)) {
    return Text(desk.agent.empty() ? "No agent has started yet."
                                   : desk.agent + " is not in the run at this time.",
                palette::kFaint);
  }
  Tabs(desk.agent_tab, {{AgentTab::kMind, "Mind"},
                        {AgentTab::kBeliefs, "Beliefs"},
                        {AgentTab::kPlans, "Plans"},
                        {AgentTab::kWhy, "Why?"}});
  Pane("tab", {0, -prompt_.Prepare(desk)}, [&] {
    switch (desk.agent_tab) {
      case AgentTab::kMind: return Pane("mind", {}, [&] { DrawMindPanel(desk); });
      case AgentTab::kBeliefs: return beliefs_.Draw(desk);
      case AgentTab::kPlans: return plans_.Draw(desk);
      case AgentTab::kWhy: return why_.Draw(desk);
    }
  });
  prompt_.Draw(desk);
}

void Workspace::DrawSplitter(float width, float height) {
  ImGui::SameLine(0, 0);
  ImGui::InvisibleButton("splitter", {Em(), height});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive())
    share_of_run_ = std::clamp(share_of_run_ + ImGui::GetIO().MouseDelta.x / width, 0.45F, 0.75F);
  const ImVec2 top = ImGui::GetItemRectMin() + ImVec2(Em() / 2, 0);
  ImGui::GetWindowDrawList()->AddLine(top, top + ImVec2(0, height), Ink(palette::kControl));
  ImGui::SameLine(0, 0);
}

}  // namespace tandem::viewer
