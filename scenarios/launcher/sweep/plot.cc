#include "scenarios/launcher/sweep/plot.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "scenarios/launcher/sweep/table.h"

namespace tandem::launcher::sweep {
namespace {

constexpr double kMargin = 30;
constexpr double kPanelWidth = 380;
constexpr double kTop = 96;
constexpr double kLineHeight = 64;
constexpr std::size_t kMostDots = 1000;  // For one point.
constexpr const char* kInk = "#1f2933";
constexpr const char* kFaint = "#d9dee4";
constexpr const char* kBlue = "#2f6fb7";
constexpr const char* kRed = "#c8372d";

// XML cannot carry control characters, even escaped.
std::string Printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

class Picture {
 public:
  Picture(double width, double height) : root_(document_.append_child("svg")) {
    root_.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    root_.append_attribute("width") = width;
    root_.append_attribute("height") = height;
    root_.append_attribute("font-family") = "sans-serif";
    Add("rect", {{"width", width}, {"height", height}}).append_attribute("fill") = "white";
  }

  void Line(double x1, double y1, double x2, double y2, const char* colour, double width = 1) {
    Add("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"stroke-width", width}})
        .append_attribute("stroke") = colour;
  }
  void Dot(double x, double y, double radius, const char* colour, double opacity = 1) {
    Add("circle", {{"cx", x}, {"cy", y}, {"r", radius}, {"opacity", opacity}})
        .append_attribute("fill") = colour;
  }
  void Text(double x, double y, const std::string& text, double size,
            const char* anchor = "start") {
    pugi::xml_node node = Add("text", {{"x", x}, {"y", y}, {"font-size", size}});
    node.append_attribute("text-anchor") = anchor;
    node.append_attribute("fill") = kInk;
    node.text() = Printable(text).c_str();
  }

  [[nodiscard]] std::string str() const {
    std::ostringstream text;
    document_.save(text, "");
    return std::move(text).str();
  }

 private:
  pugi::xml_node Add(const char* name,
                     std::initializer_list<std::pair<const char*, double>> numbers) {
    pugi::xml_node node = root_.append_child(name);
    for (const auto& [key, value] : numbers) {
      node.append_attribute(key) = fmt::format("{:.6g}", value).c_str();
    }
    return node;
  }

  pugi::xml_document document_;
  pugi::xml_node root_;
};

// A scale from zero to a round number.
class Panel {
 public:
  Panel(Picture& picture, double left, double bottom, double most, const std::string& title)
      : picture_(picture), left_(left) {
    const double power = std::pow(10, std::floor(std::log10(most / 5)));
    double step = power;
    for (const double factor : {2, 5, 10}) {
      if (most / step > 6) step = factor * power;
    }
    const auto ticks = static_cast<int>(std::ceil(most / step));
    most_ = ticks * step;
    picture.Text(left, kTop - 14, title, 14);
    for (int i = 0; i <= ticks; ++i) {
      picture.Line(X(i * step), kTop, X(i * step), bottom, kFaint);
      picture.Text(X(i * step), bottom + 16, fmt::format("{:g}", i * step), 12, "middle");
    }
  }

  [[nodiscard]] double X(double value) const {
    return left_ + kPanelWidth * std::clamp(value / most_, 0.0, 1.0);
  }
  void Show(const Estimate& estimate, double y) {
    picture_.Line(X(estimate.low), y, X(estimate.high), y, kInk, 2);
    for (const double end : {estimate.low, estimate.high})
      picture_.Line(X(end), y - 7, X(end), y + 7, kInk, 2);
    picture_.Dot(X(estimate.value), y, 4.5, kInk);
  }

 private:
  Picture& picture_;
  double left_;
  double most_ = 1;
};

double MiddleOfLine(std::size_t point) {
  return kTop + kLineHeight * (static_cast<double>(point) + 0.62);
}

void ShowThroughputs(Picture& picture, const Stored& sweep, const std::vector<Summary>& summaries,
                     double bottom) {
  const double most = std::max(std::ranges::max(summaries.back().throughputs), 1.0);
  Panel panel(picture, 3 * kMargin + kPanelWidth, bottom, most,
              "Pieces a minute (a dot a run, red if it failed)");
  for (const auto& [trial, row] : sweep.rows) {
    const bool failed = row.at("succeeded") == false;
    if (row.at("pieces_a_minute").is_null()) continue;
    if (trial.seed - sweep.design.first_seed >= kMostDots && !failed) continue;
    constexpr double kGoldenShare = 0.618034;  // Spreads the dots evenly.
    const double spread =
        std::fmod(static_cast<double>(trial.seed % kMostDots) * kGoldenShare, 1) - 0.5;
    picture.Dot(panel.X(row.at("pieces_a_minute")), MiddleOfLine(trial.point) + 30 * spread, 2.5,
                failed ? kRed : kBlue, failed ? 0.9 : 0.35);
  }
  for (std::size_t point = 0; point + 1 < summaries.size(); ++point) {
    const std::vector<double>& throughputs = summaries[point].throughputs;
    if (!throughputs.empty()) panel.Show(EstimateMean(throughputs), MiddleOfLine(point));
  }
}

}  // namespace

std::string PlotOf(const Stored& sweep) {
  const Design& design = sweep.design;
  const std::vector<Summary> summaries = Summarise(design, sweep.rows);
  const double bottom = kTop + kLineHeight * static_cast<double>(design.points.size());
  Picture picture(2 * kPanelWidth + 4 * kMargin, bottom + 1.5 * kMargin);
  picture.Text(
      kMargin, 30,
      fmt::format("{}, seeds {} to {}", design.target, design.first_seed, design.last_seed), 18);
  picture.Text(kMargin, 50,
               fmt::format("{} runs. Bars are 95% confidence intervals.", sweep.rows.size()), 12);

  Panel successes(picture, kMargin, bottom, 100, "Runs that succeeded, %");
  if (!summaries.back().throughputs.empty()) ShowThroughputs(picture, sweep, summaries, bottom);
  for (std::size_t point = 0; point < design.points.size(); ++point) {
    picture.Text(kMargin + 4, MiddleOfLine(point) - 22, design.LabelOf(point), 13);
    if (summaries[point].runs == 0) continue;
    const Estimate share = EstimateShare(summaries[point].successes, summaries[point].runs);
    successes.Show({100 * share.value, 100 * share.low, 100 * share.high}, MiddleOfLine(point));
  }
  return picture.str();
}

}  // namespace tandem::launcher::sweep
