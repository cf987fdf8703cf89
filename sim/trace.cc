#include "sim/trace.h"

#include <system_error>

#include <fmt/format.h>

namespace tandem::sim {

Trace::Trace(std::string path, const World& world)
    : path_(std::move(path)), world_(world), file_(path_) {
  for (const SimulatedArm& arm : world.arms())
    columns_ = std::max(columns_, arm.kinematics().dof());
  file_ << "time,arm,holding";
  for (int joint = 1; joint <= columns_; ++joint) file_ << ",q" << joint;
  file_ << '\n';
  WriteRows();
}

// A name is letters, digits and underscores, so it needs no quoting.
void Trace::WriteRows() {
  fmt::memory_buffer rows;
  const auto out = std::back_inserter(rows);
  for (const SimulatedArm& arm : world_.arms()) {
    fmt::format_to(out, "{:.6f},{},", ToSeconds(world_.time()), arm.name());
    if (arm.held_piece()) fmt::format_to(out, "{}", *arm.held_piece());
    for (const double angle : arm.state().q) fmt::format_to(out, ",{:.7f}", angle);
    fmt::format_to(out, "{:,<{}}\n", "", columns_ - arm.kinematics().dof());
  }
  file_.write(rows.data(), static_cast<std::streamsize>(rows.size()));
  Check();
}

void Trace::Flush() {
  file_.flush();
  Check();
}

void Trace::Check() const {
  if (!file_) throw std::system_error(errno, std::generic_category(), "cannot write " + path_);
}

}  // namespace tandem::sim
