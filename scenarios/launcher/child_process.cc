#include "scenarios/launcher/child_process.h"

#include <cstring>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tandem::launcher {
namespace {

constexpr int kCouldNotRun = 127;

int Checked(int result, const std::string& what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

// The launcher has threads, so only calls that are safe in a signal handler may be made here.
[[noreturn]] void BecomeChild(pid_t parent, char* const* argv, const char* log) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(kCouldNotRun);  // It died before that took effect.
  for (const int from_the_terminal : {SIGINT, SIGHUP}) signal(from_the_terminal, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (*log != '\0') {
    constexpr int kFlags = O_RDWR | O_CLOEXEC;
    const int nothing = open("/dev/null", kFlags);
    if (dup2(nothing, STDIN_FILENO) < 0 || dup2(nothing, STDOUT_FILENO) < 0 ||
        dup2(open(log, kFlags | O_CREAT | O_TRUNC, 0666), STDERR_FILENO) < 0) {
      _exit(kCouldNotRun);
    }
  }
  execv(argv[0], argv);
  _exit(kCouldNotRun);
}

}  // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::filesystem::path& log) {
  const std::string failure = "cannot run " + program.string();
  Checked(access(program.c_str(), X_OK), failure);
  arguments.insert(arguments.begin(), program);
  std::vector<char*> argv;
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  const pid_t parent = getpid();
  pid_ = Checked(fork(), failure);
  if (pid_ == 0) BecomeChild(parent, argv.data(), log.c_str());
}

ChildProcess::~ChildProcess() { Kill(); }

void ChildProcess::Kill() {
  if (status_) return;
  kill(pid_, SIGKILL);
  int status = 0;
  waitpid(pid_, &status, 0);
  status_ = status;
}

// A thread's state follows its name, which is in brackets and may have any character.
bool ChildProcess::IsFrozen(bool has_heart) const {
  std::string states;
  std::error_code gone;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", pid_), gone)) {
    std::string line;
    std::getline(std::ifstream(thread.path() / "stat"), line);
    if (const std::size_t end = line.rfind(") "); end != std::string::npos) states += line[end + 2];
  }
  constexpr const char* kRunnableOnDiskOrTraced = "RDt";
  if (states.find_first_of(kRunnableOnDiskOrTraced) != std::string::npos) return false;
  return has_heart || states.find('T') != std::string::npos;
}

bool ChildProcess::HasEnded() {
  if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) status_ = status;
  return status_.has_value();
}

std::string ChildProcess::DescribeEnd() const {
  const int status = status_.value();
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

SignalWatch::SignalWatch() {
  // A child that is only paused, as by a debugger, has not ended.
  struct sigaction on_child{};
  on_child.sa_flags = SA_NOCLDSTOP;
  sigaction(SIGCHLD, &on_child, nullptr);

  sigset_t watched;
  sigemptyset(&watched);
  for (const int signal : {SIGINT, SIGTERM, SIGPIPE, SIGCHLD}) sigaddset(&watched, signal);
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&watched, SIGHUP);  // As it is under nohup.
  sigprocmask(SIG_BLOCK, &watched, &previous_mask_);
  descriptor_ = Checked(signalfd(-1, &watched, SFD_NONBLOCK | SFD_CLOEXEC), "cannot watch signals");
}

SignalWatch::~SignalWatch() {
  Take(std::chrono::milliseconds::zero());
  close(descriptor_);
  sigprocmask(SIG_SETMASK, &previous_mask_, nullptr);
}

bool SignalWatch::Take(std::chrono::milliseconds patience) {
  pollfd readable{descriptor_, POLLIN, 0};
  if (poll(&readable, 1, static_cast<int>(patience.count())) <= 0) return false;
  for (signalfd_siginfo info{}; read(descriptor_, &info, sizeof info) > 0;) {
    if (info.ssi_signo != SIGCHLD) stop_signal_ = static_cast<int>(info.ssi_signo);
  }
  return true;
}

}  // namespace tandem::launcher
