#include "arms/urdf.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "arms/urdf_document.h"

// A link of the model is a URDF link together with all those fixed to it. L is the model's link,
// and U is one of the URDF's links that make it up.
namespace tandem::arms {
namespace {

using Eigen::Isometry3d;
using Eigen::Matrix3d;
using Eigen::Vector3d;

// A sphere this near to being inside a capsule is its end cap, written with rounded figures.
constexpr double kCapTolerance = 2e-4;

Vector3d ToEigen(const urdf::Vector3& v) { return {v.x, v.y, v.z}; }

Isometry3d ToEigen(const urdf::Pose& pose) {
  const urdf::Rotation& r = pose.rotation;
  return Eigen::Translation3d(ToEigen(pose.position)) * Eigen::Quaterniond(r.w, r.x, r.y, r.z);
}

/// A capsule that encloses a shape, in the shape's own frame.
struct Enclose {
  Capsule operator()(const Visual::Sphere& sphere) const { return {.radius = sphere.radius}; }

  Capsule operator()(const Visual::Cylinder& cylinder) const {
    const Vector3d end(0, 0, cylinder.length / 2);
    return {-end, end, cylinder.radius};
  }

  Capsule operator()(const Visual::Box& box) const {
    Eigen::Index longest = 0;
    const double length = box.size.maxCoeff(&longest);
    const Vector3d end = length / 2 * Vector3d::Unit(longest);
    return {-end, end, (box.size / 2 - end).norm()};
  }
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

/// The inertia of a point mass about a place at `offset` from it: the parallel-axis term.
Matrix3d InertiaOfPoint(double mass, const Vector3d& offset) {
  return mass * (offset.squaredNorm() * Matrix3d::Identity() - offset * offset.transpose());
}

void AddMass(const urdf::Inertial& part, const Isometry3d& X_LU, Link& link) {
  if (part.mass == 0) return;
  const Isometry3d X_LI = X_LU * ToEigen(part.origin);
  const Matrix3d R_LI = X_LI.linear();
  const Matrix3d inertia_I{{part.ixx, part.ixy, part.ixz},
                           {part.ixy, part.iyy, part.iyz},
                           {part.ixz, part.iyz, part.izz}};
  const double mass = link.mass + part.mass;
  const Vector3d p_LC = (link.mass * link.p_LC + part.mass * X_LI.translation()) / mass;
  link.inertia += InertiaOfPoint(link.mass, link.p_LC - p_LC);
  link.inertia += InertiaOfPoint(part.mass, X_LI.translation() - p_LC);
  link.inertia += R_LI * inertia_I * R_LI.transpose();
  link.mass = mass;
  link.p_LC = p_LC;
}

class ArmReader {
 public:
  explicit ArmReader(const std::string& text) : document_(text) {}

  [[nodiscard]] ArmModel Read() const {
    CheckIsOneTree();
    ArmModel arm{.name = document_.model().getName()};
    const urdf::Link* first = document_.model().getRoot().get();
    while (true) {
      Link& link = arm.links.emplace_back(Link{.name = first->name});
      std::optional<Exit> exit;
      Gather(*first, Isometry3d::Identity(), link, exit);
      if (!exit) break;
      arm.joints.push_back(ReadJoint(*exit));
      first = &ChildOf(*exit->joint);
    }
    if (arm.joints.empty()) document_.Fail(document_.robot(), "the robot has no joint that turns");
    arm.X_LF = FindFlange(*first);
    return arm;
  }

 private:
  /// The moving joint by which the chain leaves a link.
  struct Exit {
    const urdf::Joint* joint;
    Isometry3d X_LJ;
  };

  [[nodiscard]] const urdf::Link& ChildOf(const urdf::Joint& joint) const {
    return *document_.model().getLink(joint.child_link_name);
  }

  /// urdfdom makes sure of one root, but lets loops through.
  void CheckIsOneTree() const {
    const urdf::ModelInterface& model = document_.model();
    for (const auto& [name, joint] : model.joints_) {
      const urdf::Link& child = ChildOf(*joint);
      std::set<const urdf::Link*> ancestors;
      const urdf::Link* link = &child;
      while (link != nullptr && ancestors.insert(link).second) link = link->getParent().get();
      if (link != nullptr || child.parent_joint != joint) {
        document_.Fail(document_.ElementOf(*joint),
                       fmt::format("joint '{}' is part of a loop", name));
      }
    }
  }

  /// Adds `part` and all that is fixed to it to `link`, and notes the way on in `exit`.
  void Gather(const urdf::Link& part, const Isometry3d& X_LU, Link& link,
              std::optional<Exit>& exit) const {
    AddContents(part, X_LU, link);
    for (const urdf::JointSharedPtr& joint : part.child_joints) {
      const Isometry3d X_LJ = X_LU * ToEigen(joint->parent_to_joint_origin_transform);
      if (joint->type == urdf::Joint::FIXED) {
        Gather(ChildOf(*joint), X_LJ, link, exit);
      } else if (exit) {
        document_.Fail(document_.ElementOf(*joint),
                       fmt::format("the chain branches into '{}' and '{}'; an arm must be serial",
                                   exit->joint->name, joint->name));
      } else {
        exit = {joint.get(), X_LJ};
      }
    }
  }

