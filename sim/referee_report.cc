// The referee's part of a run's report.

#include <nlohmann/json.hpp>

#include "sim/referee.h"

namespace tandem::sim {
namespace {

using Json = nlohmann::ordered_json;

Json ToJson(const Eigen::Vector3d& p) { return {p.x(), p.y(), p.z()}; }

}  // namespace

std::string Referee::Report(int frames) const {
  const Score total = score();
  Json report = {{"fed", total.fed},
                 {"sorted", total.sorted},
                 {"missorted", total.missorted},
                 {"lost", total.lost},
                 {"added", total.added},
                 {"taken_away", total.taken_away},
                 {"out_of_reach", total.out_of_reach},
                 {"toppled", total.toppled},
                 {"dropped_into_bin", total.dropped_into_bin},
                 {"to_sort", total.to_sort},
                 {"frames", frames},
                 {"collisions", total.collisions},
                 {"zone_violations", total.zone_violations},
                 {"limit_violations", total.limit_violations},
                 {"overlap_seconds", ToSeconds(moving_together_)},
                 {"arms", Json::array()},
                 {"bins", Json::array()},
                 {"excused", Json::array()}};
  for (std::size_t i = 0; i < monitors_.size(); ++i) {
    const SimulatedArm& arm = world_.arms()[i];
    const Eigen::Isometry3d& X_WB = arm.kinematics().X_WB();
    const Eigen::Quaterniond R_WB(X_WB.linear());
    const Eigen::VectorXd& q = arm.state().q;
    report["arms"].push_back({{"name", arm.name()},
                              {"position", ToJson(X_WB.translation())},
                              {"quaternion_wxyz", {R_WB.w(), R_WB.x(), R_WB.y(), R_WB.z()}},
                              {"q", std::vector(q.begin(), q.end())},
                              {"waiting_seconds", ToSeconds(world_.time() - time_in_motion(i))}});
  }
  for (const robot::Place& place : world_.cell().places) {
    if (!place.bin) continue;
    const Eigen::AlignedBox3d space = SpaceOfBin(place);
    report["bins"].push_back({{"name", place.name},
                              {"shape", place.bin->shape},
                              {"min", ToJson(space.min())},
                              {"max", ToJson(space.max())}});
  }
  const auto excuse = [&](int id, const std::string& shape, const char* why) {
    report["excused"].push_back({{"id", id}, {"shape", shape}, {"why", why}});
  };
  for (const auto& [id, shape] : taken_away_) excuse(id, shape, "taken_away");
  for (const auto& [id, record] : records_) {
    if (record.fate == Fate::kOutOfReach) excuse(id, record.shape, "out_of_reach");
    if (record.fate == Fate::kToppled) excuse(id, record.shape, "toppled");
    if (record.fate == Fate::kDroppedIntoBin) excuse(id, record.shape, "dropped_into_bin");
  }
  return report.dump();
}

std::string Referee::ReportPieces() const {
  std::string text = "[";
  for (const auto& [id, record] : records_) {
    const Json piece = {{"id", id},
                        {"shape", record.shape},
                        {"colour", record.colour},
                        {"place", record.place != nullptr ? Json(record.place->name) : Json()},
                        {"angle", record.yaw},
                        {"start", ToJson(record.p_start)},
                        {"end", ToJson(record.p_rest)}};
    text.append(text.size() > 1 ? ",\n  " : "\n  ").append(piece.dump());
  }
  return text.append("\n ]");
}

}  // namespace tandem::sim
