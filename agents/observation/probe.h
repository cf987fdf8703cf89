#pragma once

#include <cstddef>

#include "agents/observation/control.pb.h"

namespace tandem {

/// A term's text is cut short after this many bytes, so that a huge one costs no more to watch.
inline constexpr std::size_t kLongestShown = 2000;

/// Shows the inside of one process to observers, and makes the changes that they ask for. Unless it
/// is given an edit, it changes nothing that the process will do.
class Probe {
 public:
  virtual ~Probe() = default;

  /// The process's publisher already knows whether it is watched.
  virtual void Obey(const observed::Order& order) = 0;
  /// The process has come to rest, and is watched: publishes the states that have changed.
  virtual void Flush() = 0;
};

}  // namespace tandem
