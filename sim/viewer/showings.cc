#include "sim/viewer/showings.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <system_error>
#include <thread>

#include <stb_image_write.h>

#include "sim/viewer/film.h"
#include "sim/viewer/gl/offscreen.h"
#include "sim/viewer/model/headline.h"
#include "sim/viewer/viewer.h"

namespace tandem::viewer {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kShortestFrame = std::chrono::milliseconds(16);

void Settle(Viewer& viewer) {
  for (int i = 0; i < Viewer::kFramesToSettle; ++i) viewer.DrawFrame();
}

void WritePng(const Image& image, const std::string& path) {
  std::ofstream file(path, std::ios::binary);
  const auto write = [](void* stream, void* bytes, int size) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(write, &file, image.width, image.height, sizeof(Image::Pixel),
                             image.pixels.data(), 0) == 0 ||
      !file.flush()) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  }
}

}  // namespace

void ShowInWindow(Desk& desk, Window& window, const std::string& landmarks) {
  window.set_title("Tandem: " + TitleOf(desk.session.board()));
  Viewer viewer(window, desk);
  int frames_owed = 0;
  for (Clock::time_point before = Clock::now(); !window.closed();) {
    std::this_thread::sleep_until(before + kShortestFrame);
    const bool stirred = window.AwaitInput(frames_owed > 0 ? Clock::duration() : kShortestFrame);
    const Clock::time_point now = Clock::now();
    if (desk.session.Update(now - std::exchange(before, now)) || stirred)
      frames_owed = Viewer::kFramesToSettle;
    if (frames_owed == 0) continue;
    --frames_owed;
    viewer.DrawFrame();
    if (!landmarks.empty()) viewer.landmarks().Save(landmarks);
  }
}

void ShowAsPicture(Desk& desk, Size size, const std::string& path) {
  Offscreen surface(size.first, size.second);
  Viewer viewer(surface, desk);
  Settle(viewer);
  WritePng(surface.Read(), path);
}

void ShowAsFilm(Desk& desk, Size size, Time until, const std::string& path) {
  Session& session = desk.session;
  Offscreen surface(size.first, size.second);
  Viewer viewer(surface, desk);
  Film film(path, size.first, size.second);
  if (session.now() < session.end()) session.SetPlaying(true);
  Settle(viewer);
  film.Add(surface.Read());
  while (session.playing() && session.now() < until) {
    session.Update(FromSeconds(1.0 / Film::kFramesPerSecond));
    viewer.DrawFrame();
    film.Add(surface.Read());
  }
  film.Finish();
}

}  // namespace tandem::viewer
