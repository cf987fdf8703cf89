#pragma once

namespace tandem::arms::franka {

/// Whether the kernel is built with PREEMPT_RT, by the test that libfranka applies.
[[nodiscard]] bool KernelIsRealtime();

/// Whether a thread of this process may have the highest real-time priority.
[[nodiscard]] bool CanTakeTopPriority();

/// Gives up that right for good, for the calling thread and those that it starts. libfranka takes
/// the priority even when told to do without, and one of its calls spinning there starves the rest
/// of the computer.
/// @throws std::system_error if the kernel will not have it.
void GiveUpRealtimePriority();

}  // namespace tandem::arms::franka
