#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/board.h"
#include "agents/robot/cell/scene.pb.h"
#include "sim/viewer/model/image.h"

namespace tandem::robot {
struct Cell;
}
namespace tandem::sim {
class Scenery;
}

namespace tandem::viewer {

/// Draws a camera's frames again, from how things stood when it took them.
class Darkroom {
 public:
  enum class Channel : std::uint8_t { kColour, kDepth, kSegmentation };

  struct Print {
    Image image;
    std::string legend;  ///< What its shades mean, if that needs saying.
  };

  explicit Darkroom(const robot::Cell& cell);
  ~Darkroom();

  /// In the cell's order.
  [[nodiscard]] const std::vector<std::string>& cameras() const { return cameras_; }
  [[nodiscard]] Print Develop(const observed::Exposure& exposure, std::size_t camera,
                              Channel channel);
  /// For a real camera. A damaged picture gives one black pixel.
  [[nodiscard]] static Print Develop(const observed::Photograph& photograph, Channel channel);

 private:
  std::vector<std::string> cameras_;
  std::unique_ptr<sim::Scenery> scenery_;
};

/// What agents made of the very frame that `camera` took at `time`. The key is the agent.
[[nodiscard]] std::vector<Observed<observed::Sighting>> SightingsIn(const std::string& camera,
                                                                    Time time, const Board& board);

/// As in "arm2 found: circle, square".
[[nodiscard]] std::string DescribeFindings(const Observed<observed::Sighting>& sighting);

}  // namespace tandem::viewer
