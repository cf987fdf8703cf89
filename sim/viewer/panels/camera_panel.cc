#include "sim/viewer/panels/camera_panel.h"

#include <fmt/format.h>

#include "agents/observation/wording.h"
#include "sim/viewer/model/label_layout.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using Channel = Darkroom::Channel;
using Pixels = google::protobuf::RepeatedField<float>;
using Sightings = std::vector<Observed<observed::Sighting>>;

constexpr float kUsualAspect = 4.0F / 3;

ImTextureID IdOf(const Texture& texture) {
  return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.name()});
}

Area BoundsOf(const Pixels& pixels) {
  ImVec2 low(FLT_MAX, FLT_MAX);
  ImVec2 high(-FLT_MAX, -FLT_MAX);
  for (int i = 0; i + 1 < pixels.size(); i += 2) {
    low = {std::min(low.x, pixels[i]), std::min(low.y, pixels[i + 1])};
    high = {std::max(high.x, pixels[i]), std::max(high.y, pixels[i + 1])};
  }
  return pixels.size() < 2 ? Area{} : Area{low.x, low.y, high.x - low.x, high.y - low.y};
}

// A part of a frame, drawn as large as fits, with what was found in it.
class Projection {
 public:
  Projection(const Texture& texture, const Area& part, ImVec2 corner, ImVec2 room)
      : part_(part),
        corner_(corner),
        scale_(std::min(room.x / part.width, room.y / part.height)),
        size_(scale_ * ImVec2(part.width, part.height)),
        layout_({corner.x, corner.y, size_.x, size_.y}) {
    const Area whole = WholeOf(texture);
    ImGui::GetWindowDrawList()->AddImage(
        IdOf(texture), corner_, corner_ + size_, {part.left / whole.width, part.top / whole.height},
        {part.right() / whole.width, part.bottom() / whole.height});
  }

  static Area WholeOf(const Texture& texture) {
    return {0, 0, static_cast<float>(texture.width()), static_cast<float>(texture.height())};
  }

  [[nodiscard]] ImVec2 size() const { return size_; }

  void Annotate(const observed::Sighting& sighting, bool shows_rejected) {
    ImGui::PushClipRect(corner_, corner_ + size_, true);
    Outline(sighting.region(), palette::kAccent, Em() / 14);
    for (const auto& detection : sighting.detections()) {
      Outline(detection.contour(), palette::kGood, Em() / 8);
      Cross(detection.centroid());
      Name(detection.contour(), detection.shape(), palette::kGood);
    }
    if (sighting.free_spot_size() == 2) {
      Cross(sighting.free_spot());
      Name(sighting.region(), "free spot", palette::kAccent);
    }
    for (int i = 0; shows_rejected && i < sighting.rejections_size(); ++i) {
      Outline(sighting.rejections(i).contour(), palette::kBad, Em() / 8);
      Name(sighting.rejections(i).contour(), "rejected: " + sighting.rejections(i).reason(),
           palette::kBad);
    }
    ImGui::PopClipRect();
  }

 private:
  // Pixel centres are at integers.
  [[nodiscard]] ImVec2 Locate(float x, float y) const {
    return corner_ + scale_ * ImVec2(x + 0.5F - part_.left, y + 0.5F - part_.top);
  }

  void Outline(const Pixels& pixels, Colour colour, float width) const {
    std::vector<ImVec2> points;
    for (int i = 0; i + 1 < pixels.size(); i += 2)
      points.push_back(Locate(pixels[i], pixels[i + 1]));
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()),
                                            Ink(colour), ImDrawFlags_Closed, width);
  }

  void Cross(const Pixels& pixel) const {
    if (pixel.size() != 2) return;
    const ImVec2 centre = Locate(pixel[0], pixel[1]) - ImVec2(0.5, 0.5);
    const float arm = std::clamp(4 * scale_, 2.0F, Em() / 2);
    for (const ImVec2 way : {ImVec2(arm, 0), ImVec2(0, arm)}) {
      ImGui::GetWindowDrawList()->AddLine(centre - way, centre + way, Ink(palette::kBackground),
                                          Em() / 10);
    }
  }

  void Name(const Pixels& subject, const std::string& text, Colour colour) {
    const Area bounds = BoundsOf(subject);
    const ImVec2 corner = Locate(bounds.left, bounds.top) - ImVec2(2, 2);
    const ImVec2 size = SizeOfTag(text);
    const Area around{corner.x, corner.y, scale_ * bounds.width + 4, scale_ * bounds.height + 4};
    layout_.Reserve(around);
    if (const auto area = layout_.Place(around, size.x, size.y))
      DrawTag({area->left, area->top}, text, colour);
  }

  Area part_;
  ImVec2 corner_;
  float scale_;
  ImVec2 size_;
  LabelLayout layout_;
};

// The place that was looked at, with some of what is round it.
Area CloseUp(const observed::Sighting& sighting, const Area& whole) {
  const Area place = BoundsOf(sighting.region());
  const float share =
      std::clamp(2 * std::max(place.width / whole.width, place.height / whole.height), 0.1F, 1.0F);
  const float width = share * whole.width;
  const float height = share * whole.height;
  return {std::clamp(place.left + (place.width - width) / 2, 0.0F, whole.width - width),
          std::clamp(place.top + (place.height - height) / 2, 0.0F, whole.height - height), width,
          height};
}

