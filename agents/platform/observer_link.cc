#include "agents/platform/observer_link.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>

namespace tandem {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatience = 30s;

std::string CommandLineOf(int pid) {
  std::string words(
      std::istreambuf_iterator<char>(std::ifstream(fmt::format("/proc/{}/cmdline", pid)).rdbuf()),
      {});
  std::ranges::replace(words, '\0', ' ');
  return words;
}

Socket::Listener Choose(std::optional<int> pid) {
  std::vector<Socket::Listener> runs = Socket::FindRuns();
  if (pid) std::erase_if(runs, [&](const Socket::Listener& run) { return run.pid != pid; });
  if (runs.size() == 1) return runs.front();
  if (runs.empty()) {
    throw std::runtime_error(
        fmt::format("{}\nhint: start one with `tandem run`; a lone .asl file also needs --paused, "
                    "--view or --record",
                    pid ? fmt::format("process {} is not a run of yours", *pid)
                        : "you have no run on this machine"));
  }
  std::string message = "you have several runs on this machine\nhint: choose one:";
  for (const Socket::Listener& run : runs)
    message += fmt::format("\n  --pid {}  {}", run.pid, CommandLineOf(run.pid));
  throw std::runtime_error(message);
}

class LocalLine final : public ObserverLink::Line {
 public:
  explicit LocalLine(const std::string& address)
      : socket_(Socket::Connect(address, Socket::Callers::kObservers)) {}

  [[nodiscard]] bool IsAlive() const override {
    return std::ranges::count(Socket::FindRuns(), socket_.address(), &Socket::Listener::address) >
           0;
  }
  void Send(const observed::Command& command) override {
    socket_.Send<observed::Command>({command});
  }
  std::optional<observed::Bulletin> Receive(std::chrono::milliseconds timeout) override {
    auto packet = socket_.Receive<observed::Bulletin>(-1, timeout);
    if (!packet) return std::nullopt;
    return std::move(packet->body);
  }

 private:
  Socket socket_;
};

}  // namespace

ObserverLink::ObserverLink(std::optional<int> pid)
    : line_(std::make_unique<LocalLine>(Choose(pid).address)) {}

observed::Bulletin ObserverLink::Ask(const observed::Command& command) {
  Send(command);
  for (const auto deadline = std::chrono::steady_clock::now() + kPatience;
       std::chrono::steady_clock::now() < deadline;) {
    const bool was_alive = IsAlive();
    if (auto bulletin = Receive(200ms)) return std::move(*bulletin);
    if (!was_alive) throw std::runtime_error("the run ended before it could answer");
  }
  throw std::runtime_error(
      "the run does not answer\nhint: one of its processes is stopped, or is in a query that does "
      "not end");
}

}  // namespace tandem
