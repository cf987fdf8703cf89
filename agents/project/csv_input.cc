#include "agents/project/csv_input.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include <csv.h>
#include <fmt/format.h>

#include "agents/logic/listeners.h"
#include "agents/runtime/fipa_frames.h"

namespace tandem {
namespace {

struct Row {
  int line;
  std::vector<std::string> cells;
};

// Those that have anything in them.
std::vector<Row> ReadRows(const SourceFile& file, char delimiter) {
  struct Table {
    int line = 1;
    std::vector<Row> rows{{1}};
  } table;
  const auto on_cell = [](void* text, std::size_t size, void* context) {
    static_cast<Table*>(context)->rows.back().cells.emplace_back(static_cast<char*>(text), size);
  };
  const auto on_row = [](int /*ending*/, void* context) {
    Table& own = *static_cast<Table*>(context);
    own.rows.back().line = own.line;
    if (std::ranges::all_of(own.rows.back().cells, &std::string::empty)) own.rows.pop_back();
    own.rows.push_back({own.line});
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const Cleanup release([&] { csv_free(&parser); });
  csv_set_delim(&parser, delimiter);
  csv_set_space_func(&parser, [](unsigned char c) -> int { return c == ' '; });
  bool is_sound = true;
  for (std::size_t i = 0; is_sound && i < file.text.size(); ++i) {
    is_sound = csv_parse(&parser, &file.text[i], 1, on_cell, on_row, &table) == 1;
    if (file.text[i] == '\n' || (file.text[i] == '\r' && file.text[i + 1] != '\n')) ++table.line;
  }
  if (!is_sound || csv_fini(&parser, on_cell, on_row, &table) != 0) {
    throw InputError(file.Report(table.line, 1, "a quotation mark is out of place"));
  }
  table.rows.pop_back();
  return table.rows;
}

// The first in the row of names.
char DelimiterOf(const SourceFile& file) {
  const std::size_t names = file.text.find_last_of("\r\n", Lowered(file.text).find("time")) + 1;
  const std::size_t first = file.text.find_first_of(",;\t", names);
  return first != std::string::npos ? file.text[first] : ',';
}

bool HasDecimalComma(const Row& row) {
  return std::ranges::any_of(row.cells, [](const std::string& cell) {
    return cell.find(',') != std::string::npos &&
           cell.find_first_not_of("+-0123456789,") == std::string::npos;
  });
}

class CsvReader {
 public:
  explicit CsvReader(SourceFile file) : file_(std::move(file)) {}

  plans::Input Read(const std::string& column) {
    for (Row& row : rows_) std::ranges::transform(row.cells, row.cells.begin(), Lowered);
    const auto names = std::ranges::find_if(
        rows_, [](const Row& row) { return std::ranges::count(row.cells, "time") > 0; });
    if (names == rows_.end()) {
      throw InputError(file_.Report(1, 1, "there is no row of names with 'time' among them"));
    }
    const std::size_t times = IndexOf("time", *names);
    const std::size_t values = IndexOf(column, *names);
    std::vector<plans::Input::Step> steps;
    for (const Row& row : std::span(names + 1, rows_.end())) {
      if (row.cells.size() > names->cells.size() && !row.cells.back().empty()) {
        Fail(row, "this row has more cells than there are names", "write 37.5 rather than 37,5");
      }
      const std::optional<double> seconds = NumberIn(row, times);
      if (!seconds || *seconds < 0) Fail(row, "this row needs a time, of 0 s or more");
      if (!steps.empty() && FromSeconds(*seconds) <= steps.back().time) {
        Fail(row, "this row's time is not after the last one's", "sort the rows by time");
      }
      steps.push_back({FromSeconds(*seconds), NumberIn(row, values)});
    }
    return plans::Input::Scripted(std::move(steps));
  }

 private:
  [[noreturn]] void Fail(const Row& row, std::string_view message,
                         std::string_view hint = "") const {
    throw InputError(file_.Report(row.line, 1, message, hint));
  }

  [[nodiscard]] std::size_t IndexOf(const std::string& name, const Row& names) const {
    const long count = std::ranges::count(names.cells, Lowered(name));
    if (count == 0) Fail(names, "there is no column " + name, Suggest(name, names.cells));
    if (count > 1) Fail(names, "there are two columns called " + name);
    return std::ranges::find(names.cells, Lowered(name)) - names.cells.begin();
  }

  [[nodiscard]] std::optional<double> NumberIn(const Row& row, std::size_t index) const {
    if (index >= row.cells.size() || row.cells[index].empty()) return std::nullopt;
    std::string text = row.cells[index].substr(row.cells[index].starts_with('+') ? 1 : 0);
    if (has_decimal_commas_ && text.find('.') != std::string::npos) {
      Fail(row, fmt::format("'{:.40}' has a point, in a file of decimal commas", text),
           "write 3600 rather than 3.600, and 37,5 rather than 37.5");
    }
    if (has_decimal_commas_) std::ranges::replace(text, ',', '.');
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || *end != '\0' || !std::isfinite(number)) {
      Fail(row, fmt::format("'{:.40}' is not a number", row.cells[index]),
           "write it plainly, as in 3600 or 37.5, and leave a missing one empty");
    }
    return number;
  }

  SourceFile file_;
  char delimiter_ = DelimiterOf(file_);
  std::vector<Row> rows_ = ReadRows(file_, delimiter_);
  bool has_decimal_commas_ = delimiter_ != ',' && std::ranges::any_of(rows_, HasDecimalComma);
};

}  // namespace

plans::Input ReadCsvInput(const std::filesystem::path& file, const std::string& column) {
  return CsvReader(ReadSourceFile(file)).Read(column);
}

}  // namespace tandem
