#include "sim/viewer/panels/organisation_panel.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/observation/wording.h"
#include "sim/viewer/panels/theme.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using Goal = observed::Scheme::Goal;

Colour ColourOfState(Goal::State state) {
  constexpr std::array kColours = {palette::kFaint, palette::kWarning, palette::kGood,
                                   palette::kBad, palette::kAccent};
  return kColours[Goal::State_IsValid(state) ? state : Goal::WAITING];
}

void DrawTitle(const std::string& name, const std::string& type, bool well_formed) {
  {
    const UsingFont font(Font::kBold);
    Text(name);
  }
  ImGui::SameLine();
  Text(type + (well_formed ? "" : ", not well formed"),
       well_formed ? palette::kFaint : palette::kBad);
}

template <class Posts>
void DrawPosts(const std::string& owner, const Posts& posts) {
  ImGui::Indent();
  for (const observed::Post& post : posts) {
    const bool is_short = std::cmp_less(post.players_size(), post.least());
    Text(Describe(post), is_short ? palette::kBad : palette::kText);
    Mark(owner + ' ' + post.name(), Describe(post));
  }
  ImGui::Unindent();
}

void DrawGroups(const Board& board) {
  Heading("Groups");
  for (const auto& group : board.All<observed::Group>()) {
    DrawTitle(group->name(),
              group->type() + (group->parent().empty() ? "" : ", in " + group->parent()),
              group->well_formed());
    DrawPosts(group->name(), group->roles());
  }
}

void DrawObligations(const Session& session) {
  Heading("Open obligations");
  const std::vector<observed::Obligation> open = ObligationsOn(session.board());
  if (open.empty()) Text("None.", palette::kFaint);
  const std::vector<std::string> agents = session.board().Agents();
  for (const observed::Obligation& obligation : open) {
    Text(obligation.agent(), ColourOf(obligation.agent(), agents));
    ImGui::SameLine();
    Text(DescribeDeadline(obligation, session.now()), palette::kFaint);
    Mark("obligation " + obligation.aim(), DescribeDeadline(obligation, session.now()));
    ImGui::Indent();
    Code(obligation.aim());
    ImGui::Unindent();
  }
}

// A state has its word too, for those who cannot tell the colours apart.
void DrawGoals(const observed::Scheme& scheme) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float width = ImGui::GetContentRegionAvail().x;
  const float radius = Em() / 4;
  std::vector<ImVec2> knots;  // Of the goals that the next one may be under.
  for (const Goal& goal : scheme.goals()) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, Em()});
    Mark(scheme.name() + ' ' + goal.name(), Describe(goal));
    if (!goal.description().empty()) Tip(goal.description());
    knots.resize(std::min<std::size_t>(knots.size(), goal.depth()));
    const ImVec2 knot =
        corner + ImVec2((0.5F + 1.1F * static_cast<float>(knots.size())) * Em(), Em() / 2);
    if (!knots.empty()) {
      const std::array elbow = {knots.back() + ImVec2(0, radius), ImVec2(knots.back().x, knot.y),
                                knot};
      canvas.AddPolyline(elbow.data(), elbow.size(), Ink(palette::kHovered), 0, 1);
    }
    knots.push_back(knot);
    const Colour colour = ColourOfState(goal.state());
    canvas.AddCircleFilled(knot, radius, Ink(colour));
    const ImVec2 name(knot.x + 0.6F * Em(), corner.y);
    DrawText(name, goal.name(), colour, corner.x + width - name.x);
    const ImVec2 rest = name + ImVec2(SizeOf(goal.name()).x + Em() / 2, 0);
    DrawText(rest, Describe(goal), palette::kFaint, corner.x + width - rest.x);
  }
}

void DrawSchemes(const Board& board) {
  Heading("Schemes");
  const auto schemes = board.All<observed::Scheme>();
  if (schemes.empty()) Text("None.", palette::kFaint);
  for (const auto& scheme : schemes) {
    DrawTitle(scheme->name(), scheme->type(), scheme->well_formed());
    DrawGoals(scheme.payload);
    Text("Its missions", palette::kFaint);
    DrawPosts(scheme->name(), scheme->missions());
    ImGui::Spacing();
  }
}

}  // namespace

void DrawOrganisationPanel(const Desk& desk) {
  if (ImGui::BeginChild("groups", {0.42F * ImGui::GetContentRegionAvail().x, 0})) {
    DrawGroups(desk.session.board());
    DrawObligations(desk.session);
  }
  ImGui::EndChild();
  ImGui::SameLine();
  if (ImGui::BeginChild("schemes")) DrawSchemes(desk.session.board());
  ImGui::EndChild();
}

}  // namespace tandem::viewer
