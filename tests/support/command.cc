#include "tests/support/command.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/eventually.h"

namespace tandem::testing {

Command::Command(std::vector<std::string> words) {
  std::array<int, 2> pipe_ends{};
  if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  output_ = pipe_ends[0];
  std::array<int, 2> keyboard{};
  if (pipe2(keyboard.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  input_ = keyboard[1];
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, keyboard[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, pipe_ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (folder_ / "err").c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  // No test may open a window on the desktop of whoever runs it.
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");

  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const int error = posix_spawnp(&pid_, argv[0], &files, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(keyboard[0]);
  close(pipe_ends[1]);
  if (error != 0) throw std::runtime_error("cannot run " + words[0]);
}

Command::~Command() {
  if (pid_ != 0) {
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  close(input_);
  close(output_);
}

bool Command::ReadByte() {
  char byte = 0;
  if (read(output_, &byte, 1) != 1) return false;
  out_ += byte;
  return true;
}

std::string Command::AwaitLine() {
  std::string line;
  while (ReadByte() && out_.back() != '\n') line += out_.back();
  return line;
}

void Command::AwaitError(const std::string& text, int times) const {
  Eventually("'" + text + "'", [&] {
    const std::string written = folder_.Read("err");
    int found = 0;
    for (auto at = written.find(text); at != std::string::npos; at = written.find(text, at + 1)) {
      ++found;
    }
    return found >= times;
  });
}

void Command::Type(const std::string& text) const {
  if (write(input_, text.data(), text.size()) < 0) throw std::runtime_error("cannot type");
}

// Its children share the pipe, so this returns only when they too have gone.
Command::Result Command::Finish() {
  close(std::exchange(input_, -1));
  while (ReadByte()) {
  }
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out_,
          folder_.Read("err")};
}

Command::Result Tandem(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), kTandem);
  return Command(std::move(arguments)).Finish();
}

}  // namespace tandem::testing
