#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tandem {

/// A flat world as the viewer is to draw it: a ground with markings, and round figures on that.
/// Lengths are in metres from its centre, with y downward. Colours are 0xRRGGBB.
struct Sketch {
  struct Point {
    double x = 0;
    double y = 0;
  };
  struct Figure {
    Point centre;
    double radius = 0;
    std::uint32_t colour = 0xFFFFFF;
    std::optional<double> heading;  ///< In radians, from x toward y.
    std::string label;
  };

  double width = 0;
  double height = 0;
  std::uint32_t colour = 0;
  std::vector<std::vector<Point>> markings;  ///< Each is a line through its points.
  std::map<std::string, Figure> figures;     ///< A click on one with an agent's name chooses it.
  std::string caption;
};

}  // namespace tandem
