#include "vision/detect/report.h"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tandem::vision {
namespace {

struct Column {
  const char* key;
  const char* unit;
  int decimals;
  double value;
};

std::vector<Column> ColumnsOf(const Detection& piece, Coordinates coordinates) {
  std::vector<Column> columns = {{"u", "px", 2, piece.centroid.x()},
                                 {"v", "px", 2, piece.centroid.y()}};
  if (coordinates == Coordinates::kImageAndWorld) {
    columns.push_back({"x", "m", 5, piece.p_WP.x()});
    columns.push_back({"y", "m", 5, piece.p_WP.y()});
    columns.push_back({"z", "m", 5, piece.p_WP.z()});
  }
  columns.push_back({"yaw", "rad", 3, piece.yaw});
  return columns;
}

}  // namespace

std::string AsJson(const std::vector<Detection>& pieces, Coordinates coordinates) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Detection& piece : pieces) {
    nlohmann::ordered_json& entry = list.emplace_back();
    entry["shape"] = piece.shape;
    for (const Column& column : ColumnsOf(piece, coordinates)) {
      const double scale = std::pow(10, column.decimals);
      entry[column.key] = std::round(column.value * scale) / scale;
    }
  }
  return nlohmann::ordered_json{{"pieces", list}}.dump() + '\n';
}

std::string AsTable(const std::vector<Detection>& pieces, Coordinates coordinates) {
  constexpr int kWidth = 11;
  if (pieces.empty()) return "no pieces found\n";
  std::string table = fmt::format("{:{}}", "shape", kWidth);
  for (const Column& column : ColumnsOf(pieces.front(), coordinates)) {
    table += fmt::format("{:>{}}", fmt::format("{} ({})", column.key, column.unit), kWidth);
  }
  for (const Detection& piece : pieces) {
    table += fmt::format("\n{:{}}", piece.shape, kWidth);
    for (const Column& column : ColumnsOf(piece, coordinates)) {
      table += fmt::format("{:{}.{}f}", column.value, kWidth, column.decimals);
    }
  }
  return table + '\n';
}

}  // namespace tandem::vision
