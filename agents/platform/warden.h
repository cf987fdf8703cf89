#pragma once

#include <string>

#include "agents/platform/wire.pb.h"

namespace tandem {

/// Whoever starts a run's processes, as the hub sees it. It fences a participant by ending its
/// process and calling `Hub::Bury`, which it may do from any of these.
class Warden {
 public:
  /// One that had started well says that it cannot go on. Unless it is fenced, the run ends.
  virtual void OnCrash(const std::string& participant, const std::string& cause) = 0;
  /// One has given no sign of life for `Hub::kLongestSilence`, or has yet to join after that long.
  /// Unless it is fenced, this is called again soon.
  virtual void OnSilence(const std::string& participant, bool has_joined) = 0;

  // These two come at the same points of a run, whatever its speed.

  virtual void AfterTurn(const std::string& participant) = 0;
  virtual void OnFed(int pieces) = 0;

 protected:
  ~Warden() = default;
};

}  // namespace tandem
