#include "sim/viewer/panels/survey_panel.h"

#include <fmt/format.h>

#include "agents/robot/cell/scene.pb.h"
#include "sim/viewer/panels/widgets.h"

namespace tandem::viewer {
namespace {

// A report is a line with the place and the cause, some lines that quote the file, and a hint.
void DrawProblem(int number, const std::string& report) {
  const std::string first = report.substr(0, report.find('\n'));
  const std::size_t cause = std::min(first.find(": error: "), first.size());
  const std::size_t name = first.rfind('/', cause) + 1;
  const std::string text = cause < first.size() ? first.substr(cause + sizeof(": error:")) : first;
  Text(fmt::format("{}. {}", number, text), palette::kBad);
  Mark(fmt::format("error {}", number), text);
  if (cause < first.size()) Code(first.substr(name, cause - name), palette::kFaint);
  if (const std::size_t hint = report.find("\nhint: "); hint != std::string::npos) {
    Text(report.substr(hint + 1, report.find('\n', hint + 1) - hint - 1));
  }
  ImGui::Spacing();
}

void DrawFindings(const Board& board) {
  const auto survey = board.Find<observed::Survey>();
  const int count = (*survey)->problems_size();
  Heading((*board.Find<observed::Run>())->name());
  const std::string verdict =
      count == 0 ? "No errors found." : fmt::format("{} error{}.", count, count > 1 ? "s" : "");
  Text(verdict + " Save a file to draw it again.");
  Mark("status", verdict);
  ImGui::Separator();
  for (int i = 0; i < count; ++i) DrawProblem(i + 1, (*survey)->problems(i).report());
  if (count > 0) ImGui::Separator();
  Text(
      "A tint shows where an arm's tool can point down at a table, and a line of its colour is "
      "its working space. Grey lines are the cameras' views. Zones are white, and one that would "
      "cure an error is amber.",
      palette::kFaint);
}

}  // namespace

bool SurveyPanel::Suits(const Board& board) { return board.Find<observed::Survey>().has_value(); }

void SurveyPanel::Draw(Desk& desk) {
  constexpr float kShareOfCell = 0.72F;
  const Board& board = desk.session.board();
  if (const auto plan = board.Find<observed::CellPlan>(); plan && (*plan)->cell() != plan_) {
    plan_ = (*plan)->cell();
    if (cell_) cell_->Rebuild(board);
    if (!cell_) cell_ = CellPanel::For(board, smooth_);
  }
  if (ImGui::BeginChild("cell", {kShareOfCell * ImGui::GetContentRegionAvail().x, 0}) && cell_)
    cell_->Draw(desk);
  ImGui::EndChild();
  ImGui::SameLine();
  if (ImGui::BeginChild("findings")) DrawFindings(board);
  ImGui::EndChild();
}

}  // namespace tandem::viewer
