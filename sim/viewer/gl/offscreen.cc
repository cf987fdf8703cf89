#include "sim/viewer/gl/offscreen.h"

#include <algorithm>
#include <stdexcept>

#include <epoxy/egl.h>
#include <fmt/format.h>
#include <imgui.h>

namespace tandem::viewer {
namespace {

void Require(bool succeeded, std::string_view step) {
  if (succeeded) return;
  throw std::runtime_error(
      fmt::format("cannot draw without a window: {} failed (EGL error {:#x})\nhint: install "
                  "libegl-mesa0 and libgl1-mesa-dri",
                  step, eglGetError()));
}

EGLDisplay OpenDisplay() {
  Require(epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"),
          "the search for Mesa");
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  Require(eglInitialize(display, nullptr, nullptr) == EGL_TRUE &&
              eglBindAPI(EGL_OPENGL_API) == EGL_TRUE,
          "eglInitialize");
  return display;
}

}  // namespace

Offscreen::Offscreen(int width, int height)
    : width_(width), height_(height), display_(OpenDisplay()) {
  const std::array<EGLint, 11> format = {EGL_SURFACE_TYPE,
                                         EGL_PBUFFER_BIT,
                                         EGL_RENDERABLE_TYPE,
                                         EGL_OPENGL_BIT,
                                         EGL_RED_SIZE,
                                         8,
                                         EGL_GREEN_SIZE,
                                         8,
                                         EGL_ALPHA_SIZE,
                                         8,
                                         EGL_NONE};
  const std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                         EGL_NONE};
  const std::array<EGLint, 5> size = {EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  Require(eglChooseConfig(display_, format.data(), &config, 1, &count) == EGL_TRUE && count == 1,
          "eglChooseConfig");
  EGLSurface surface = eglCreatePbufferSurface(display_, config, size.data());
  Require(surface != EGL_NO_SURFACE, "eglCreatePbufferSurface");
  EGLContext context = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
  Require(
      context != EGL_NO_CONTEXT && eglMakeCurrent(display_, surface, surface, context) == EGL_TRUE,
      "eglCreateContext");
  ImGui::CreateContext();
}

// The display is left open. Closing it unloads Mesa's driver, which leaks what its globals held.
Offscreen::~Offscreen() {
  ImGui::DestroyContext();
  eglDestroySurface(display_, eglGetCurrentSurface(EGL_DRAW));
  eglDestroyContext(display_, eglGetCurrentContext());
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

void Offscreen::BeginFrame() {
  ImGui::GetIO().DisplaySize = {static_cast<float>(width_), static_cast<float>(height_)};
}

Image Offscreen::Read() const {
  Image image{width_, height_, std::vector<Image::Pixel>(std::size_t{1} * width_ * height_)};
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  const auto row = [&](std::ptrdiff_t index) { return image.pixels.begin() + index * width_; };
  for (int top = 0; top < height_ / 2; ++top)
    std::swap_ranges(row(top), row(top + 1), row(height_ - 1 - top));
  return image;
}

}  // namespace tandem::viewer
