// A detector that builds on the stock one: it calls a piece that is too thin unknown.

#include <memory>
#include <vector>

#include "agents/robot/extensions.h"
#include "vision/contour_detector.h"

namespace {

namespace vision = tandem::vision;

class Gauge final : public vision::ContourDetector {
 public:
  using ContourDetector::ContourDetector;

  [[nodiscard]] vision::Findings Detect(const vision::Frame& frame,
                                        const vision::Search& search) const override {
    constexpr double kLeastHeight = 0.015;
    vision::Findings findings = ContourDetector::Detect(frame, search);
    for (vision::Detection& piece : findings.pieces) {
      if (piece.p_WP.z() - search.surface_z < kLeastHeight) piece.shape = vision::kUnknownShape;
    }
    return findings;
  }
};

}  // namespace

extern "C" void TandemExtend(tandem::Extensions& extensions) {
  tandem::robot::AddDetector(extensions, "gauge", [](const std::vector<vision::Shape>& shapes) {
    return std::make_unique<Gauge>(shapes);
  });
}
