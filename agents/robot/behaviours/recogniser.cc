#include "agents/robot/behaviours/recogniser.h"

#include "agents/robot/behaviours/repertoire.h"
#include "agents/robot/cell/flat.h"
#include "agents/robot/devices/addresses.h"
#include "agents/robot/devices/camera_link.h"
#include "agents/runtime/agent.h"
#include "vision/colours.h"
#include "vision/contour_detector.h"
#include "vision/outline.h"

namespace tandem::robot {
namespace {

MakeDetector MakerFor(const AgentSetup& setup) {
  if (setup.has_scripted_detector) return nullptr;
  if (!setup.detector.empty()) {
    return ExtensionsFrom(setup.libraries).offers<MakeDetector>().at(setup.detector);
  }
  return [](const auto& shapes) { return std::make_unique<vision::ContourDetector>(shapes); };
}

// Empty unless it is a list of pairs of numbers.
vision::Polygon CornersIn(const Term& list) {
  vision::Polygon corners;
  for (const Term& corner : list.items()) {
    const std::vector<Term> pair = corner.is_list() ? ToVector(corner) : std::vector<Term>();
    if (pair.size() != 2 || !std::ranges::all_of(pair, &Term::is_number)) return {};
    corners.emplace_back(pair[0].number(), pair[1].number());
  }
  return corners;
}

}  // namespace

Recogniser::Recogniser(Agent& agent, CallClient& calls, const AgentSetup& setup)
    : agent_(agent), calls_(calls), make_(MakerFor(setup)) {
  for (const vision::Shape& shape : setup.cell.shapes) {
    if (!shape.outline.empty()) shapes_.push_back(shape);
  }
  if (make_) detector_ = make_(shapes_);
  lessons_ = agent.beliefs().Listen([this](const BeliefChange& change) {
    const Term& belief = change.belief;
    if (change.added && belief.arity() == 2 && belief.functor() == "outline"_sym) Learn(belief);
  });
}

void Recogniser::Learn(const Term& outline) {
  constexpr std::size_t kMostCorners = 100;
  const vision::Polygon corners = CornersIn(outline[1]);
  const double area = std::abs(vision::SignedArea(corners));
  if (!outline[0].is_atom() || corners.size() > kMostCorners || !std::isnormal(area) ||
      vision::CrossesItself(corners)) {
    return agent_.Warn("cannot learn a shape from " + Abbreviate(outline, Failure::kLongestQuote) +
                       ": it needs a name, and 3 to 100 corners [X, Y] round some area");
  }
  const std::string name = ToText(outline[0]);
  std::erase_if(shapes_, [&](const vision::Shape& shape) { return shape.name == name; });
  shapes_.push_back(vision::ShapeFrom(name, corners));
  if (make_) detector_ = make_(shapes_);
}

Task<vision::Findings> Recogniser::Detect(const vision::Frame& frame, vision::Search search) {
  vision::Findings findings;
  if (detector_) {
    findings = detector_->Detect(frame, search);
  } else {
    findings = co_await AskScript(frame, search);
  }
  for (vision::Detection& piece : findings.pieces) {
    piece.centroid = frame.camera.Project(piece.p_WP);
    if (piece.colour.empty()) piece.colour = vision::ColourOf(piece, frame);
  }
  co_return findings;
}

Task<vision::Findings> Recogniser::AskScript(const vision::Frame& frame,
                                             const vision::Search& search) {
  wire::DetectorRequest request;
  *request.mutable_frame() = HeadOf(frame.camera, /*plain=*/true);
  Flatten({search.region->min(), search.region->max()}, *request.mutable_region());
  request.set_surface_z(search.surface_z);
  request.set_max_height(search.max_height);
  for (const vision::Shape& shape : shapes_) {
    wire::DetectorRequest::Shape& known = *request.add_shapes();
    known.set_name(shape.name);
    known.set_symmetry(shape.symmetry);
    Flatten(shape.outline, *known.mutable_outline());
  }
  const Parcel parcel =
      co_await calls_.Call(DetectorAddress(agent_.name()), request.SerializeAsString(),
                           ImagesOf(frame, /*plain=*/true), "its detector");
  wire::DetectorReply reply;
  if (!reply.ParseFromString(parcel.envelope.call().payload())) {
    throw std::runtime_error("the detector sent a reply that is not a detector's");
  }
  vision::Findings findings;
  for (const wire::DetectorReply::Piece& piece : reply.pieces()) {
    findings.pieces.push_back({.shape = piece.shape(),
                               .contour = OutlineFrom(piece.contour()),
                               .p_WP = PointFrom(piece.p_wp()),
                               .yaw = piece.yaw(),
                               .radius = piece.radius(),
                               .colour = piece.colour()});
  }
  co_return findings;
}

}  // namespace tandem::robot
