#pragma once

namespace tandem::viewer {

/// On the screen, in pixels, with y down.
struct Point {
  float x = 0;
  float y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
  friend bool operator==(Point a, Point b) = default;
};

struct Box {
  Point min;
  Point max;

  [[nodiscard]] static Box At(Point corner, Point size) { return {corner, corner + size}; }
  [[nodiscard]] static Box Around(Point centre, Point size) {
    return At(centre - size * 0.5F, size);
  }

  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] float width() const { return max.x - min.x; }
  [[nodiscard]] float height() const { return max.y - min.y; }
  [[nodiscard]] Point centre() const { return (min + max) * 0.5F; }

  [[nodiscard]] bool Contains(Point p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y;
  }
  [[nodiscard]] bool Overlaps(const Box& other) const {
    return min.x < other.max.x && other.min.x < max.x && min.y < other.max.y && other.min.y < max.y;
  }
  [[nodiscard]] Box Inset(float x, float y) const { return {min + Point{x, y}, max - Point{x, y}}; }

  /// Each takes a strip off one side, and returns the strip.
  Box CutTop(float height) {
    min.y += height;
    return {{min.x, min.y - height}, {max.x, min.y}};
  }
  Box CutBottom(float height) {
    max.y -= height;
    return {{min.x, max.y}, {max.x, max.y + height}};
  }
  Box CutLeft(float width) {
    min.x += width;
    return {{min.x - width, min.y}, {min.x, max.y}};
  }
  Box CutRight(float width) {
    max.x -= width;
    return {{max.x, min.y}, {max.x + width, max.y}};
  }
};

}  // namespace tandem::viewer
