#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tandem {

/// A place on a grid, counted from 0 at the top left.
struct Square {
  int x = 0;
  int y = 0;

  friend auto operator<=>(const Square&, const Square&) = default;
};

/// A board with things and agents on it. An environment that has one is drawn by the viewer.
/// Every member that changes a square throws `std::out_of_range` for one that is off the board.
class Grid {
 public:
  static constexpr int kLongestSide = 1000;
  static constexpr std::size_t kMostKinds = 32;

  struct Kind {
    std::string name;
    std::uint32_t colour;  ///< 0xRRGGBB.
    bool solid = false;    ///< It fills its square, as a wall does.
  };
  /// An index into `kinds()`.
  using Thing = std::size_t;

  /// @throws std::invalid_argument for a side that is not from 1 to the limit.
  Grid(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool Contains(Square square) const;
  /// Whether it is on the board, and nothing solid is there. Agents may share a square.
  [[nodiscard]] bool IsOpen(Square square) const;

  /// @throws std::invalid_argument past the limit.
  Thing AddKind(Kind kind);
  [[nodiscard]] const std::vector<Kind>& kinds() const { return kinds_; }
  /// A square has one of each kind at most.
  void Put(Thing thing, Square square);
  /// Says whether there was one to take.
  bool Take(Thing thing, Square square);
  [[nodiscard]] bool Has(Thing thing, Square square) const;

  void Place(const std::string& agent, Square square);
  void Remove(const std::string& agent);
  [[nodiscard]] const std::map<std::string, Square>& agents() const { return agents_; }

  /// A line for the viewer to show with it, such as the score.
  void set_caption(std::string caption);
  [[nodiscard]] const std::string& caption() const { return caption_; }
  /// Rises with each change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  [[nodiscard]] std::size_t IndexOf(Square square) const;

  int width_;
  int height_;
  std::vector<Kind> kinds_;
  std::vector<std::uint32_t> things_;  // For each square, a bit for each kind.
  std::uint32_t solid_ = 0;
  std::map<std::string, Square> agents_;
  std::string caption_;
  std::uint64_t revision_ = 0;
};

}  // namespace tandem
