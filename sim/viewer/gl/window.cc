#include "sim/viewer/gl/window.h"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include <backends/imgui_impl_glfw.h>
#include <epoxy/gl.h>
#include <imgui.h>
#include <imgui_internal.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace tandem::viewer {
namespace {

constexpr int kLeastWidth = 1024;
constexpr int kLeastHeight = 600;

[[noreturn]] void ThrowNoWindow() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw std::runtime_error(
      std::string("cannot open a window: ") + (cause != nullptr ? cause : "GLFW does not say why") +
      "\nhint: --headless, --screenshot, --video and `tandem inspect` need no display");
}

std::pair<int, int> MostOfTheScreen() {
  int width = 1600;
  int height = 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  return {std::min(width, std::max(1280, width * 5 / 6)),
          std::min(height, std::max(720, height * 5 / 6))};
}

GLFWwindow* Open(std::optional<std::pair<int, int>> size) {
#ifdef GLFW_PLATFORM_X11
  // Or it would try Wayland first, whose library complains aloud.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (glfwInit() != GLFW_TRUE) ThrowNoWindow();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  const auto [width, height] = size.value_or(MostOfTheScreen());
  GLFWwindow* window = glfwCreateWindow(width, height, "Tandem", nullptr, nullptr);
  if (window == nullptr) ThrowNoWindow();
  glfwSetWindowSizeLimits(window, kLeastWidth, kLeastHeight, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(window);
  glfwSwapInterval(0);  // A hidden window may never be told of a new frame, and would fall behind.
  return window;
}

bool HasGraphicsCard() {
  const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return !renderer.starts_with("llvmpipe") && !renderer.starts_with("softpipe");
}

}  // namespace

Window::Window(std::optional<std::pair<int, int>> size)
    : window_(Open(size)), has_graphics_card_(HasGraphicsCard()) {
  ImGui::CreateContext();
  Listen();
}

Window::~Window() {
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

Window& Window::Stir(GLFWwindow* window) {
  Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
  self.stirred_ = true;
  return self;
}

// Dear ImGui calls the callbacks that it finds from its own. The keyboard's are put in its place.
void Window::Listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double, double) { Stir(window); });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int) { Stir(window); });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int, int, int) { Stir(window); });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double, double) { Stir(window); });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { Stir(window); });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { Stir(window); });
  ImGui_ImplGlfw_InitForOpenGL(window_, true);
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int modifiers) {
    if (action != GLFW_REPEAT) Stir(window).keystrokes_.push_back({key, action, modifiers});
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    Stir(window).keystrokes_.push_back({.character = character});
  });
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(window_, title.c_str()); }

bool Window::closed() const { return glfwWindowShouldClose(window_) == GLFW_TRUE; }

bool Window::AwaitInput(std::chrono::duration<double> patience) {
  patience.count() > 0 ? glfwWaitEventsTimeout(patience.count()) : glfwPollEvents();
#if IMGUI_VERSION_NUM >= 18700
  // It has a queue of its own, of which a frame takes only a part.
  stirred_ |= !ImGui::GetCurrentContext()->InputEventsQueue.empty();
#endif
  return std::exchange(stirred_, false) || !keystrokes_.empty() || ImGui::IsAnyMouseDown();
}

// Dear ImGui 1.86 looks at which keys are down once a frame, and would miss a quick tap. So each
// move of a key that it acts on ends what one frame is given.
void Window::DeliverKeystrokes() {
  while (!keystrokes_.empty()) {
    const auto [key, action, modifiers, character] = keystrokes_.front();
    keystrokes_.pop_front();
    if (character != 0) {
      ImGui_ImplGlfw_CharCallback(window_, character);
      continue;
    }
    ImGui_ImplGlfw_KeyCallback(window_, key, 0, action, modifiers);
    const bool is_command =
        key == GLFW_KEY_SPACE || (key >= GLFW_KEY_ESCAPE && key < GLFW_KEY_LEFT_SHIFT);
    if (is_command || (modifiers & GLFW_MOD_CONTROL) != 0) return;
  }
}

void Window::BeginFrame() {
  DeliverKeystrokes();
  ImGui_ImplGlfw_NewFrame();
}

void Window::EndFrame() { glfwSwapBuffers(window_); }

}  // namespace tandem::viewer
