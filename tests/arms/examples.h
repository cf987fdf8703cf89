#pragma once

#include <algorithm>
#include <fstream>
#include <numbers>
#include <random>
#include <sstream>
#include <string>

#include "arms/urdf.h"

namespace tandem::arms {

inline std::string ReadSourceFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(TANDEM_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

inline ArmModel Panda() { return ReadUrdf(ReadSourceFile("assets/robots/panda.urdf")); }

inline std::string StackerUrdf() { return ReadSourceFile("tests/arms/data/stacker.urdf"); }
inline ArmModel Stacker() { return ReadUrdf(StackerUrdf()); }

inline double Uniform(double low, double high, std::mt19937& random) {
  return std::uniform_real_distribution(low, high)(random);
}

inline Eigen::VectorXd RandomPosture(const ArmModel& model, std::mt19937& random) {
  constexpr double kTurn = 2 * std::numbers::pi;  // Bounds a continuous joint.
  Eigen::VectorXd q(model.dof());
  for (int i = 0; i < model.dof(); ++i) {
    const JointLimits& limits = model.joints[i].limits;
    q[i] = Uniform(std::max(limits.min, -kTurn), std::min(limits.max, kTurn), random);
  }
  return q;
}

}  // namespace tandem::arms
