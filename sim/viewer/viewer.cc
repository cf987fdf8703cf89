#include "sim/viewer/viewer.h"

#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>
#include <fmt/format.h>
#include <imgui.h>

#include "sim/viewer/panels/theme.h"
#include "sim/viewer/panels/workspace.h"

namespace tandem::viewer {

Viewer::Viewer(Surface& surface, Desk& desk)
    : surface_(surface),
      desk_(desk),
      workspace_(std::make_unique<Workspace>(surface.can_smooth())) {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.UserData = &landmarks_;
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Viewer::~Viewer() { ImGui_ImplOpenGL3_Shutdown(); }

void Viewer::DrawFrame() {
  surface_.BeginFrame();
  const ImGuiIO& io = ImGui::GetIO();
  if (const float size = FontSizeFor(io.DisplaySize.x, io.DisplaySize.y); size != font_size_) {
    font_size_ = size;
    ApplyTheme(size);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // The next frame makes them, with the new fonts.
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();

  // Clearing is far cheaper than a background, which software OpenGL would blend pixel by pixel.
  const auto [red, green, blue] = ChannelsOf(palette::kPanel);
  glClearColor(red / 255.0F, green / 255.0F, blue / 255.0F, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  landmarks_.Clear();
  workspace_->Draw(desk_);
  MarkMouse();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  surface_.EndFrame();
}

// Only once the panels have had the frames that they need to answer it.
void Viewer::MarkMouse() {
  const ImVec2 place = ImGui::GetMousePos();
  const std::string mouse =
      fmt::format("{} {} {}", place.x, place.y, ImGui::IsAnyMouseDown() ? "down" : "up");
  if (std::exchange(mouse_, mouse) != mouse) mouse_changed_in_ = ImGui::GetFrameCount();
  if (ImGui::GetFrameCount() - mouse_changed_in_ >= kFramesToSettle - 1)
    landmarks_.Add("mouse", 0, 0, mouse);
}

}  // namespace tandem::viewer
