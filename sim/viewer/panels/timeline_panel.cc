#include "sim/viewer/panels/timeline_panel.h"

#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

constexpr float kMostLanesInView = 6;
constexpr Duration kShortest = std::chrono::milliseconds(100);

std::string DescribeLane(const std::string& name, const Timeline::Lane& lane, Time pointed_at,
                         Time now) {
  std::string text = name;
  for (const Timeline::Span& span : lane.Within(pointed_at, pointed_at))
    text += fmt::format(": {} since {}", span.label, Describe(span.from));
  text += "\n\nIn all, up to " + Describe(now);
  for (const auto& [label, total] : lane.Totals(now))
    text += fmt::format("\n{}: {:.1f} s", label, ToSeconds(total));
  return text;
}

}  // namespace

// Where times are across the panel.
struct TimelinePanel::Ruler {
  [[nodiscard]] float Locate(Time time) const {
    return left + width * static_cast<float>(
                              std::clamp(ToSeconds(time - from) / ToSeconds(length), 0.0, 1.0));
  }
  [[nodiscard]] Time TimeAt(float x) const {
    return FromSeconds(ToSeconds(from) + ToSeconds(length) * (x - left) / width);
  }

  void DrawSpans(const Timeline::Lane& lane, float top, Time end,
                 const std::function<Colour(const std::string&)>& colour_of, Colour ink) const {
    const float height = RowHeight() - 2;
    const UsingFont font(Font::kSmall);
    float drawn_to = left - 1;
    for (const Timeline::Span& span : lane.Within(from, std::min(from + length, end))) {
      const float begin = Locate(span.from);
      const float finish = Locate(std::min(span.to, end));
      if (finish < drawn_to + 1) continue;
      drawn_to = finish;
      ImGui::GetWindowDrawList()->AddRectFilled({begin, top},
                                                {std::max(finish - 1, begin + 1), top + height},
                                                Ink(colour_of(span.label)));
      const float room = finish - begin - 4;
      if (room > 1.6F * Em())
        DrawText({begin + 3, top + (height - Em()) / 2}, span.label, ink, room);
    }
  }

  void DrawTicks(float top) const {
    const UsingFont font(Font::kSmall);
    const Duration step = TickStep(length, static_cast<int>(width / (4 * Em())));
    for (Time time = (from + step - Duration(1)) / step * step; time <= from + length;
         time += step) {
      DrawCentred({Locate(time), top + Em() / 2}, fmt::format("{:.9g} s", ToSeconds(time)),
                  palette::kFaint);
    }
  }

  float left;
  float width;
  Time from;
  Duration length;
};

float TimelinePanel::Prepare(const Desk& desk) {
  timeline_.Update(desk.session.playback());
  const auto lanes = static_cast<float>(timeline_.agents().size() + timeline_.zones().size());
  return std::min(lanes, kMostLanesInView) * RowHeight() +
         2 * ImGui::GetTextLineHeightWithSpacing() + 2;
}

void TimelinePanel::Draw(Desk& desk, const std::map<std::string, std::string>& arms) {
  DrawHeader(desk.session);
  ImGui::BeginChild("lanes", {}, false, ImGuiWindowFlags_NoScrollWithMouse);
  DrawLanes(desk, arms);
  ImGui::EndChild();
}

Colour TimelinePanel::ColourOfStatus(const std::string& status) const {
  const std::vector<std::string>& statuses = timeline_.statuses();
  return palette::kStatuses[(std::ranges::find(statuses, status) - statuses.begin()) %
                            palette::kStatuses.size()];
}

