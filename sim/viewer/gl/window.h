#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "sim/viewer/gl/surface.h"

struct GLFWwindow;

namespace tandem::viewer {

/// A window on the desktop.
class Window final : public Surface {
 public:
  /// @param size Width and height. Without one it takes most of the screen.
  /// @throws std::runtime_error if there is no display, or it has no OpenGL 3.3.
  explicit Window(std::optional<std::pair<int, int>> size);
  ~Window() override;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  void set_title(const std::string& title);
  [[nodiscard]] bool closed() const;
  /// Waits for the user to do something. Returns whether they have, since the last call.
  bool AwaitInput(std::chrono::duration<double> patience);

  void BeginFrame() override;
  void EndFrame() override;
  [[nodiscard]] bool can_smooth() const override { return has_graphics_card_; }

 private:
  // A key that goes down or up, or a character.
  struct Keystroke {
    int key = 0;
    int action = 0;
    int modifiers = 0;
    unsigned character = 0;
  };

  static Window& Stir(GLFWwindow* window);
  void Listen();
  void DeliverKeystrokes();

  GLFWwindow* window_;
  bool has_graphics_card_;
  bool stirred_ = true;
  std::deque<Keystroke> keystrokes_;
};

}  // namespace tandem::viewer
