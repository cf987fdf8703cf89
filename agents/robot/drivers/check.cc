#include "agents/robot/drivers/check.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "agents/robot/drivers/program.h"
#include "agents/robot/drivers/protocol.h"

namespace tandem::robot {
namespace {

using arms::franka::Part;
using driver_protocol::Findings;

/// @throws std::runtime_error, saying why, if the program gives no findings.
Findings AwaitFindings(DriverProgram& program, std::chrono::duration<double> patience) {
  constexpr std::chrono::milliseconds kTick{50};
  Channel& channel = program.channel();
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    if (const auto line = channel.Receive()) return driver_protocol::Decode<Findings>(*line);
    if (channel.closed()) throw std::runtime_error(program.Kill());
    if (std::chrono::steady_clock::now() - start > patience) {
      throw std::runtime_error(fmt::format("no answer in {:.1f} s", patience.count()));
    }
    WaitForAny({channel.events()}, kTick);
  }
}

}  // namespace

Findings CheckArm(const std::filesystem::path& program, const arms::franka::Settings& settings,
                  const Patience& patience) {
  RequireDriver(program, settings);
  Findings all;
  // Nothing is gripped, so the tool has no more to do than the arm.
  const auto for_tool = std::min(patience.arm, patience.tool);
  for (const auto& [part, time] :
       {std::pair(Part::kComputer, patience.program), std::pair(Part::kArm, patience.arm),
        std::pair(Part::kTool, for_tool)}) {
    Findings findings;
    try {
      DriverProgram child(program);
      child.channel().Send(Encode(driver_protocol::Commission{settings, part}));
      findings = AwaitFindings(child, time);
    } catch (const std::runtime_error& error) {
      findings = Unanswered(part, error.what(), settings);
    }
    all.insert(all.end(), findings.begin(), findings.end());
  }
  return all;
}

}  // namespace tandem::robot
