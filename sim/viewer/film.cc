#include "sim/viewer/film.h"

#include <span>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tandem::viewer {

Film::Film(std::string path, int width, int height) : path_(std::move(path)) {
  // Players want 4:2:0, which needs an even size. "file:" keeps a name from being a flag or a URL.
  std::vector<std::string> words = {"ffmpeg",
                                    "-loglevel",
                                    "error",
                                    "-y",
                                    "-f",
                                    "rawvideo",
                                    "-pixel_format",
                                    "rgba",
                                    "-video_size",
                                    fmt::format("{}x{}", width, height),
                                    "-framerate",
                                    std::to_string(kFramesPerSecond),
                                    "-i",
                                    "-",
                                    "-vf",
                                    "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p",
                                    "file:" + path_};
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // Unlike a pipe, a socket can be written to with no SIGPIPE if ffmpeg has gone.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot run ffmpeg");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  const int error = posix_spawnp(&ffmpeg_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[0]);
  input_ = ends[1];
  if (error == 0) return;
  close(input_);
  throw std::runtime_error(fmt::format(
      "cannot run ffmpeg: {}\nhint: --video needs it; on Debian, `sudo apt install ffmpeg`",
      std::generic_category().message(error)));
}

Film::~Film() {
  if (input_ >= 0) Close();
}

void Film::Add(const Image& frame) {
  for (auto rest = std::as_bytes(std::span(frame.pixels)); !rest.empty();) {
    const ssize_t sent = send(input_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw std::runtime_error("ffmpeg could not write " + path_);
    rest = rest.subspan(std::max<ssize_t>(sent, 0));
  }
}

void Film::Finish() {
  if (!Close()) throw std::runtime_error("ffmpeg could not write " + path_);
}

bool Film::Close() {
  close(std::exchange(input_, -1));
  int status = 0;
  return waitpid(ffmpeg_, &status, 0) == ffmpeg_ && status == 0;
}

}  // namespace tandem::viewer
