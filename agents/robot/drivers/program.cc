#include "agents/robot/drivers/program.h"

#include <array>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tandem::robot {
namespace {

// The parent has threads, so only calls that are safe in a signal handler may be made here.
[[noreturn]] void BecomeDriver(pid_t parent, int socket, const char* program) {
  constexpr int kCouldNotRun = 127;

  for (const int heeded : {SIGTERM, SIGALRM}) signal(heeded, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(kCouldNotRun);  // It died before that took effect.

  for (const int stream : {STDIN_FILENO, STDOUT_FILENO}) {
    dup2(socket, stream);
    fcntl(stream, F_SETFD, 0);  // In case `socket` had that number already.
  }
  // The parent's other sockets must close when it closes them.
  close_range(STDERR_FILENO + 1, ~0U, 0);
  execl(program, program, nullptr);
  _exit(kCouldNotRun);
}

}  // namespace

void RequireDriver(const std::filesystem::path& program, const arms::franka::Settings& settings) {
  if (auto bad = FindBadSetting(settings)) throw std::invalid_argument(*bad);
  if (access(program.c_str(), X_OK) == 0) return;
  throw std::runtime_error(fmt::format(
      "this build of Tandem has no driver for a Panda ({} is missing): install libfranka 0.9.2, "
      "and build share/tandem/franka-driver (docs/installing.md)",
      program.string()));
}

DriverProgram::DriverProgram(const std::filesystem::path& program) {
  const std::string failure = "cannot start " + program.string();
  std::array ends = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  channel_.emplace(Descriptor(ends[0], failure));
  const Descriptor far_end(ends[1], failure);

  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), failure);
  if (pid_ == 0) BecomeDriver(parent, far_end.number(), program.c_str());
}

std::string DriverProgram::Kill() {
  if (pid_ > 0) {
    kill(pid_, SIGKILL);  // One that is already on its way out keeps its own status.
    while (waitpid(pid_, &status_, 0) < 0 && errno == EINTR) continue;
    pid_ = -1;
  }
  if (WIFEXITED(status_)) {
    return fmt::format("the driver's program exited with status {}", WEXITSTATUS(status_));
  }
  return fmt::format("the driver's program was killed by signal {} ({})", WTERMSIG(status_),
                     strsignal(WTERMSIG(status_)));
}

}  // namespace tandem::robot