  void AddContents(const urdf::Link& part, const Isometry3d& X_LU, Link& link) const {
    const pugi::xml_node element = document_.ElementOf(part);
    if (part.inertial) {
      if (part.inertial->mass < 0)
        document_.Fail(element.child("inertial"), "the mass is negative");
      AddMass(*part.inertial, X_LU, link);
    }

    // urdfdom keeps shapes in the order of the text.
    pugi::xml_node source = element.child("collision");
    for (const urdf::CollisionSharedPtr& collision : part.collision_array) {
      const Capsule capsule = std::visit(Enclose(), ReadShape(*collision->geometry, source));
      AddCapsule(X_LU * ToEigen(collision->origin) * capsule, link.capsules);
      source = source.next_sibling("collision");
    }
    source = element.child("visual");
    for (const urdf::VisualSharedPtr& visual : part.visual_array) {
      link.visuals.push_back(
          {ReadShape(*visual->geometry, source), X_LU * ToEigen(visual->origin)});
      if (const urdf::MaterialSharedPtr& material = visual->material) {
        link.visuals.back().colour = {material->color.r, material->color.g, material->color.b};
      }
      source = source.next_sibling("visual");
    }
  }

  [[nodiscard]] Visual::Shape ReadShape(const urdf::Geometry& geometry,
                                        pugi::xml_node source) const {
    const pugi::xml_node element = source.child("geometry").first_child();
    switch (geometry.type) {
      case urdf::Geometry::SPHERE:
        return Visual::Sphere{document_.PositiveNumber(element, "radius")};
      case urdf::Geometry::CYLINDER:
        return Visual::Cylinder{document_.PositiveNumber(element, "radius"),
                                document_.PositiveNumber(element, "length")};
      case urdf::Geometry::BOX: {
        const Vector3d size = ToEigen(static_cast<const urdf::Box&>(geometry).dim);
        if (size.minCoeff() <= 0) document_.Fail(element, "a box's sides must be above zero");
        return Visual::Box{size};
      }
      default:
        document_.Fail(element, "meshes are not supported; use boxes, cylinders and spheres");
    }
  }

  [[nodiscard]] Joint ReadJoint(const Exit& exit) const {
    const urdf::Joint& joint = *exit.joint;
    const pugi::xml_node element = document_.ElementOf(joint);
    if (joint.type != urdf::Joint::REVOLUTE && joint.type != urdf::Joint::CONTINUOUS) {
      document_.Fail(element,
                     fmt::format("joint '{}' is {}; it must be revolute, continuous or fixed",
                                 joint.name, element.attribute("type").value()));
    }
    if (joint.mimic) document_.Fail(element.child("mimic"), "a joint cannot mimic another");
    const Vector3d axis = ToEigen(joint.axis);
    if (axis.isZero()) document_.Fail(element.child("axis"), "the axis has no direction");
    return {joint.name, exit.X_LJ, axis.normalized(), ReadLimits(joint)};
  }

  [[nodiscard]] JointLimits ReadLimits(const urdf::Joint& joint) const {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const pugi::xml_node element = document_.ElementOf(joint);
    const pugi::xml_node limit = element.child("limit");
    if (!limit) document_.Fail(element, fmt::format("joint '{}' needs a <limit>", joint.name));

    const bool continuous = joint.type == urdf::Joint::CONTINUOUS;
    const JointLimits limits{.min = continuous ? -kInfinity : joint.limits->lower,
                             .max = continuous ? kInfinity : joint.limits->upper,
                             .speed = document_.PositiveNumber(limit, "velocity"),
                             .acceleration = document_.PositiveNumber(limit, "acceleration"),
                             .jerk = document_.PositiveNumber(limit, "jerk"),
                             .effort = document_.PositiveNumber(limit, "effort")};
    if (limits.min >= limits.max) {
      document_.Fail(limit, fmt::format("'lower' is {}, but must be below 'upper', which is {}",
                                        limits.min, limits.max));
    }
    return limits;
  }

  /// The pose, in `link`, of the end of the fixed joints that follow it.
  [[nodiscard]] Isometry3d FindFlange(const urdf::Link& link) const {
    if (link.child_joints.empty()) return Isometry3d::Identity();
    if (link.child_joints.size() > 1) {
      document_.Fail(document_.ElementOf(link),
                     fmt::format("the chain forks at '{}', so it has no one flange", link.name));
    }
    const urdf::Joint& joint = *link.child_joints.front();
    return ToEigen(joint.parent_to_joint_origin_transform) * FindFlange(ChildOf(joint));
  }

  UrdfDocument document_;
};

}  // namespace

ArmModel ReadUrdf(const std::string& text) { return ArmReader(text).Read(); }

}  // namespace tandem::arms
