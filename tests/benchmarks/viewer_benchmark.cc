// The first screen of a replay, in a real window of 1600x900 on software OpenGL.

#include <cstdlib>

#include <benchmark/benchmark.h>

#include "sim/viewer/gl/window.h"
#include "sim/viewer/viewer.h"
#include "tests/support/virtual_display.h"

namespace tandem::testing {
namespace {

constexpr int kFrames = 600;

void DrawFrames(benchmark::State& state) {
  const ScratchFolder folder;
  Tandem({"run", "factory", "--headless", "--record", folder / "run.db"});
  const VirtualDisplay display;
  setenv("DISPLAY", display.name().c_str(), 1);
  setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);

  viewer::Session session(folder / "run.db");
  viewer::Desk desk{.session = session};
  viewer::Window window(std::pair(1600, 900));
  viewer::Viewer viewer(window, desk);
  viewer.DrawFrame();
  session.SetPlaying(true);
  while (state.KeepRunning()) {
    window.AwaitInput({});
    session.Update(session.end() / kFrames);
    viewer.DrawFrame();
  }
  state.counters["frames"] = {kFrames, benchmark::Counter::kIsRate};
}

BENCHMARK(DrawFrames)
    ->Name("viewer/frame")
    ->Iterations(kFrames)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tandem::testing