void DrawFindings(const Sightings& sightings, bool shows_rejected) {
  if (sightings.empty()) Text("No agent has searched this frame.", palette::kFaint);
  for (const auto& sighting : sightings) {
    Text(DescribeFindings(sighting));
    if (!shows_rejected) continue;
    if (sighting->rejections().empty()) Text("It rejected nothing.", palette::kFaint);
    for (const auto& rejection : sighting->rejections())
      Text("Rejected: " + rejection.reason(), palette::kBad);
  }
}

}  // namespace

const CameraPanel::Screen& CameraPanel::Refresh(std::size_t camera, const Desk& desk) {
  Screen& screen = screens_[camera];
  const Board& board = desk.session.board();
  const auto exposure = board.Find<observed::Exposure>(darkroom_.cameras()[camera]);
  screen.taken = exposure ? std::optional(Time((*exposure)->time())) : std::nullopt;
  if (!exposure || (screen.exposure == exposure->number && screen.channel == desk.channel))
    return screen;

  const auto photograph = board.Find<observed::Photograph>(darkroom_.cameras()[camera]);
  Darkroom::Print print = photograph ? Darkroom::Develop(photograph->payload, desk.channel)
                                     : darkroom_.Develop(exposure->payload, camera, desk.channel);
  screen.texture.Load(print.image);
  screen.legend = std::move(print.legend);
  screen.exposure = exposure->number;
  screen.channel = desk.channel;
  return screen;
}

std::size_t CameraPanel::LatestCamera(const Desk& desk) {
  std::size_t latest = 0;
  for (std::size_t i = 0; i < screens_.size(); ++i) {
    if (Refresh(i, desk).taken > screens_[latest].taken) latest = i;
  }
  return latest;
}

float CameraPanel::WidthOfStrip(float width, float height) const {
  if (screens_.empty()) return 0;
  const float each =
      height / static_cast<float>(screens_.size()) - Em() - 2 * ImGui::GetStyle().ItemSpacing.y;
  return std::max(7 * Em(), std::min(kUsualAspect * each, 0.25F * width));
}

void CameraPanel::DrawStrip(Desk& desk) {
  const UsingFont font(Font::kSmall);
  for (std::size_t i = 0; i < screens_.size(); ++i) {
    const std::string& name = darkroom_.cameras()[i];
    const Screen& screen = Refresh(i, desk);
    DrawText(ImGui::GetCursorScreenPos(),
             screen.taken ? name + " at " + Describe(*screen.taken) : name, palette::kFaint,
             ImGui::GetContentRegionAvail().x);
    ImGui::Dummy({0, Em()});
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size =
        std::max(ImGui::GetContentRegionAvail().x, 1.0F) * ImVec2(1, 1 / kUsualAspect);
    if (ImGui::InvisibleButton(std::to_string(i).c_str(), size)) {
      desk.camera = i;
      desk.run_tab = Desk::RunTab::kCameras;
    }
    if (!screen.taken) {
      ImGui::GetWindowDrawList()->AddRect(corner, corner + size, Ink(palette::kControl));
      DrawCentred(corner + 0.5F * size, "No frame yet", palette::kFaint);
      continue;
    }
    Projection projection(screen.texture, Projection::WholeOf(screen.texture), corner, size);
    for (const auto& sighting : SightingsIn(name, *screen.taken, desk.session.board()))
      projection.Annotate(sighting.payload, false);
  }
}

void CameraPanel::Draw(Desk& desk) {
  if (screens_.empty()) return Text("This cell has no camera.", palette::kFaint);
  if (!desk.camera) desk.camera = LatestCamera(desk);
  for (std::size_t i = 0; i < screens_.size(); ++i) {
    if (i > 0) FlowOn(darkroom_.cameras()[i]);
    if (Button(darkroom_.cameras()[i], i == desk.camera)) desk.camera = i;
  }
  for (const auto& [channel, label] : {std::pair(Channel::kColour, "Colour"),
                                       {Channel::kDepth, "Depth"},
                                       {Channel::kSegmentation, "Segmentation"}}) {
    FlowOn(label);
    if (Tab(label, channel == desk.channel)) desk.channel = channel;
  }

  const Screen& screen = Refresh(*desk.camera, desk);
  if (!screen.taken)
    return Text("No agent has asked this camera for a frame yet.", palette::kFaint);
  const Sightings sightings =
      SightingsIn(darkroom_.cameras()[*desk.camera], *screen.taken, desk.session.board());
  const Area whole = Projection::WholeOf(screen.texture);
  Projection projection(
      screen.texture,
      zoomed_ && !sightings.empty() ? CloseUp(sightings.front().payload, whole) : whole,
      ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail() - ImVec2(12 * Em(), 1));
  for (const auto& sighting : sightings) projection.Annotate(sighting.payload, desk.shows_rejected);
  ImGui::Dummy(projection.size());

  ImGui::SameLine(0, Em() / 2);
  ImGui::BeginChild("findings");
  ImGui::Checkbox("Show rejected", &desk.shows_rejected);
  ImGui::Checkbox("Zoom to the place", &zoomed_);
  Text(fmt::format("Taken at {}{}{}.", Describe(*screen.taken), screen.legend.empty() ? "" : "; ",
                   screen.legend),
       palette::kFaint);
  DrawFindings(sightings, desk.shows_rejected);
  ImGui::EndChild();
}

}  // namespace tandem::viewer
