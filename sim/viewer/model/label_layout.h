#pragma once

#include <optional>
#include <vector>

namespace tandem::viewer {

/// A rectangle of a picture, in pixels.
struct Area {
  [[nodiscard]] float right() const { return left + width; }
  [[nodiscard]] float bottom() const { return top + height; }
  [[nodiscard]] bool Overlaps(const Area& other) const {
    return left < other.right() && other.left < right() && top < other.bottom() &&
           other.top < bottom();
  }

  float left;
  float top;
  float width;
  float height;
};

/// Finds room for labels, one after another, so that none covers another or leaves the picture.
class LabelLayout {
 public:
  enum class Side : bool { kBelow, kAbove };

  explicit LabelLayout(const Area& picture) : picture_(picture) {}

  /// Keeps labels off `area`.
  void Reserve(const Area& area) { taken_.push_back(area); }

  /// Beside `subject`, on that side if it can. Nothing if there is no room, or if the subject is
  /// out of the picture.
  std::optional<Area> Place(const Area& subject, float width, float height,
                            Side side = Side::kBelow);

 private:
  Area picture_;
  std::vector<Area> taken_;
};

}  // namespace tandem::viewer
