#pragma once

namespace tandem::emulator {

/// What has happened to one emulated arm, injected faults included.
struct Tally {
  int motions = 0;       ///< That were started.
  int reflexes = 0;      ///< Of any cause, a bad command as well as a collision.
  int lost_packets = 0;  ///< Cycles of a motion for which no command came in time.
};

}  // namespace tandem::emulator
