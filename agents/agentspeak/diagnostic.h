#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/spelling.h"

// Telling users what is wrong with their files.
namespace tandem {

/// A mistake in what the user gave. `what()` is the whole report, ready to print.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A text file that someone wrote.
struct SourceFile {
  static constexpr std::size_t kMaxBytes = std::size_t{4} << 20;

  std::string name;
  std::string text;  ///< UTF-8.

  /// `name:line:column: error: message`, then that line with a caret under the column, then `hint`
  /// if there is one. Lines and columns count from 1, and a column is one character.
  [[nodiscard]] std::string Report(int line, int column, std::string_view message,
                                   std::string_view hint = "",
                                   std::string_view severity = "error") const;
};

/// The file's text, less any byte-order mark.
/// @throws std::system_error if it cannot be read, is over the size limit, or has a zero byte, as
///     a file in UTF-16 does.
[[nodiscard]] SourceFile ReadSourceFile(const std::filesystem::path& path);

}  // namespace tandem
