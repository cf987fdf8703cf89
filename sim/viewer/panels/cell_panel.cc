#include "sim/viewer/panels/cell_panel.h"

#include <fmt/format.h>

#include "agents/robot/cell/layout.h"
#include "sim/viewer/gl/cell_renderer.h"
#include "sim/viewer/model/label_layout.h"
#include "sim/viewer/model/orbit.h"
#include "sim/viewer/model/scene.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using observed::PieceEdit;
using LabelKind = Scene::Label::Kind;

// Software OpenGL pays for each triangle, and smooth shading hides how few there are.
constexpr int kRoughSectors = 12;
constexpr int kFineSectors = 24;

void Edit(Session& session, PieceEdit::Kind kind, int id, const std::string& shape,
          const Vector3d& p_WQ) {
  PieceEdit edit;
  edit.set_kind(kind);
  edit.set_id(id);
  edit.set_shape(shape);
  edit.set_x(p_WQ.x());
  edit.set_y(p_WQ.y());
  observed::Command command;
  command.mutable_edit()->set_world(edit.SerializeAsString());
  session.Send(command);
}

CellRenderer::Viewport ViewportOf(ImVec2 corner, ImVec2 size) {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](float length) {
    return static_cast<int>(length * io.DisplayFramebufferScale.x);
  };
  return {pixels(corner.x), pixels(io.DisplaySize.y - corner.y - size.y), pixels(size.x),
          pixels(size.y)};
}

// It is hidden behind an interface so that the panels' headers need no Eigen.
class SceneView final : public CellPanel {
 public:
  SceneView(robot::Cell cell, bool smooth)
      : sectors_(smooth ? kFineSectors : kRoughSectors),
        scene_(std::move(cell), sectors_),
        renderer_(smooth) {}

  void Rebuild(const Board& board) override { scene_ = Scene(CellOf(board).value(), sectors_); }

  [[nodiscard]] const robot::Cell& cell() const override { return scene_.cell(); }

  [[nodiscard]] std::map<std::string, std::string> arms_by_agent() const override {
    std::map<std::string, std::string> arms;
    for (const robot::Arm& arm : cell().arms) arms[arm.agent] = arm.name;
    return arms;
  }

  void Draw(Desk& desk) override {
    corner_ = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(std::floor(room.x), 1.0F),
                      std::max(std::floor(room.y - 1.2F * Em()), 1.0F));
    if (preset_ != nullptr)
      orbit_.Frame(ExtremesOf(cell()), preset_->YawFor(FrontOf(cell())), preset_->pitch,
                   {size.x, size.y});
    eye_ = orbit_.Eye({size.x, size.y});
    scene_.Update(desk.session.board(), desk.agent);
    renderer_.Draw(scene_.layers(), eye_, ViewportOf(corner_, size));

    LabelLayout layout({corner_.x, corner_.y, size.x, size.y});
    ImGui::PushClipRect(corner_, corner_ + size, true);
    DrawRoutes();
    DrawPresets(layout);
    DrawLabels(layout, desk);
    MarkBodies();
    ImGui::SetCursorScreenPos(corner_);
    ImGui::InvisibleButton("scene", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    Steer(size.y);
    Handle(desk);
    ImGui::PopClipRect();
    DrawMenu(desk.session);

    const UsingFont font(Font::kSmall);
    DrawText(corner_ + ImVec2(0, room.y - Em()),
             desk.session.is_live()
                 ? "Drag to turn, or to move a piece. Right-click to add or take one."
                 : "Drag to turn, right-drag to pan, scroll to zoom.",
             palette::kFaint, size.x);
  }

 private:
  [[nodiscard]] std::optional<ImVec2> Locate(const Vector3d& p_WQ) const {
    const std::optional<Vector2d> pixel = PixelOf(p_WQ, eye_);
    if (!pixel) return std::nullopt;
    return corner_ + ImVec2(static_cast<float>(pixel->x()), static_cast<float>(pixel->y()));
  }

  [[nodiscard]] Ray RayAt(ImVec2 place) const {
    return RayThrough({place.x - corner_.x, place.y - corner_.y}, eye_);
  }

