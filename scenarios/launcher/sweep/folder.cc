#include "scenarios/launcher/sweep/folder.h"

#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "scenarios/launcher/output_file.h"
#include "scenarios/launcher/sweep/plot.h"
#include "scenarios/launcher/sweep/table.h"

namespace tandem::launcher::sweep {
namespace {

namespace fs = std::filesystem;

// The design on the first line, and then a row on each.
constexpr const char* kJournal = "sweep.jsonl";

std::string LineOf(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

bool HasSweep(const fs::path& folder) { return fs::exists(folder / kJournal); }

Stored ReadSweep(const fs::path& folder) {
  const fs::path path = folder / kJournal;
  std::ifstream file(path);
  if (!file) throw InputError(fmt::format("{}: error: this folder has no sweep", folder.string()));
  Stored stored;
  int number = 1;
  const auto fail = [&](std::string_view why) {
    throw InputError(fmt::format("{}:{}: error: {}", path.string(), number, why));
  };
  try {
    std::string line;
    std::getline(file, line);
    const Json head = Json::parse(line);
    if (head.at("format") > kFormat) fail("this sweep is in a newer format than this Tandem reads");
    stored.design = DesignIn(head.at("design"));
    for (++number; std::getline(file, line) && !file.eof(); ++number) {
      Json row = Json::parse(line);
      const Trial trial{row.at("point"), row.at("seed")};
      if (trial.point >= stored.design.points.size()) fail("this row is of another sweep");
      stored.rows[trial] = std::move(row);
    }
  } catch (const Json::exception& error) {
    fail(fmt::format("this line is damaged: {}", error.what()));
  }
  return stored;
}

Folder::Folder(fs::path path, Stored stored) : path_(std::move(path)), stored_(std::move(stored)) {
  fs::create_directories(path_);
  std::string journal = LineOf({{"format", kFormat}, {"design", ToJson(stored_.design)}});
  for (const auto& [trial, row] : stored_.rows) journal += LineOf(row);
  lock_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError(fmt::format("{}: error: another sweep is writing here", path_.string()));
  }
  ReplaceFile(path_ / kJournal, journal);
}

Folder::~Folder() { close(lock_); }

void Folder::Add(const Trial& trial, Json row) {
  WriteOutput(path_ / kJournal, LineOf(row), std::ios::app);
  stored_.rows[trial] = std::move(row);
}

void Folder::Publish() const {
  ReplaceFile(path_ / "results.csv", CsvOf(rows()));
  ReplaceFile(path_ / "results.json", JsonOf(stored_));
  ReplaceFile(path_ / "plot.svg", PlotOf(stored_));
}

}  // namespace tandem::launcher::sweep
