#include "sim/piece_editor.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/robot/cell/layout.h"
#include "sim/landing.h"

namespace tandem::sim {
namespace {

constexpr double kGoldenAngle = 2.39996;  // Hues that are this far apart are slow to repeat.

double MiddleOf(const robot::Range& range) { return (range.min + range.max) / 2; }

// Like those that the cell is fed, so that it fits the spots.
PieceDescription TypicalPiece(const robot::Cell& cell, const vision::Shape& shape) {
  const auto feeds = [](const robot::Place& place) { return place.feeder.has_value(); };
  const auto place = std::ranges::find_if(cell.places, feeds);
  const robot::Feeder feeder = place == cell.places.end() ? robot::Feeder() : *place->feeder;
  PieceDescription piece{.diameter = MiddleOf(feeder.diameter), .height = MiddleOf(feeder.height)};
  piece.set_shape(shape, cell.shapes);
  return piece;
}

}  // namespace

void PieceEditor::Apply(const std::string& packed) {
  observed::PieceEdit edit;
  if (!edit.ParseFromString(packed) || !observed::PieceEdit::Kind_IsValid(edit.kind())) {
    return publisher_.Refuse("", "change a piece", "The simulation does not know this change.");
  }
  const auto id = static_cast<int>(edit.id());
  if (edit.kind() == observed::PieceEdit::MOVE) Move(id, {edit.x(), edit.y(), 0});
  if (edit.kind() == observed::PieceEdit::ADD) Add(edit.shape(), {edit.x(), edit.y(), 0});
  if (edit.kind() == observed::PieceEdit::REMOVE) Remove(id);
  if (edit.kind() == observed::PieceEdit::TEACH) {
    referee_.NoteTaught(edit.shape());
    publisher_.Answer("", "teach", "The agents now know " + edit.shape() + '.');
  }
}

void PieceEditor::Move(int id, const Eigen::Vector3d& p_WQ) {
  const std::string request = fmt::format("move piece {}", id);
  const Piece* piece = FindLoosePiece(request, id);
  if (piece == nullptr) return;
  PieceDescription moved = AsItStands(*piece);
  moved.p_WS = p_WQ;
  if (!Land(request, moved, id)) return;
  world_.ReplacePiece(id, moved);
  referee_.NoteMoved(id);
  publisher_.Answer(
      "", request,
      fmt::format("Moved the {} to {}.", moved.shape.name, DescribePoint(moved.p_WS.head<2>())));
}

void PieceEditor::Add(const std::string& shape, const Eigen::Vector3d& p_WQ) {
  const std::string request = "add a piece";
  const std::vector<vision::Shape> shapes = robot::PieceShapes(world_.cell());
  const vision::Shape* known = FindNamed(shapes, shape);
  if (known == nullptr) {
    return publisher_.Refuse("", request,
                             fmt::format("There is no shape called '{}'. The shapes are: {}.",
                                         shape, fmt::join(NamesOf(shapes), ", ")));
  }
  PieceDescription piece = TypicalPiece(world_.cell(), *known);
  piece.colour = ColourAt(kGoldenAngle * referee_.score().added);
  piece.p_WS = p_WQ;
  if (!Land(request, piece, 0)) return;
  const int id = world_.AddPiece(piece);
  referee_.NoteAdded();
  publisher_.Answer(
      "", request,
      fmt::format("Added piece {} ({}) at {}.", id, shape, DescribePoint(piece.p_WS.head<2>())));
}

void PieceEditor::Remove(int id) {
  const std::string request = fmt::format("take away piece {}", id);
  const Piece* piece = FindLoosePiece(request, id);
  if (piece == nullptr) return;
  publisher_.Answer("", request, fmt::format("Took the {} away.", piece->shape()));
  world_.RemovePiece(id);
  referee_.NoteTakenAway(id);
}

const Piece* PieceEditor::FindLoosePiece(const std::string& request, int id) {
  const auto piece = world_.pieces().find(id);
  if (piece == world_.pieces().end()) {
    publisher_.Refuse("", request, fmt::format("There is no piece {} in the cell.", id));
    return nullptr;
  }
  for (const SimulatedArm& arm : world_.arms()) {
    if (arm.held_piece() != id) continue;
    publisher_.Refuse("", request,
                      fmt::format("The arm {} is holding the {}. Wait until it has let go.",
                                  arm.name(), piece->second.shape()));
    return nullptr;
  }
  referee_.ObservePieces();  // A fault may have fed it since the referee last looked.
  return &piece->second;
}

bool PieceEditor::Land(const std::string& request, PieceDescription& piece, int id) {
  const Landing landing = FindLanding(world_, piece, id);
  if (const auto* reason = std::get_if<std::string>(&landing)) {
    publisher_.Refuse("", request, *reason);
    return false;
  }
  piece.p_WS = std::get<Eigen::Vector3d>(landing);
  return true;
}

}  // namespace tandem::sim
