#include "scenarios/launcher/sweep/runner.h"

#include <algorithm>
#include <fstream>
#include <list>

#include <fmt/format.h>

#include "scenarios/launcher/child_process.h"
#include "scenarios/launcher/cores.h"
#include "scenarios/launcher/sweep/table.h"

namespace tandem::launcher::sweep {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr double kLeastTimeout = 120;
constexpr double kTimeoutForEachPiece = 2;
constexpr auto kTimeToStop = 5s;
constexpr std::uintmax_t kLongestLog = 1 << 20;

std::string FirstLineOf(const fs::path& log) {
  std::string line;
  std::getline(std::ifstream(log), line);
  return line;
}

// One run under way.
class Job {
 public:
  Job(const Folder& folder, const Trial& trial, double timeout, const Installation& installation)
      : trial_(trial),
        log_(folder.path() / "logs" / fmt::format("point{}-seed{}.txt", trial.point, trial.seed)),
        report_(fs::path(log_).replace_extension("json")),
        timeout_(timeout),
        child_(installation.Program(), ArgumentsOf(folder.design()), log_) {}

  [[nodiscard]] const Trial& trial() const { return trial_; }
  [[nodiscard]] std::optional<int> core() const { return core_; }
  void KeepTo(int core) {
    core_ = core;
    Confine(child_.pid(), {core});
  }

  // One that is overdue is first asked to stop, so that it reports how far it got.
  bool HasEnded() {
    const auto overdue = Clock::now() - began_ - FromSeconds(timeout_);
    if (child_.HasEnded()) return true;
    if (overdue > 0s && !std::exchange(timed_out_, true)) kill(child_.pid(), SIGTERM);
    if (overdue > kTimeToStop) child_.Kill();
    return child_.HasEnded();
  }

  // Only a failure leaves its log and its report behind.
  Json TakeReport() {
    const auto skip_pieces = [](int depth, Json::parse_event_t event, const Json& parsed) {
      return depth != 1 || event != Json::parse_event_t::key || parsed != "pieces";
    };
    Json report = Json::parse(std::ifstream(report_), skip_pieces, /*allow_exceptions=*/false);
    if (!report.is_object()) {
      const std::string error = FirstLineOf(log_);
      report = {{"ending", error.empty() ? "It " + child_.DescribeEnd() + '.' : error}};
    }
    if (timed_out_)
      report["ending"] = fmt::format("It had not ended after {:g} s on the wall clock.", timeout_);
    report["succeeded"] = child_.succeeded() && !timed_out_;
    if (report["succeeded"]) {
      Discard();
    } else if (fs::exists(log_) && fs::file_size(log_) > kLongestLog) {
      fs::resize_file(log_, kLongestLog);
    }
    return report;
  }

  void Discard() {
    child_.Kill();
    fs::remove(log_);
    fs::remove(report_);
  }

 private:
  [[nodiscard]] std::vector<std::string> ArgumentsOf(const Design& design) const {
    fs::remove(report_);
    std::vector<std::string> arguments = design.ArgumentsOf(trial_);
    arguments.insert(arguments.end(),
                     {"--headless", "--speed", "max", "--report", fs::absolute(report_)});
    return arguments;
  }

  Trial trial_;
  fs::path log_;
  fs::path report_;
  double timeout_;
  bool timed_out_ = false;
  std::optional<int> core_;
  Clock::time_point began_ = Clock::now();
  ChildProcess child_;  // Last, because it starts at once.
};

class Progress {
 public:
  explicit Progress(const Folder& folder)
      : total_(folder.design().Trials().size()), before_(folder.rows().size()) {
    for (const auto& [trial, row] : folder.rows()) Note(row);
  }

  void Note(const Json& row) {
    ++done_;
    if (row.at("succeeded") == false) ++failed_;
  }

  [[nodiscard]] std::string Bar() const {
    constexpr std::size_t kWidth = 30;
    const std::size_t filled = kWidth * done_ / std::max<std::size_t>(total_, 1);
    std::string bar = fmt::format("[{:#<{}}{:.<{}}] {} of {}, {} failed", "", filled, "",
                                  kWidth - std::min(filled, kWidth), done_, total_, failed_);
    if (done_ == before_) return bar;
    const auto left = std::chrono::ceil<std::chrono::seconds>(Clock::now() - began_).count() *
                      (total_ - done_) / (done_ - before_);
    return bar + fmt::format(", {}:{:02} left", left / 60, left % 60);
  }

 private:
  std::size_t total_;
  std::size_t before_;
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
  Clock::time_point began_ = Clock::now();
};

Json Collect(Job& job, const Design& design) {
  const Json report = job.TakeReport();
  const Point& point = design.points[job.trial().point];
  if (report.value("scenario_id", point.scenario_id) != point.scenario_id ||
      report.value("plans_id", point.plans_id) != point.plans_id) {
    throw InputError(
        "error: the scenario or its plans have changed since the sweep began\nhint: put them back, "
        "and go on with --resume");
  }
  return RowOf(design, job.trial(), report);
}

}  // namespace

std::optional<int> RunTrials(Folder& folder, const Request& request,
                             const Installation& installation, Console& console) {
  const Design& design = folder.design();
  std::vector<Trial> trials = design.Trials();
  std::erase_if(trials, [&](const Trial& trial) { return folder.rows().contains(trial); });
  fs::create_directories(folder.path() / "logs");
  SignalWatch signals;
  Progress progress(folder);
  const std::vector<int> cores = UsableCores();
  const std::ptrdiff_t most_jobs = request.jobs.value_or(std::max<int>(1, std::ssize(cores)));
  std::list<Job> jobs;
  const auto is_free = [&](int core) { return std::ranges::count(jobs, core, &Job::core) == 0; };
  for (auto next = trials.begin(); next != trials.end() || !jobs.empty();) {
    for (; next != trials.end() && std::ssize(jobs) < most_jobs; ++next) {
      const double timeout =
          kLeastTimeout + kTimeoutForEachPiece * design.points[next->point].pieces;
      jobs.emplace_back(folder, *next, request.timeout.value_or(timeout), installation);
      // With fewer jobs than cores, the others may be somebody else's.
      if (most_jobs == std::ssize(cores)) jobs.back().KeepTo(*std::ranges::find_if(cores, is_free));
    }
    console.ShowStatus(progress.Bar());
    if (std::ranges::none_of(jobs, &Job::HasEnded)) signals.Take(200ms);
    std::erase_if(jobs, [&](Job& job) {
      if (!job.HasEnded()) return false;
      signals.Take(0ms);  // Ctrl-C reaches the runs too, and is no failure of theirs.
      if (signals.stop_signal()) return false;
      Json row = Collect(job, design);
      progress.Note(row);
      folder.Add(job.trial(), std::move(row));
      return true;
    });
    if (signals.stop_signal()) break;
  }
  for (Job& job : jobs) job.Discard();
  return signals.stop_signal();
}

}  // namespace tandem::launcher::sweep
