#include "scenarios/launcher/sweep/table.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tandem::launcher::sweep {
namespace {

constexpr std::array kCopiedKeys = {"sim_seconds",
                                    "wall_seconds",
                                    "to_sort",
                                    "fed",
                                    "sorted",
                                    "missorted",
                                    "lost",
                                    "taken_away",
                                    "out_of_reach",
                                    "toppled",
                                    "dropped_into_bin",
                                    "collisions",
                                    "zone_violations",
                                    "limit_violations",
                                    "frames",
                                    "messages"};

// A spreadsheet would run text that begins like a formula, so that gets an apostrophe first.
std::string CellOf(const Json& value) {
  if (value.is_null()) return "";
  if (!value.is_string()) return value.dump();
  const auto& text = value.get_ref<const std::string&>();
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !Json::accept(text);
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

Json Flattened(const Json& row) {
  Json flat;
  for (const auto& [key, value] : row.items()) {
    if (!value.is_object()) {
      flat[key] = value;
      continue;
    }
    for (const auto& [name, part] : value.items()) flat[fmt::format("{}.{}", key, name)] = part;
  }
  return flat;
}

// `word`, as a POSIX shell would take it for one.
std::string ShellQuoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./=%+:,@").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + '\'';
}

}  // namespace

Json RowOf(const Design& design, const Trial& trial, const Json& report) {
  const Point& point = design.points[trial.point];
  Json row = {{"format", kFormat},
              {"point", trial.point},
              {"seed", trial.seed},
              {"set", point.settings},
              {"succeeded", report.value("succeeded", false)},
              {"ending", report.at("ending")}};
  for (const char* key : kCopiedKeys) row[key] = report.value(key, Json());
  const bool has_rate = row["sorted"].is_number() && row["to_sort"] > 0 && row["sim_seconds"] > 0;
  row["pieces_a_minute"] =
      has_rate ? Json(60 * row["sorted"].get<double>() / row["sim_seconds"].get<double>()) : Json();
  row["faults"] = report.value("faults", Json::array()).size();
  int restarts = 0;
  for (const Json& agent : report.value("agents", Json::array()))
    restarts += agent.value("restarts", 0);
  row["restarts"] = restarts;
  row["waiting_seconds"] = Json::object();
  for (const Json& arm : report.value("arms", Json::array())) {
    row["waiting_seconds"][arm.value("name", "")] = arm.at("waiting_seconds");
  }
  row["metrics"] = report.value("metrics", Json::object());

  std::vector<std::string> replay = design.ArgumentsOf(trial);
  std::ranges::transform(replay, replay.begin(), ShellQuoted);
  row.update({{"digest", report.value("digest", Json())},
              {"build", design.build},
              {"scenario_id", point.scenario_id},
              {"plans_id", point.plans_id},
              {"replay", fmt::format("tandem {}", fmt::join(replay, " "))}});
  return row;
}

std::vector<Summary> Summarise(const Design& design, const Rows& rows) {
  std::vector<Summary> summaries(design.points.size() + 1);
  for (const auto& [trial, row] : rows) {
    for (Summary* summary : {&summaries[trial.point], &summaries.back()}) {
      ++summary->runs;
      if (row.at("succeeded") == true) ++summary->successes;
      if (row.at("pieces_a_minute").is_null()) continue;
      summary->throughputs.push_back(row.at("pieces_a_minute"));
      summary->sorted += row.at("sorted").get<std::size_t>();
      summary->to_sort += row.at("to_sort").get<std::size_t>();
    }
  }
  return summaries;
}

std::string CsvOf(const Rows& rows) {
  Json blank = Json::object();
  for (const auto& [trial, row] : rows) blank.update(Flattened(row));
  std::vector<std::string> cells;
  for (const auto& [column, value] : blank.items()) {
    cells.push_back(CellOf(column));
    value = nullptr;
  }
  std::string csv = fmt::format("{}\r\n", fmt::join(cells, ","));
  for (const auto& [trial, row] : rows) {
    Json whole = blank;
    whole.update(Flattened(row));
    std::ranges::transform(whole, cells.begin(), CellOf);
    fmt::format_to(std::back_inserter(csv), "{}\r\n", fmt::join(cells, ","));
  }
  return csv;
}

std::string JsonOf(const Stored& sweep) {
  Json json = {{"format", kFormat}, {"design", ToJson(sweep.design)}, {"runs", Json::array()}};
  for (const auto& [trial, row] : sweep.rows) json["runs"].push_back(row);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace tandem::launcher::sweep
