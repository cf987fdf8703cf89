// A behaviour that runs beside an agent's plans, and tells them something through a belief.

#include <chrono>

#include "agents/project/extensions.h"

namespace {

class ShiftBell final : public tandem::Behaviour {
 public:
  explicit ShiftBell(tandem::Agent& agent) : Behaviour(agent, "the shift bell") {}

 private:
  tandem::Task<> Run() override {
    for (int shift = 1; shift <= 3; ++shift) {
      co_await tandem::Sleep(std::chrono::hours(8));
      agent().beliefs().Add(tandem::Literal("shift_over", shift));
    }
  }
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddBehaviour<ShiftBell>("shift_bell");
}
