#include "arms/urdf.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "arms/urdf_shapes.h"

// A link of the model is a URDF link together with all those fixed to it. L is the model's link,
// and U is one of the URDF's links that make it up.
namespace tandem::arms {
namespace {

using Eigen::Isometry3d;
using Eigen::Matrix3d;
using Eigen::Vector3d;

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
  ArmReader(const std::string& text, const UrdfOptions& options)
      : document_(text), options_(options) {}

  [[nodiscard]] ArmModel Read() const {
    CheckIsOneTree();
    CheckNames();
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
    if (arm.joints.empty()) document_.Fail(document_.robot(), "the robot has no joint that moves");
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

  void CheckNames() const {
    const urdf::ModelInterface& model = document_.model();
    if (!options_.flange.empty() && !model.getLink(options_.flange)) {
      document_.Fail(document_.robot(),
                     fmt::format("there is no link called '{}' to be the flange; the links are {}",
                                 options_.flange, fmt::join(std::views::keys(model.links_), ", ")));
    }
    for (const auto& [name, limits] : options_.joint_limits) {
      if (model.getJoint(name)) continue;
      document_.Fail(document_.robot(),
                     fmt::format("there is no joint called '{}' to limit; the joints are {}", name,
                                 fmt::join(std::views::keys(model.joints_), ", ")));
    }
  }

  /// With no flange named, any joint may.
  [[nodiscard]] bool LeadsToFlange(const urdf::Joint& joint) const {
    if (options_.flange.empty()) return true;
    urdf::LinkConstSharedPtr link = document_.model().getLink(options_.flange);
    while (link && link->name != joint.child_link_name) link = link->getParent();
    return link != nullptr;
  }

  /// Adds `part` and all that is fixed to it to `link`, and notes the way on in `exit`.
  void Gather(const urdf::Link& part, const Isometry3d& X_LU, Link& link,
              std::optional<Exit>& exit) const {
    AddContents(part, X_LU, link);
    if (part.name == options_.flange) return;
    for (const urdf::JointSharedPtr& joint : part.child_joints) {
      const Isometry3d X_LJ = X_LU * ToEigen(joint->parent_to_joint_origin_transform);
      if (joint->type == urdf::Joint::FIXED) {
        Gather(ChildOf(*joint), X_LJ, link, exit);
        continue;
      }
      if (!LeadsToFlange(*joint)) continue;
      if (exit) {
        document_.Fail(document_.ElementOf(*joint),
                       fmt::format("the chain branches into '{}' and '{}'; an arm must be serial, "
                                   "so name its flange, such as '{}', to leave the rest out",
                                   exit->joint->name, joint->name,
                                   part.getParent() ? part.getParent()->name : part.name));
      }
      exit = {joint.get(), X_LJ};
    }
  }

  void AddContents(const urdf::Link& part, const Isometry3d& X_LU, Link& link) const {
    const pugi::xml_node element = document_.ElementOf(part);
    if (part.inertial) {
      if (part.inertial->mass < 0)
        document_.Fail(element.child("inertial"), "the mass is negative");
      AddMass(*part.inertial, X_LU, link);
    }
    AddShapes(document_, options_, part, X_LU, link);
  }

  [[nodiscard]] Joint ReadJoint(const Exit& exit) const {
    const urdf::Joint& joint = *exit.joint;
    const pugi::xml_node element = document_.ElementOf(joint);
    const bool slides = joint.type == urdf::Joint::PRISMATIC;
    if (joint.type != urdf::Joint::REVOLUTE && joint.type != urdf::Joint::CONTINUOUS && !slides) {
      document_.Fail(
          element,
          fmt::format("joint '{}' is {}; it must be revolute, continuous, prismatic or fixed",
                      joint.name, element.attribute("type").value()));
    }
    if (joint.mimic) document_.Fail(element.child("mimic"), "a joint cannot mimic another");
    const Vector3d axis = ToEigen(joint.axis);
    if (axis.isZero()) document_.Fail(element.child("axis"), "the axis has no direction");
    return {joint.name, exit.X_LJ, axis.normalized(), ReadLimits(joint), slides};
  }

  [[nodiscard]] double ReadLimit(const urdf::Joint& joint, const char* attribute,
                                 double UrdfOptions::Limits::* given) const {
    const auto own = options_.joint_limits.find(joint.name);
    if (own != options_.joint_limits.end() && own->second.*given > 0) return own->second.*given;
    if (options_.limits.*given > 0) return options_.limits.*given;
    const pugi::xml_node element = document_.ElementOf(joint);
    if (!element.child("limit")) {
      document_.Fail(element, fmt::format("joint '{}' needs a <limit>", joint.name));
    }
    return document_.PositiveNumber(element.child("limit"), attribute);
  }

  [[nodiscard]] JointLimits ReadLimits(const urdf::Joint& joint) const {
    using Given = UrdfOptions::Limits;
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    const pugi::xml_node limit = document_.ElementOf(joint).child("limit");
    const bool continuous = joint.type == urdf::Joint::CONTINUOUS;
    const JointLimits limits{.min = continuous ? -kInfinity : joint.limits->lower,
                             .max = continuous ? kInfinity : joint.limits->upper,
                             .speed = ReadLimit(joint, "velocity", &Given::speed),
                             .acceleration = ReadLimit(joint, "acceleration", &Given::acceleration),
                             .jerk = ReadLimit(joint, "jerk", &Given::jerk),
                             .effort = ReadLimit(joint, "effort", &Given::effort)};
    if (limits.min >= limits.max) {
      document_.Fail(limit, fmt::format("'lower' is {}, but must be below 'upper', which is {}",
                                        limits.min, limits.max));
    }
    return limits;
  }

  /// The pose, in `link`, of the end of the fixed joints that follow it.
  [[nodiscard]] Isometry3d FindFlange(const urdf::Link& link) const {
    if (link.child_joints.empty() || link.name == options_.flange) return Isometry3d::Identity();
    const urdf::Joint* onward = nullptr;
    for (const urdf::JointSharedPtr& joint : link.child_joints) {
      if (!LeadsToFlange(*joint)) continue;
      if (onward != nullptr) {
        document_.Fail(document_.ElementOf(link),
                       fmt::format("the chain forks at '{}', so it has no one flange; name one, "
                                   "such as '{}' or '{}'",
                                   link.name, onward->child_link_name, joint->child_link_name));
      }
      onward = joint.get();
    }
    return ToEigen(onward->parent_to_joint_origin_transform) * FindFlange(ChildOf(*onward));
  }

  UrdfDocument document_;
  const UrdfOptions& options_;
};

}  // namespace

ArmModel ReadUrdf(const std::string& text, const UrdfOptions& options) {
  return ArmReader(text, options).Read();
}

}  // namespace tandem::arms
