#include "scenarios/launcher/preview.h"

#include <numbers>
#include <set>
#include <system_error>

#include "agents/observation/publisher.h"
#include "agents/robot/cell/flat.h"
#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/scene.pb.h"
#include "arms/inverse_kinematics.h"
#include "arms/postures.h"
#include "common/temporary_folder.h"
#include "scenarios/launcher/child_process.h"
#include "scenarios/launcher/commands.h"
#include "sim/recording/recorder.h"

namespace tandem::launcher {
namespace {

// In each direction, as far out as the tool can point down at a piece on the base's level.
robot::Outline ReachOf(const robot::Arm& arm) {
  constexpr int kDirections = 60;
  constexpr double kStride = 0.02;
  constexpr double kHeightOfPiece = 0.03;
  const arms::Kinematics kinematics = KinematicsOf(arm);
  const Eigen::Vector3d p_WB = arm.X_WB.translation() + kHeightOfPiece * Eigen::Vector3d::UnitZ();
  const double start = (kinematics.X_WT(arm.q_park).translation() - p_WB).head<2>().norm();
  robot::Outline outline;
  for (int i = 0; i < kDirections; ++i) {
    const double angle = 2 * std::numbers::pi * i / kDirections;
    const Eigen::Vector3d out(std::cos(angle), std::sin(angle), 0);
    std::optional<Eigen::VectorXd> q = arms::Facing(kinematics, arm.q_park, p_WB + out);
    double reached = 0;
    for (double radius = start; q; radius += kStride) {
      q = SolveIkLocally(kinematics, arms::PointingDownAt(p_WB + radius * out), *q);
      if (q) reached = radius;
    }
    outline.emplace_back((p_WB + reached * out).head<2>());
  }
  return outline;
}

observed::Survey SurveyOf(const std::vector<Problem>& problems, const robot::Cell& cell) {
  observed::Survey survey;
  for (const Problem& problem : problems) {
    observed::Survey::Problem& shown = *survey.add_problems();
    shown.set_report(problem.report);
    if (problem.p_W) shown.mutable_p_w()->Add(problem.p_W->begin(), problem.p_W->end());
    robot::Flatten(problem.cure, *shown.mutable_cure());
  }
  for (const robot::Arm& arm : cell.arms) {
    observed::Survey::Reach& reach = *survey.add_reaches();
    reach.set_arm(arm.name);
    robot::Flatten(ReachOf(arm), *reach.mutable_outline());
  }
  return survey;
}

// Keeps a recording of one instant, which the viewer opens again whenever it is replaced.
class Preview {
 public:
  Preview(const Target& target, const Installation& installation)
      : installation_(installation),
        scenario_(FindTarget(target.name, installation)),
        overrides_(OverridesOf(target)) {}

  [[nodiscard]] std::filesystem::path recording() const { return folder_.path() / "cell"; }

  void Refresh() {
    if (const Stamps now = Look(); std::exchange(stamps_, now) != now) Draw();
  }

 private:
  using Stamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  [[nodiscard]] Stamps Look() const {
    Stamps stamps;
    std::error_code gone;  // An editor may be in the middle of saving.
    for (const std::filesystem::path& folder : watched_) {
      for (const auto& entry : std::filesystem::directory_iterator(folder, gone)) {
        stamps[entry] = entry.last_write_time(gone);
      }
    }
    return stamps;
  }

  Scenario Draft() const {
    try {
      return DraftScenario(scenario_, overrides_, installation_);
    } catch (const std::system_error& error) {
      return {.problems = {{error.what()}}};
    }
  }

  // A file that cannot be read at all leaves the cell as it last was.
  void Draw() {
    const Scenario draft = Draft();
    if (draft.has_world()) cell_ = draft.world.cell;
    for (const SourceFile& file : draft.files)
      watched_.insert(std::filesystem::absolute(file.name).parent_path());
    Publisher publisher;
    publisher.set_watched(true);
    observed::Run run;
    run.set_name(draft.name);
    publisher.Set("", "", run);
    observed::CellPlan plan;
    plan.set_cell(Pack(cell_));
    if (!cell_.tables.empty() || !cell_.arms.empty()) publisher.Set("", "", plan);
    publisher.Set("", "", SurveyOf(draft.problems, cell_));

    std::vector<Observation> observations = publisher.Take();
    for (std::size_t i = 0; i < observations.size(); ++i) observations[i].set_number(i + 1);
    recording::Recorder recorder(folder_.path() / "next");
    if (!recorder.Append(observations) || !recorder.Close())
      throw std::runtime_error(recorder.fault());
    std::filesystem::rename(folder_.path() / "next", recording());
  }

  const Installation& installation_;
  std::filesystem::path scenario_;
  Overrides overrides_;
  TemporaryFolder folder_;
  std::set<std::filesystem::path> watched_ = {std::filesystem::absolute(scenario_).parent_path()};
  Stamps stamps_;
  robot::Cell cell_;
};

bool NamesAScenario(const std::filesystem::path& word, const Installation& installation) {
  std::error_code absent;
  if (IsScenarioFile(word) || is_directory(word, absent)) return true;
  return !exists(word, absent) &&
         std::ranges::count(installation.ScenarioNames(), word.string()) > 0;
}

}  // namespace

int View(std::vector<std::string> arguments, const Installation& installation) {
  if (arguments.empty() || !NamesAScenario(arguments.front(), installation) ||
      !exists(installation.Helper("view"))) {
    return HandOver("view", std::move(arguments), installation);
  }
  Target target{arguments.front()};
  for (auto flag = arguments.begin(); flag + 1 < arguments.end();) {
    if (*flag == "--set") target.assignments.push_back(flag[1]);
    flag = *flag == "--set" ? arguments.erase(flag, flag + 2) : flag + 1;
  }
  SignalWatch signals;
  Preview preview(target, installation);
  preview.Refresh();
  arguments.front() = preview.recording();
  arguments.emplace_back("--redraw");
  ChildProcess viewer(installation.Helper("view"), arguments);
  while (!viewer.HasEnded()) {
    signals.Take(std::chrono::milliseconds(200));
    if (signals.stop_signal()) return kSignalled + *signals.stop_signal();
    preview.Refresh();
  }
  return viewer.succeeded() ? kDone : kBadInput;
}

}  // namespace tandem::launcher
