// An action that takes simulated time, gives a value, and can fail.

#include <string>

#include "agents/project/extensions.h"

namespace {

tandem::Task<std::string> PrintLabel(std::string shape) {
  co_await tandem::Sleep(tandem::FromSeconds(0.5));
  co_return "lot7_" + shape;
}

tandem::Outcome CheckWeight(double kilograms) {
  if (kilograms > 3) return tandem::Failure("too_heavy", "the arm lifts 3 kg at most");
  return true;
}

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  extensions.AddAction("shop.print_label", PrintLabel);
  extensions.AddAction("shop.check_weight", CheckWeight);
}
