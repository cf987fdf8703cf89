#include "agents/environment/grid.h"

#include <stdexcept>

namespace tandem {
namespace {

std::uint32_t Bit(Grid::Thing thing) { return thing < Grid::kMostKinds ? 1U << thing : 0; }

}  // namespace

Grid::Grid(int width, int height) : width_(width), height_(height) {
  if (width < 1 || height < 1 || width > kLongestSide || height > kLongestSide) {
    throw std::invalid_argument("a grid's sides are from 1 to " + std::to_string(kLongestSide));
  }
  things_.resize(static_cast<std::size_t>(width) * height);
}

bool Grid::Contains(Square square) const {
  return 0 <= square.x && square.x < width_ && 0 <= square.y && square.y < height_;
}

std::size_t Grid::IndexOf(Square square) const {
  if (!Contains(square)) {
    throw std::out_of_range("the square " + std::to_string(square.x) + ", " +
                            std::to_string(square.y) + " is off the grid");
  }
  return static_cast<std::size_t>(square.y) * width_ + square.x;
}

bool Grid::IsOpen(Square square) const {
  return Contains(square) && (things_[IndexOf(square)] & solid_) == 0;
}

Grid::Thing Grid::AddKind(Kind kind) {
  if (kinds_.size() == kMostKinds) {
    throw std::invalid_argument("a grid has at most " + std::to_string(kMostKinds) +
                                " kinds of thing");
  }
  if (kind.solid) solid_ |= Bit(kinds_.size());
  kinds_.push_back(std::move(kind));
  ++revision_;
  return kinds_.size() - 1;
}

void Grid::Put(Thing thing, Square square) {
  things_[IndexOf(square)] |= Bit(thing);
  ++revision_;
}

bool Grid::Take(Thing thing, Square square) {
  const bool had = Has(thing, square);
  things_[IndexOf(square)] &= ~Bit(thing);
  ++revision_;
  return had;
}

bool Grid::Has(Thing thing, Square square) const {
  return Contains(square) && (things_[IndexOf(square)] & Bit(thing)) != 0;
}

void Grid::Place(const std::string& agent, Square square) {
  static_cast<void>(IndexOf(square));
  agents_[agent] = square;
  ++revision_;
}

void Grid::Remove(const std::string& agent) { revision_ += agents_.erase(agent); }

void Grid::set_caption(std::string caption) {
  caption_ = std::move(caption);
  ++revision_;
}

}  // namespace tandem
