#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "agents/observation/board.h"
#include "sim/viewer/model/fixtures.h"

namespace tandem::viewer {

/// A cell at one instant, as the 3D view shows it and as the mouse meets it.
class Scene {
 public:
  struct Label {
    enum class Kind : std::uint8_t { kAgent, kZone, kPlace, kCamera, kProblem };

    Kind kind;
    std::string name;
    std::string text;
    Eigen::Vector3d p_WL;
    Colour colour = palette::kFaint;
  };

  /// Where an arm's tool is to go.
  struct Route {
    std::vector<Eigen::Vector3d> p_WT;
    Colour colour;
  };

  struct Piece {
    std::string shape;
    Eigen::Isometry3d X_WP;
    bool held;
    Geometry geometry;  ///< In P.
  };

  /// @param sectors How many sides the round parts of an arm have.
  Scene(robot::Cell cell, int sectors);

  /// @param chosen_agent Its arm is marked out.
  void Update(const Board& board, const std::string& chosen_agent);

  [[nodiscard]] const robot::Cell& cell() const { return cell_; }
  [[nodiscard]] const Layers& layers() const { return layers_; }
  /// The most important first.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] const std::vector<Route>& routes() const { return routes_; }
  [[nodiscard]] const std::map<int, Piece>& pieces() const { return pieces_; }

  /// The piece nearest to `ray`, if that is within its own size or `slack` radians of it.
  [[nodiscard]] std::optional<int> PieceAt(const Ray& ray, double slack) const;
  /// The nearest arm that `ray` meets, or null.
  [[nodiscard]] const robot::Arm* ArmAt(const Ray& ray) const;
  /// Where `ray` meets a table's top.
  [[nodiscard]] std::optional<Eigen::Vector3d> TableAt(const Ray& ray) const;

 private:
  struct Body {
    std::vector<Geometry> links;
    std::vector<Geometry> rough_links;
    Geometry posed;
  };

  void AddArm(std::size_t index, const Board& board, Colour colour, bool chosen);
  void AddZone(const robot::Zone& zone, const Board& board);
  void AddPeople(const Board& board);
  void AddSurvey(const Board& board);
  void AddPieces(const Board& board);
  void AddRealPieces(const Board& board);
  void LabelFixtures();

  robot::Cell cell_;
  sim::Scenery scenery_;
  Layers fixtures_;
  std::vector<Body> bodies_;
  Layers layers_;
  std::vector<Label> labels_;
  std::vector<Route> routes_;
  std::map<int, Piece> pieces_;
};

/// The cell of the run, or nothing for a run of agents alone.
[[nodiscard]] std::optional<robot::Cell> CellOf(const Board& board);

}  // namespace tandem::viewer