  [[nodiscard]] std::optional<int> PieceAt(ImVec2 place) const {
    return scene_.PieceAt(RayAt(place), 0.5 * Em() / eye_.fx);
  }

  void DrawPresets(LabelLayout& layout) {
    const UsingFont font(Font::kSmall);
    for (const Orbit::Preset& preset : Orbit::kPresets) {
      if (&preset != Orbit::kPresets.data()) ImGui::SameLine(0, Em() / 5);
      if (Button(preset.name, &preset == preset_)) preset_ = &preset;
    }
    const ImVec2 taken = ImGui::GetItemRectMax() - corner_;
    layout.Reserve({corner_.x, corner_.y, taken.x, taken.y});
  }

  void DrawRoutes() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (const auto& [p_WT, colour] : scene_.routes()) {
      std::vector<ImVec2> points;
      for (const Vector3d& p : p_WT) {
        if (const auto point = Locate(p)) points.push_back(*point);
      }
      if (points.empty()) continue;
      canvas.AddPolyline(points.data(), static_cast<int>(points.size()), Ink(colour), 0, Em() / 7);
      if (p_WT.size() > 2 && p_WT.front() != p_WT.back())
        canvas.AddCircleFilled(points.back(), Em() / 4, Ink(colour));
    }
  }

  // The part of the picture that a label is about.
  [[nodiscard]] std::optional<Area> SubjectOf(const Scene::Label& label) const {
    const std::optional<ImVec2> centre = Locate(label.p_WL);
    if (!centre) return std::nullopt;
    const double reach =
        label.kind == LabelKind::kPlace || label.kind == LabelKind::kCamera ? 0.075 : 0.01;
    const auto radius =
        static_cast<float>(reach * eye_.fx / (label.p_WL - eye_.X_WC.translation()).norm());
    return Area{centre->x - radius, centre->y - radius, 2 * radius, 2 * radius};
  }

  void DrawLabels(LabelLayout& layout, const Desk& desk) const {
    for (const Scene::Label& label : scene_.labels()) {
      if (const auto subject = SubjectOf(label)) layout.Reserve(*subject);
    }
    for (const Scene::Label& label : scene_.labels()) {
      const bool is_agent = label.kind == LabelKind::kAgent;
      const UsingFont font(!is_agent                  ? Font::kSmall
                           : label.name == desk.agent ? Font::kBold
                                                      : Font::kRegular);
      const ImVec2 size = SizeOfTag(label.text);
      const std::optional<Area> subject = SubjectOf(label);
      const auto side = is_agent || label.kind == LabelKind::kCamera ? LabelLayout::Side::kAbove
                                                                     : LabelLayout::Side::kBelow;
      const std::optional<Area> area =
          subject ? layout.Place(*subject, size.x, size.y, side) : std::nullopt;
      if (!area) continue;
      const ImVec2 centre = *Locate(label.p_WL);
      const ImVec2 edge(std::clamp(centre.x, area->left, area->right()),
                        std::clamp(centre.y, area->top, area->bottom()));
      if (label.kind == LabelKind::kPlace)
        ImGui::GetWindowDrawList()->AddLine(edge, 0.5F * (centre + edge), Ink(palette::kBackground),
                                            Em() / 8);
      DrawTag({area->left, area->top}, label.text, label.colour);
      Mark("label " + label.name, centre, label.text);
    }
  }

  void MarkBodies() const {
    for (const auto& [id, piece] : scene_.pieces()) {
      if (const auto place = Locate(piece.X_WP.translation()))
        Mark(fmt::format("piece {}", id), *place, piece.shape);
    }
    for (const robot::Arm& arm : cell().arms) {
      if (const auto place = Locate(arm.X_WB * Vector3d(0, 0, 0.1)))
        Mark("arm " + arm.name, *place);
    }
  }

  void Steer(float height) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated() && io.MouseDown[ImGuiMouseButton_Left])
      carried_ = PieceAt(io.MousePos);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
      orbit_.Zoom(io.MouseWheel);
      preset_ = nullptr;
    }
    if (!ImGui::IsItemActive() || carried_) return;
    const Vector2d drag(io.MouseDelta.x / height, io.MouseDelta.y / height);
    for (const ImGuiMouseButton button :
         {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
      if (!ImGui::IsMouseDragging(button)) continue;
      button == ImGuiMouseButton_Left && !io.KeyShift ? orbit_.Turn(drag) : orbit_.Pan(drag);
      preset_ = nullptr;
    }
  }

  void Handle(Desk& desk) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto clicked = [&](ImGuiMouseButton button) {
      return ImGui::IsItemDeactivated() && io.MouseReleased[button] &&
             io.MouseDragMaxDistanceSqr[button] < io.MouseDragThreshold * io.MouseDragThreshold;
    };
    if (!desk.session.is_live() || clicked(ImGuiMouseButton_Left)) carried_.reset();
    if (carried_) return Carry(desk.session);
    if (!ImGui::IsItemHovered()) return;

    const Ray ray = RayAt(io.MousePos);
    const robot::Arm* arm = clicked(ImGuiMouseButton_Left) ? scene_.ArmAt(ray) : nullptr;
    if (arm != nullptr) desk.Choose(arm->agent);
    const std::optional<int> piece = PieceAt(io.MousePos);
    if (piece && !ImGui::IsItemActive())
      Tip(fmt::format("Piece {}: {}", *piece, scene_.pieces().at(*piece).shape));
    if (!clicked(ImGuiMouseButton_Right) || !desk.session.is_live()) return;
    menu_piece_ = piece;
    p_WM_ = scene_.TableAt(ray);
    if (menu_piece_ || p_WM_) ImGui::OpenPopup("menu");
  }

  // The piece stays where it is until it is dropped.
  void Carry(Session& session) {
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const std::optional<Vector3d> p_WQ = scene_.TableAt(RayAt(mouse));
    if (!ImGui::IsItemActive()) {
      if (p_WQ) Edit(session, PieceEdit::MOVE, *carried_, "", *p_WQ);
      return carried_.reset();
    }
    const auto piece = scene_.pieces().find(*carried_);
    if (piece == scene_.pieces().end()) return carried_.reset();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImU32 ink = Ink(p_WQ ? palette::kText : palette::kBad);
    if (const auto from = Locate(piece->second.X_WP.translation()))
      canvas.AddLine(*from, mouse, ink, Em() / 10);
    canvas.AddCircle(mouse, Em() / 2, ink, 0, Em() / 7);
    DrawTag(mouse + ImVec2(Em(), 0),
            p_WQ ? "Put the " + piece->second.shape + " here" : "Not on a table", palette::kFaint);
    Mark("carried", mouse);
  }

  void DrawMenu(Session& session) const {
    if (!ImGui::BeginPopup("menu")) return;
    const auto item = [](const std::string& label) {
      const bool chosen = ImGui::MenuItem(label.c_str());
      Mark(label);
      return chosen;
    };
    if (menu_piece_ && item("Take this piece away"))
      Edit(session, PieceEdit::REMOVE, *menu_piece_, "", Vector3d::Zero());
    for (const vision::Shape& shape : robot::PieceShapes(cell())) {
      if (p_WM_ && item("Add: " + shape.name)) Edit(session, PieceEdit::ADD, 0, shape.name, *p_WM_);
    }
    ImGui::EndPopup();
  }

  int sectors_;
  Scene scene_;
  CellRenderer renderer_;
  Orbit orbit_;
  const Orbit::Preset* preset_ = Orbit::kPresets.data();  // Null once the user has left it.
  vision::CameraModel eye_;
  ImVec2 corner_;  // Of the picture, in the window.
  std::optional<int> carried_;
  std::optional<int> menu_piece_;
  std::optional<Vector3d> p_WM_;  // The point of a table at which the menu was opened.
};

}  // namespace

std::unique_ptr<CellPanel> CellPanel::For(const Board& board, bool smooth) {
  std::optional<robot::Cell> cell = CellOf(board);
  return cell ? std::make_unique<SceneView>(std::move(*cell), smooth) : nullptr;
}

}  // namespace tandem::viewer
