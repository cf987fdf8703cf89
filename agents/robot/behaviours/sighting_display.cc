#include "agents/robot/behaviours/sighting_display.h"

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

}  // namespace

void SightingDisplay::Add(Time time, Look look) {
  const std::string& camera = look.place->camera;
  Looks& latest = latest_[camera];
  if (std::exchange(latest.time, time) != time) latest.looks.clear();
  std::erase_if(latest.looks, [&](const Look& other) { return other.place == look.place; });
  latest.looks.push_back(std::move(look));
  if (publisher_.watched()) Show(camera, latest);
}

void SightingDisplay::Show(const std::string& camera, const Looks& looks) {
  observed::Sighting sighting;
  sighting.set_time(looks.time.count());
  for (const Look& look : looks.looks) AddFindings(look.findings, sighting);
  SetPlace(looks.looks.back(), sighting);
  publisher_.Set(camera, agent_, sighting);
}

}  // namespace tandem::robot
