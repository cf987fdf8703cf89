// The process of `tandem doctor`. The launcher gives it the cell on standard input.

#include <iostream>
#include <iterator>

#include <fmt/format.h>

#include "agents/robot/real/examination.h"

int main() {
  namespace robot = tandem::robot;
  try {
    bool is_healthy = true;
    robot::Examine(robot::UnpackWorldSetup({std::istreambuf_iterator(std::cin), {}}),
                   [&](const std::string& device, const robot::Finding& finding) {
                     is_healthy = is_healthy && finding.passed;
                     std::cout << fmt::format("{:4} {} {}: {}{}{}\n",
                                              finding.passed ? "ok" : "FAIL", device, finding.name,
                                              finding.detail,
                                              finding.cure.empty() ? "" : ". Cure: ", finding.cure)
                               << std::flush;
                   });
    return is_healthy ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
