#include "arms/urdf_shapes.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace tandem::arms {
namespace {

using Eigen::Vector3d;

// A sphere this near to being inside a capsule is its end cap, written with rounded figures.
constexpr double kCapTolerance = 2e-4;
// Of a file's. Every frame of every camera draws them, without a graphics card.
constexpr std::size_t kMostTrianglesDrawn = 3000;
constexpr float kLargestLink = 10;

/// Capsules that enclose a shape, in the shape's own frame.
struct Enclose {
  using Capsules = std::vector<Capsule>;

  Capsules operator()(const Visual::Sphere& sphere) const { return {{.radius = sphere.radius}}; }

  Capsules operator()(const Visual::Cylinder& cylinder) const {
    const Vector3d end(0, 0, cylinder.length / 2);
    return {{-end, end, cylinder.radius}};
  }

  Capsules operator()(const Visual::Box& box) const {
    Eigen::Index longest = 0;
    const double length = box.size.maxCoeff(&longest);
    const Vector3d end = length / 2 * Vector3d::Unit(longest);
    return {{-end, end, (box.size / 2 - end).norm()}};
  }

  Capsules operator()(const Visual::Mesh& mesh) const { return CapsulesAround(*mesh); }
};

bool Encloses(const Capsule& outer, const Capsule& inner) {
  const auto holds_ball_at = [&](const Vector3d& centre) {
    return Distance(outer, Capsule{centre, centre, 0}) + inner.radius <= kCapTolerance;
  };
  return holds_ball_at(inner.a) && holds_ball_at(inner.b);
}

/// Keeps only capsules that no other encloses, so that a cylinder with two end spheres is one.
void AddCapsule(const Capsule& capsule, std::vector<Capsule>& capsules) {
  if (std::ranges::any_of(capsules, [&](const Capsule& old) { return Encloses(old, capsule); })) {
    return;
  }
  std::erase_if(capsules, [&](const Capsule& old) { return Encloses(capsule, old); });
  capsules.push_back(capsule);
}

/// One `<visual>` or `<collision>`.
class ShapeReader {
 public:
  ShapeReader(const UrdfDocument& document, const UrdfOptions& options,
              const urdf::Geometry& geometry, pugi::xml_node source)
      : document_(document), geometry_(geometry), element_(source.child("geometry").first_child()) {
    if (geometry.type == urdf::Geometry::MESH) ReadParts(options);
  }

  [[nodiscard]] std::vector<Capsule> Capsules() const {
    if (parts_.empty()) return std::visit(Enclose(), Primitive());
    TriangleMesh whole;
    for (const MeshPart& part : parts_) Append(part.mesh, Vector3d::Ones(), whole);
    return CapsulesAround(whole);
  }

  /// A mesh's own colours go before `colour`.
  void Draw(const Eigen::Isometry3d& X_LV, const Vector3d& colour, Link& link) const {
    if (parts_.empty()) return link.visuals.push_back({Primitive(), X_LV, colour});
    std::size_t total = 0;
    for (const MeshPart& part : parts_) total += part.mesh.triangles.size();
    for (const MeshPart& part : parts_) {
      constexpr std::size_t kLeastShare = 100;
      const std::size_t share = kMostTrianglesDrawn * part.mesh.triangles.size() / total;
      link.visuals.push_back(
          {std::make_shared<const TriangleMesh>(Coarsened(part.mesh, std::max(share, kLeastShare))),
           X_LV, part.colour.value_or(colour)});
    }
  }

 private:
  void ReadParts(const UrdfOptions& options) {
    const auto& mesh = static_cast<const urdf::Mesh&>(geometry_);
    if (!options.read_mesh) document_.Fail(element_, "there is nothing here to read meshes with");
    try {
      parts_ = options.read_mesh(mesh.filename);
    } catch (const std::runtime_error& error) {
      document_.Fail(element_,
                     fmt::format("cannot read the mesh '{}': {}", mesh.filename, error.what()));
    }
    for (MeshPart& part : parts_) {
      Append(std::exchange(part.mesh, {}), ToEigen(mesh.scale), part.mesh);
      const auto is_far = [](const Eigen::Vector3f& p) { return p.norm() > kLargestLink; };
      if (std::ranges::any_of(part.mesh.vertices, is_far)) {
        document_.Fail(element_, fmt::format("the mesh '{}' is over {} m across; if it is in "
                                             "millimetres, add scale=\"0.001 0.001 0.001\"",
                                             mesh.filename, kLargestLink));
      }
    }
  }

  [[nodiscard]] Visual::Shape Primitive() const {
    if (geometry_.type == urdf::Geometry::SPHERE) {
      return Visual::Sphere{document_.PositiveNumber(element_, "radius")};
    }
    if (geometry_.type == urdf::Geometry::CYLINDER) {
      return Visual::Cylinder{document_.PositiveNumber(element_, "radius"),
                              document_.PositiveNumber(element_, "length")};
    }
    if (geometry_.type != urdf::Geometry::BOX) document_.Fail(element_, "the mesh is empty");
    const Vector3d size = ToEigen(static_cast<const urdf::Box&>(geometry_).dim);
    if (size.minCoeff() <= 0) document_.Fail(element_, "a box's sides must be above zero");
    return Visual::Box{size};
  }

  const UrdfDocument& document_;
  const urdf::Geometry& geometry_;
  pugi::xml_node element_;
  std::vector<MeshPart> parts_;
};

}  // namespace

// urdfdom keeps shapes in the order of the text.
void AddShapes(const UrdfDocument& document, const UrdfOptions& options, const urdf::Link& part,
               const Eigen::Isometry3d& X_LU, Link& link) {
  const auto enclose = [&](const ShapeReader& shape, const Eigen::Isometry3d& X_LV) {
    for (const Capsule& capsule : shape.Capsules()) AddCapsule(X_LV * capsule, link.capsules);
  };
  pugi::xml_node source = document.ElementOf(part).child("collision");
  for (const urdf::CollisionSharedPtr& collision : part.collision_array) {
    const ShapeReader shape(document, options, *collision->geometry, source);
    const Eigen::Isometry3d X_LV = X_LU * ToEigen(collision->origin);
    enclose(shape, X_LV);
    if (part.visual_array.empty()) shape.Draw(X_LV, Vector3d::Ones(), link);
    source = source.next_sibling("collision");
  }
  source = document.ElementOf(part).child("visual");
  for (const urdf::VisualSharedPtr& visual : part.visual_array) {
    const ShapeReader shape(document, options, *visual->geometry, source);
    const Eigen::Isometry3d X_LV = X_LU * ToEigen(visual->origin);
    Vector3d colour = Vector3d::Ones();
    if (const urdf::MaterialSharedPtr& material = visual->material) {
      colour = {material->color.r, material->color.g, material->color.b};
    }
    shape.Draw(X_LV, colour, link);
    if (part.collision_array.empty()) enclose(shape, X_LV);
    source = source.next_sibling("visual");
  }
}

}  // namespace tandem::arms
