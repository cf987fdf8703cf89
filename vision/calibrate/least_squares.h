#pragma once

#include <functional>

#include <Eigen/Core>

namespace tandem::vision {

using Residuals = std::function<Eigen::VectorXd(const Eigen::VectorXd& parameters)>;

struct Minimum {
  Eigen::VectorXd parameters;
  /// Each one's standard deviation if those of the residuals are 1. Huge if it is undetermined.
  Eigen::VectorXd doubts;
};

/// Levenberg-Marquardt from zero, with numerical derivatives. Parameters should be of order 1.
[[nodiscard]] Minimum MinimiseSquares(const Residuals& residuals, int parameter_count);

}  // namespace tandem::vision
