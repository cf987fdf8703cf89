#include "sim/viewer/model/run_link.h"

#include "agents/platform/observer_link.h"

namespace tandem::viewer {
namespace {

class LocalRun final : public RunLink {
 public:
  explicit LocalRun(std::optional<int> pid) : link_(pid) {}

  observed::Bulletin Ask(const observed::Command& command) override { return link_.Ask(command); }
  void Send(const observed::Command& command) override { link_.Send(command); }
  std::optional<observed::Bulletin> Receive() override {
    return link_.Receive(std::chrono::milliseconds::zero());
  }
  [[nodiscard]] bool IsAlive() const override { return link_.IsAlive(); }

 private:
  ObserverLink link_;
};

}  // namespace

std::unique_ptr<RunLink> FindRun(std::optional<int> pid) { return std::make_unique<LocalRun>(pid); }

}  // namespace tandem::viewer
