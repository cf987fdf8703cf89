#pragma once

#include <fstream>
#include <string>

#include "sim/world.h"

namespace tandem::sim {

/// Writes the arms' measured joint angles as CSV, a row for each arm at each step.
/// Each function throws `std::system_error` if the file cannot be written.
class Trace {
 public:
  /// `world` must outlive it.
  Trace(std::string path, const World& world);

  void WriteRows();
  void Flush();

 private:
  void Check() const;

  std::string path_;
  const World& world_;
  int columns_ = 0;
  std::ofstream file_;
};

}  // namespace tandem::sim
