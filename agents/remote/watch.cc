#include "agents/remote/watch.h"

#include <fmt/format.h>

#include "agents/remote/dialler.h"

namespace tandem::remote {
namespace {

constexpr std::chrono::seconds kPatienceAtFirst(10);
constexpr std::chrono::seconds kPatienceWithLostLink(30);

void TellUser(const std::string& line) { fmt::print(stderr, "{}\n", line); }

class RemoteLine final : public ObserverLink::Line {
 public:
  RemoteLine(const Endpoint& run, std::optional<Key> key)
      : dialler_(run, std::move(key), "", TellUser) {
    while (!is_admitted_) {
      Gather(kPatienceAtFirst);
      if (is_admitted_) break;
      if (const auto& ending = dialler_.ending()) {
        throw std::runtime_error(ending->empty() ? "the run has ended" : *ending);
      }
      if (dialler_.silence() > kPatienceAtFirst) {
        throw std::runtime_error(fmt::format(
            "no run answers at {}\nhint: start one with `tandem run --listen`", run.ToString()));
      }
    }
  }

  [[nodiscard]] bool IsAlive() const override {
    return !bulletins_.empty() ||
           (!dialler_.ending() && dialler_.silence() < kPatienceWithLostLink);
  }

  void Send(const observed::Command& command) override {
    wire::Consignment consignment;
    *consignment.mutable_command() = command;
    dialler_.Send(consignment);
  }

  std::optional<observed::Bulletin> Receive(std::chrono::milliseconds timeout) override {
    if (bulletins_.empty()) Gather(timeout);
    if (bulletins_.empty()) return std::nullopt;
    observed::Bulletin first = std::move(bulletins_.front());
    bulletins_.pop_front();
    return first;
  }

 private:
  void Gather(std::chrono::milliseconds timeout) {
    dialler_.Wait(timeout);
    for (wire::Consignment& come : dialler_.Pump()) {
      is_admitted_ = true;
      if (!come.notice().empty()) TellUser(come.notice());
      if (come.has_bulletin()) bulletins_.push_back(std::move(*come.mutable_bulletin()));
    }
  }

  Dialler dialler_;
  bool is_admitted_ = false;
  std::deque<observed::Bulletin> bulletins_;
};

}  // namespace

ObserverLink Watch(std::optional<int> pid, const std::string& address, const std::string& key) {
  if (address.empty()) return ObserverLink(pid);
  return ObserverLink(std::make_unique<RemoteLine>(
      Endpoint::Parse(address), key.empty() ? std::nullopt : std::optional(ReadKey(key))));
}

}  // namespace tandem::remote
