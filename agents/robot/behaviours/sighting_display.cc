#include "agents/robot/behaviours/sighting_display.h"

#include <algorithm>

#include "agents/robot/cell/layout.h"
#include "agents/robot/cell/scene.pb.h"

namespace tandem::robot {
namespace {

using Pixels = google::protobuf::RepeatedField<float>;

void AddPixel(const Eigen::Vector2d& pixel, Pixels& pixels) {
  pixels.Add(static_cast<float>(pixel.x()));
  pixels.Add(static_cast<float>(pixel.y()));
}

void AddFindings(const vision::Findings& findings, observed::Sighting& sighting) {
  for (const vision::Detection& piece : findings.pieces) {
    observed::Sighting::Detection& shown = *sighting.add_detections();
    shown.set_shape(piece.shape);
    AddPixel(piece.centroid, *shown.mutable_centroid());
    for (const Eigen::Vector2d& pixel : piece.contour) AddPixel(pixel, *shown.mutable_contour());
  }
  for (const vision::Rejection& thing : findings.rejected) {
    observed::Sighting::Rejection& shown = *sighting.add_rejections();
    shown.set_reason(thing.reason);
    for (const Eigen::Vector2d& pixel : thing.contour) AddPixel(pixel, *shown.mutable_contour());
  }
}

void SetPlace(const SightingDisplay::Look& look, observed::Sighting& sighting) {
  const Place& place = *look.place;
  sighting.set_place(place.name);
  for (const auto& [x, y] : {std::pair(-0.5, -0.5), {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}) {
    const Eigen::Vector3d p_PQ(x * place.size.x(), y * place.size.y(), 0);
    AddPixel(look.camera.Project(place.p_WP + p_PQ), *sighting.mutable_region());
  }
  if (look.free_spot) AddPixel(look.camera.Project(*look.free_spot), *sighting.mutable_free_spot());
}

// Coarsely, so that a camera's noise is seldom news.
double RoundedTo(double step, double value) { return std::round(value / step) * step + 0.0; }

void Describe(const vision::Detection& seen, double surface_z, const cv::Vec3b& bgr,
              const vision::Shape& shape, observed::Exposure::PieceInView& shown) {
  constexpr double kMillimetre = 0.001;
  const double height = RoundedTo(kMillimetre, seen.p_WP.z() - surface_z);
  observed::Piece& piece = *shown.mutable_piece();
  piece.set_shape(seen.shape);
  piece.set_height(height);
  for (const int channel : {2, 1, 0}) {
    piece.add_colour(static_cast<float>(RoundedTo(1.0 / 8, bgr[channel] / 255.0)));
  }
  const Eigen::Rotation2Dd turn(RoundedTo(0.05, seen.yaw));
  for (const Eigen::Vector2d& corner : shape.outline) {
    const Eigen::Vector2d p_PQ = turn * (RoundedTo(kMillimetre, seen.radius) * corner);
    piece.mutable_outline()->Add(p_PQ.begin(), p_PQ.end());
  }
  for (const double length : {seen.p_WP.x(), seen.p_WP.y(), surface_z + height / 2}) {
    shown.mutable_pose()->add_p_wp(RoundedTo(kMillimetre, length));
  }
}

}  // namespace

void SightingDisplay::Add(Time time, Look look) {
  const std::string& camera = look.place->camera;
  Looks& latest = latest_[camera];
  if (std::exchange(latest.time, time) != time) latest.looks.clear();
  std::erase_if(latest.looks, [&](const Look& other) { return other.place == look.place; });
  latest.looks.push_back(std::move(look));
  if (publisher_.watched()) Show(camera, latest);
}

void SightingDisplay::ShowPieces(const Place& place, const Sighting& sighting,
                                 const cv::Mat3b& picture,
                                 const std::vector<vision::Shape>& shapes) {
  if (!publisher_.watched()) return;
  const vision::Shape unknown = *FindNamed(PieceShapes(), vision::kUnknownShape);
  observed::SeenPieces shown;
  for (const vision::Detection& piece : sighting.pieces) {
    // A user's detector may put a piece anywhere.
    const cv::Point middle(std::clamp(cvRound(piece.centroid.x()), 0, picture.cols - 1),
                           std::clamp(cvRound(piece.centroid.y()), 0, picture.rows - 1));
    const vision::Shape* known = FindNamed(shapes, piece.shape);
    Describe(piece, sighting.surface_z, picture(middle), known != nullptr ? *known : unknown,
             *shown.add_pieces());
  }
  publisher_.Set(place.name, agent_, shown);
}

void SightingDisplay::HidePieces(const Place& place) {
  if (publisher_.watched()) publisher_.Unset<observed::SeenPieces>(place.name, agent_);
}

void SightingDisplay::Show(const std::string& camera, const Looks& looks) {
  observed::Sighting sighting;
  sighting.set_time(looks.time.count());
  for (const Look& look : looks.looks) AddFindings(look.findings, sighting);
  SetPlace(looks.looks.back(), sighting);
  publisher_.Set(camera, agent_, sighting);
}

}  // namespace tandem::robot