void TimelinePanel::DrawHeader(const Session& session) const {
  const std::string progress = DescribeProgress(session.board(), session.now());
  {
    const UsingFont font(Font::kBold);
    Text(progress.empty() ? "Presence" : progress);
    Mark("progress", progress);
  }
  ImVec2 place(ImGui::GetItemRectMax().x + 1.5F * Em(), ImGui::GetItemRectMin().y + Em() / 15);
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
  const UsingFont font(Font::kSmall);
  for (const std::string& status : timeline_.statuses()) {
    const float width = SizeOf(status).x + 2 * Em();
    if (place.x + width > right) break;
    ImGui::GetWindowDrawList()->AddRectFilled(place, place + ImVec2(Em(), Em()),
                                              Ink(ColourOfStatus(status)));
    DrawText(place + ImVec2(1.25F * Em(), 0), status, palette::kFaint);
    place.x += width;
  }
}

void TimelinePanel::DrawLanes(Desk& desk, const std::map<std::string, std::string>& arms) {
  Session& session = desk.session;
  const Time now = session.now();
  from_ = std::max(session.start(), std::clamp(from_, now - length_ * 19 / 20, now));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float names_width = 5.5F * Em();
  const Ruler ruler{corner.x + names_width,
                    std::max(ImGui::GetContentRegionAvail().x - names_width - 7.5F * Em(), 1.0F),
                    from_, length_};
  const float height =
      static_cast<float>(timeline_.agents().size() + timeline_.zones().size()) * RowHeight();
  ImGui::SetCursorScreenPos({ruler.left, corner.y});
  ImGui::InvisibleButton("lanes", {ruler.width, height + Em()});
  Mark("timeline");

  const std::vector<std::string> agents = session.board().Agents();
  float top = corner.y;
  const auto finish_lane = [&](const std::string& name, const Timeline::Lane& lane,
                               const std::string& figure) {
    const float line = top + (RowHeight() - 2 - Em()) / 2;
    DrawText({corner.x, line}, name, ColourOf(name, agents), names_width - Em() / 3);
    DrawText({ruler.left + ruler.width + Em() / 2, line}, figure, palette::kFaint);
    const ImVec2 mouse = ImGui::GetMousePos();
    if (mouse.y >= top && mouse.y < top + RowHeight() && !ImGui::IsItemActive())
      Tip(DescribeLane(name, lane, ruler.TimeAt(mouse.x), now));
    top += RowHeight();
  };
  for (const auto& [agent, lane] : timeline_.agents()) {
    ruler.DrawSpans(lane, top, session.end(), std::bind_front(&TimelinePanel::ColourOfStatus, this),
                    palette::kText);
    finish_lane(agent, lane,
                arms.contains(agent)
                    ? fmt::format("waited {:.1f} s",
                                  ToSeconds(WaitingTimeOf(arms.at(agent), session.board(), now)))
                    : "");
  }
  for (const auto& [zone, lane] : timeline_.zones()) {
    ruler.DrawSpans(
        lane, top, session.end(),
        [&](const std::string& holder) { return ColourOf(holder, agents); }, palette::kBackground);
    Duration held{};
    for (const auto& [holder, total] : lane.Totals(now)) held += total;
    finish_lane(zone, lane, fmt::format("held {:.1f} s", ToSeconds(held)));
  }
  ruler.DrawTicks(top);

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float x = ruler.Locate(now);
  canvas.AddRectFilled({x, corner.y}, {ruler.left + ruler.width, top}, Ink(palette::kPanel, 130));
  canvas.AddLine({x, corner.y}, {x, top}, Ink(palette::kText), Em() / 8);
  Steer(session, ruler);
}

void TimelinePanel::Steer(Session& session, const Ruler& ruler) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive()) session.Seek(ruler.TimeAt(io.MousePos.x));
  if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
  const Duration longest =
      std::max<Duration>((session.end() - session.start()) * 11 / 10, std::chrono::seconds(20));
  const Duration length = std::clamp(FromSeconds(ToSeconds(length_) * std::pow(0.8, io.MouseWheel)),
                                     kShortest, longest);
  from_ = session.now() -
          FromSeconds(ToSeconds(session.now() - from_) * ToSeconds(length) / ToSeconds(length_));
  length_ = length;
}

}  // namespace tandem::viewer
