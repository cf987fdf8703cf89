#include "vision/calibrate/least_squares.h"

#include <opencv2/calib3d.hpp>
#include <opencv2/core/eigen.hpp>

namespace tandem::vision {
namespace {

class NumericalProblem : public cv::LMSolver::Callback {
 public:
  explicit NumericalProblem(const Residuals& residuals) : residuals_(residuals) {}

  bool compute(cv::InputArray parameters, cv::OutputArray errors,
               cv::OutputArray jacobian) const override {
    constexpr double kNudge = 1e-6;
    const cv::Mat1d given = parameters.getMat();
    const Eigen::VectorXd x = Eigen::VectorXd::Map(given[0], given.rows);
    const Eigen::VectorXd here = residuals_(x);
    cv::eigen2cv(here, errors);
    if (!jacobian.needed()) return true;
    Eigen::MatrixXd slopes(here.size(), x.size());
    for (int i = 0; i < x.size(); ++i) {
      const Eigen::VectorXd nudge = kNudge * Eigen::VectorXd::Unit(x.size(), i);
      slopes.col(i) = (residuals_(x + nudge) - residuals_(x - nudge)) / (2 * kNudge);
    }
    cv::eigen2cv(slopes, jacobian);
    return true;
  }

 private:
  const Residuals& residuals_;
};

}  // namespace

Minimum MinimiseSquares(const Residuals& residuals, int parameter_count) {
  constexpr int kMaxSteps = 100;
  constexpr double kSlightestCurvature = 1e-3;  // Keeps an undetermined parameter's doubt finite.
  const auto problem = cv::makePtr<NumericalProblem>(residuals);
  cv::Mat1d x(parameter_count, 1, 0.0);
  cv::LMSolver::create(problem, kMaxSteps)->run(x);

  cv::Mat errors;
  cv::Mat jacobian;
  problem->compute(x, errors, jacobian);
  const cv::Mat1d curvature =
      jacobian.t() * jacobian + kSlightestCurvature * cv::Mat1d::eye(x.rows, x.rows);
  cv::Mat1d doubts;
  cv::sqrt(cv::Mat(curvature.inv(cv::DECOMP_LU)).diag(), doubts);
  return {Eigen::VectorXd::Map(x[0], x.rows), Eigen::VectorXd::Map(doubts[0], x.rows)};
}

}  // namespace tandem::vision
