#pragma once

#include <string>
#include <string_view>

namespace tandem::viewer {

/// What a frame has where, in words, so that a test can work the real window as a user does.
class Landmarks {
 public:
  void Clear() { lines_.clear(); }
  void Add(std::string_view name, float x, float y, std::string_view text);

  /// A line for each, with tabs between its name, x, y and text. A reader never finds half a file.
  void Save(const std::string& path) const;

 private:
  std::string lines_;
};

}  // namespace tandem::viewer
