// `tandem view`: watches a running cell, or replays a recording.

#include <cmath>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <strings.h>

#include "agents/observation/wording.h"
#include "agents/remote/watch.h"
#include "common/command_line.h"
#include "sim/viewer/model/live_run.h"
#include "sim/viewer/showings.h"

namespace tandem::viewer {
namespace {

constexpr Size kPictureSize = {1600, 900};

struct Options {
  std::string recording;
  std::optional<int> pid;
  std::string address;
  std::string key;
  std::optional<double> at;
  std::optional<double> until;
  std::optional<double> speed;
  std::optional<Size> size;
  std::string screenshot;
  std::string video;
  std::string agent;
  std::vector<std::string> show;
  bool launched = false;
  bool redraws = false;
  std::string landmarks;
};

Size ReadSize(const std::string& text) {
  Size size;
  char extra = 0;
  if (std::sscanf(text.c_str(), "%5dx%5d%c", &size.first, &size.second, &extra) != 2 ||
      size.first < 1024 || size.first > 7680 || size.second < 600 || size.second > 4320) {
    throw CLI::ValidationError("--size",
                               fmt::format("expected 1024x600 to 7680x4320, not '{}'", text));
  }
  return size;
}

CLI::Validator AtLeast(double least) {
  return {[least](const std::string& text) {
            double number = 0;
            const bool valid =
                CLI::detail::lexical_cast(text, number) && std::isfinite(number) && number >= least;
            return valid ? "" : fmt::format("expected a number from {}, not '{}'", least, text);
          },
          ""};
}

void AddFlags(CLI::App& app, Options& options) {
  CLI::Option* recording = app.add_option("RECORDING", options.recording,
                                          "Or a scenario to draw, which must come first. With "
                                          "neither, it attaches to your running cell.")
                               ->type_name("");
  app.add_option("--pid", options.pid, "Which `tandem run` to attach to, if you have several")
      ->type_name("PID")
      ->excludes(recording);
  CLI::Option* join =
      app.add_option("--join", options.address, "Attach to the run that listens there")
          ->type_name("HOST:PORT")
          ->excludes(recording, "--pid");
  app.add_option("--key", options.key, "The key to do so with")->type_name("FILE")->needs(join);
  app.add_option("--at", options.at, "Start paused at this simulated time")
      ->type_name("SECONDS")
      ->check(AtLeast(0))
      ->needs(recording);
  app.add_option("--speed", options.speed, "Simulated seconds a second of replay or film (1)")
      ->type_name("X")
      ->check(AtLeast(0.001))
      ->needs(recording);
  app.add_option("--agent", options.agent, "Whose mind to show")->type_name("NAME");
  app.add_option("--show", options.show,
                 fmt::format("Any of: {}", fmt::join(Desk::Showable(), ", ")))
      ->type_name("WHAT")
      ->check(CLI::IsMember(Desk::Showable()).description(""))
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_option_function<std::string>(
         "--size", [&](const std::string& text) { options.size = ReadSize(text); },
         "Of the window, picture or film")
      ->type_name("WxH");
  CLI::Option* screenshot = app.add_option("--screenshot", options.screenshot,
                                           "Write a picture of --at or of the end, and exit")
                                ->type_name("OUT.png");
  CLI::Option* video =
      app.add_option("--video", options.video, "Write a film through ffmpeg, and exit")
          ->type_name("OUT.mp4")
          ->needs(recording)
          ->excludes(screenshot);
  app.add_option("--until", options.until, "End the film at this simulated time")
      ->type_name("SECONDS")
      ->check(AtLeast(0))
      ->needs(video);
  // For the launcher, and for tests.
  app.add_flag("--launched", options.launched)->group("");
  app.add_flag("--redraw", options.redraws)->group("");
  app.add_option("--landmarks", options.landmarks)->group("");
  app.footer(
      "Example:\n  tandem view run.db --at 12.5 --agent arm2 --show plans --screenshot arm2.png");
}

Session Open(const Options& options, LiveRun::Manner manner) {
  if (!options.recording.empty()) return Session(options.recording);
  return Session(
      std::make_unique<LiveRun>(remote::Watch(options.pid, options.address, options.key), manner));
}

void Cue(Session& session, const Options& options) {
  if (options.redraws) session.FollowFile();
  if (options.speed) session.SetSpeed(*options.speed);
  if (options.at) {
    // The end as it is printed may be a little after the end.
    if (*options.at > ToSeconds(session.end()) + 0.05) {
      fmt::print(stderr, "note: {} ends at {}, so that is what is shown\n", options.recording,
                 Describe(session.end()));
    }
    session.Seek(FromSeconds(*options.at));
  } else if (!options.screenshot.empty()) {
    session.SeekEnd();
  } else if (!options.recording.empty()) {
    session.SetPlaying(true);
  }
}

void CheckOutput(const Options& options) {
  for (const std::string& path : {options.screenshot, options.video}) {
    if (std::error_code missing; std::filesystem::equivalent(path, options.recording, missing)) {
      throw std::runtime_error(path + " is the recording itself");
    }
  }
  const std::filesystem::path picture = options.screenshot;
  if (!picture.empty() && strcasecmp(picture.extension().c_str(), ".png") != 0) {
    throw CLI::ValidationError("--screenshot", "expected a name that ends in .png");
  }
  if (options.until && options.until <= options.at)
    throw CLI::ValidationError("--until", "expected a time after that of --at");
}

void CheckAgent(const Session& session, const std::string& agent) {
  if (agent.empty() ||
      !session.playback()
           .History({.topic = TopicOf<observed::Mind>(), .subject = agent, .limit = 1})
           .empty())
    return;
  throw std::runtime_error(fmt::format("the run has no agent called {}\nhint: choose one of: {}",
                                       agent, fmt::join(session.board().Agents(), ", ")));
}

Desk DeskFor(Session& session, const Options& options) {
  Cue(session, options);
  CheckAgent(session, options.agent);
  Desk desk{.session = session, .agent = options.agent};
  for (const std::string& name : options.show) desk.Show(name);
  return desk;
}

void WriteFile(const Options& options) {
  CheckOutput(options);
  Session session = Open(options, LiveRun::Manner::kPeek);
  Desk desk = DeskFor(session, options);
  const Size size = options.size.value_or(kPictureSize);
  if (options.video.empty()) return ShowAsPicture(desk, size, options.screenshot);
  ShowAsFilm(desk, size, options.until ? FromSeconds(*options.until) : kNever, options.video);
}

// A stopped run goes on when its last viewer leaves, so all that can fail comes before attaching.
void Watch(const Options& options) {
  if (!options.launched) CheckAgent(Open(options, LiveRun::Manner::kPeek), options.agent);
  Window window(options.size);
  Session session = Open(options, LiveRun::Manner::kAttach);
  Desk desk = DeskFor(session, options);
  ShowInWindow(desk, window, options.landmarks);
  observed::Command quit;
  quit.set_quit(true);
  if (options.launched) session.Send(quit);
}

}  // namespace
}  // namespace tandem::viewer

int main(int argc, char** argv) {
  CLI::App app("Draws a scenario, watches a running cell, or replays a recording.", "tandem view");
  tandem::viewer::Options options;
  tandem::viewer::AddFlags(app, options);
  try {
    return tandem::RunCommand(app, argc, argv, [&] {
      options.screenshot.empty() && options.video.empty() ? tandem::viewer::Watch(options)
                                                          : tandem::viewer::WriteFile(options);
      return tandem::kDone;
    });
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
  }
  if (options.launched) fmt::print(stderr, "The run goes on headless.\n");
  return tandem::kBadInput;
}
