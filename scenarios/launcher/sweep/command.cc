#include "scenarios/launcher/sweep/command.h"

#include <fmt/format.h>

#include "scenarios/launcher/sweep/runner.h"
#include "scenarios/launcher/sweep/table.h"

namespace tandem::launcher::sweep {
namespace {

namespace fs = std::filesystem;

// The first that is free, or to resume, the last that is not.
fs::path NumberedFolder(const std::string& stem, bool resume) {
  const auto numbered = [&](int number) { return fmt::format("{}-{}", stem, number); };
  int free = 1;
  while (fs::exists(numbered(free))) ++free;
  return numbered(resume ? std::max(free - 1, 1) : free);
}

fs::path FolderFor(const Request& request) {
  if (!request.out.empty()) return request.out;
  const fs::path target = fs::absolute(request.target.name + "/").lexically_normal().parent_path();
  const std::string shard =
      request.shards > 1 ? fmt::format("-shard{}of{}", request.shard, request.shards) : "";
  return NumberedFolder("sweep-" + target.stem().string() + shard, request.resume);
}

void RequireUnused(const fs::path& folder) {
  if (!fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder))) return;
  throw InputError(
      fmt::format("{}: error: this is not an empty folder\nhint: name another with --out{}",
                  folder.string(), HasSweep(folder) ? ", or go on with --resume" : ""));
}

Rows RowsToResume(const fs::path& folder, const Design& design) {
  Stored earlier = ReadSweep(folder);
  std::string difference = earlier.design.DifferenceFrom(design);
  if (earlier.design.shard != design.shard || earlier.design.shards != design.shards)
    difference = "shard";
  if (difference.empty()) return std::move(earlier.rows);
  throw InputError(
      fmt::format("{}: error: this sweep cannot be resumed, because it was of another {}\nhint: "
                  "start a new one, "
                  "in another folder",
                  folder.string(), difference));
}

// The last line is the summary.
int Conclude(const Folder& folder, Console& console) {
  folder.Publish();
  const Design& design = folder.design();
  for (const auto& [trial, row] : folder.rows()) {
    if (row.at("succeeded") == true) continue;
    console.Print(
        fmt::format("Failed: {}\n  {}", row.value("ending", ""), row.value("replay", "")));
  }
  const std::vector<Summary> summaries = Summarise(design, folder.rows());
  for (std::size_t point = 0; design.points.size() > 1 && point < design.points.size(); ++point) {
    console.Print(fmt::format("{}: {}.", design.LabelOf(point), summaries[point].Describe()));
  }
  console.Print(fmt::format("The rows and the plot are in {}", folder.path().string()));
  const Summary& whole = summaries.back();
  const std::size_t missing = design.Trials().size() - whole.runs;
  console.Print(
      whole.Describe() +
      (missing > 0 ? fmt::format("; {} runs are yet to be made, with --resume.", missing) : "."));
  return whole.successes == whole.runs && missing == 0 ? kDone : kGoalNotMet;
}

}  // namespace

int Sweep(const Request& request, const Installation& installation) {
  Stored stored{MakeDesign(request, installation)};
  const fs::path path = FolderFor(request);
  if (request.resume && HasSweep(path)) {
    stored.rows = RowsToResume(path, stored.design);
  } else {
    RequireUnused(path);
  }
  Folder folder(path, std::move(stored));
  Console console;
  const std::optional<int> stop_signal = RunTrials(folder, request, installation, console);
  const int status = Conclude(folder, console);
  return stop_signal ? kSignalled + *stop_signal : status;
}

int Merge(const std::vector<std::string>& folders, const std::string& out) {
  Stored whole = ReadSweep(folders.front());
  whole.design.shard = whole.design.shards = 1;
  for (const std::string& folder : folders) {
    Stored part = ReadSweep(folder);
    if (const std::string difference = part.design.DifferenceFrom(whole.design);
        !difference.empty()) {
      throw InputError(fmt::format("{}: error: this sweep was of another {} than {}", folder,
                                   difference, folders.front()));
    }
    whole.rows.merge(part.rows);
  }
  const fs::path path = out.empty() ? NumberedFolder("sweep-merged", false) : fs::path(out);
  RequireUnused(path);
  Console console;
  return Conclude(Folder(path, std::move(whole)), console);
}

}  // namespace tandem::launcher::sweep
