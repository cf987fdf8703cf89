#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/simulated_camera.h"

namespace tandem::emulator {

/// Serves a cell's cameras over HTTP as motion JPEG, as network cameras do: raw colour, with no
/// depth. Pictures are drawn on its own threads, and only for those who are watching.
class VideoServer {
 public:
  /// @throws std::invalid_argument unless `address` is a loopback address; std::runtime_error if it
  /// is in use.
  VideoServer(const robot::Cell& cell, const std::string& address);
  ~VideoServer();

  [[nodiscard]] std::string UrlOf(const std::string& camera) const;

  /// Makes `shots`, one for each of the cell's cameras, the next pictures. It never waits.
  void Show(std::vector<sim::Shot> shots);

 private:
  class Service;
  std::string address_;
  std::unique_ptr<Service> service_;
};

}  // namespace tandem::emulator
