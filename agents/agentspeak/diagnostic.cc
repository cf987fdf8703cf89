#include "agents/agentspeak/diagnostic.h"

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "agents/logic/names.h"

namespace tandem {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr int kMostColumnsShown = 160;

std::string_view LineOf(std::string_view text, int number) {
  for (; number > 1; --number) {
    const std::size_t end = text.find_first_of("\r\n");
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

std::string SourceFile::Report(int line, int column, std::string_view message,
                               std::string_view hint, std::string_view severity) const {
  const int first_shown = column - kMostColumnsShown / 2;
  std::string shown;
  std::string indent;
  int at = 0;
  for (const char byte : LineOf(text, line)) {
    if (StartsCharacter(byte)) ++at;
    if (at < first_shown || at > std::max(first_shown, 0) + kMostColumnsShown) continue;
    shown += byte;
    if (StartsCharacter(byte) && at < column) indent += byte == '\t' ? '\t' : ' ';
  }
  std::string report = fmt::format("{}:{}:{}: {}: {}\n{:>5} | {}\n      | {}^", name, line, column,
                                   severity, message, line, shown, indent);
  if (!hint.empty()) report += fmt::format("\nhint: {}", hint);
  return report;
}

SourceFile ReadSourceFile(const std::filesystem::path& path) {
  const auto refuse = [&](std::errc code, std::string_view detail = "") {
    return std::system_error(std::make_error_code(code),
                             fmt::format("cannot read {}{}", path.string(), detail));
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw refuse(static_cast<std::errc>(error.value()));
  if (size > SourceFile::kMaxBytes) {
    throw refuse(std::errc::file_too_large,
                 fmt::format(" (the limit is {} MiB)", SourceFile::kMaxBytes >> 20));
  }
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(text.data(), static_cast<std::streamsize>(size))) {
    throw refuse(static_cast<std::errc>(errno));
  }
  if (text.find('\0') != std::string::npos) {
    throw refuse(std::errc::illegal_byte_sequence, " (it is not text saved as UTF-8)");
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return {path.string(), std::move(text)};
}

}  // namespace tandem
