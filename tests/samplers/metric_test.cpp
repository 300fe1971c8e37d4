#include "samplers/metric.h"

#include <gmock/gmock.h>

#include <Eigen/Dense>
#include <vector>

#include "samplers/gradient/metric_fit.h"
#include "support/random.h"

namespace mixwell {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

MatrixXd random_matrix(Eigen::Index rows, Eigen::Index columns, Random& random) {
  MatrixXd matrix(rows, columns);
  random.fill_normal({matrix.data(), static_cast<std::size_t>(matrix.size())});
  return matrix;
}

Vector plain(const MatrixXd& matrix) { return {matrix.data(), matrix.data() + matrix.size()}; }

MatrixXd covariance_of(const Metric& metric) {
  return Eigen::Map<const MatrixXd>(metric.covariance().data(), metric.dimension(),
                                    metric.dimension());
}

// The condition number that a normal with this covariance has under the metric.
double condition(const MatrixXd& covariance, const Metric& metric) {
  const VectorXd values =
      Eigen::GeneralizedSelfAdjointEigenSolver<MatrixXd>(covariance, covariance_of(metric))
          .eigenvalues();
  return values.maxCoeff() / values.minCoeff();
}

std::vector<Point> normal_points(const MatrixXd& covariance, int count, double spread,
                                 Random& random) {
  const Eigen::LLT<MatrixXd> factor(covariance);
  std::vector<Point> points;
  for (int t = 0; t < count; ++t) {
    const MatrixXd x =
        spread * (factor.matrixL() * random_matrix(covariance.rows(), 1, random)).eval();
    points.push_back({plain(x), plain(-factor.solve(x))});
  }
  return points;
}

TEST(Metric, ItsMapsAgreeWithItsCovariance) {
  Random random;
  const MatrixXd root = random_matrix(11, 11, random);
  const MatrixXd covariance = root * root.transpose();
  const Metric metric = Metric::from_covariance(plain(covariance), 11).value_or(Metric());
  EXPECT_TRUE(covariance_of(metric).isApprox(covariance, 1e-12));
  EXPECT_THAT(metric.variances(),
              testing::Pointwise(testing::DoubleNear(1e-11), plain(covariance.diagonal())));
  EXPECT_NEAR(metric.log_volume(), std::log(covariance.determinant()) / 2, 1e-9);

  const MatrixXd gradient = random_matrix(11, 1, random);
  const Vector origin(11);
  Vector force(11);
  Vector moved(11);
  Vector back(11);
  metric.whiten_gradient(force, plain(gradient));
  metric.move(moved, origin, 1, force);
  metric.whiten_offset(back, moved, origin);
  EXPECT_THAT(moved, testing::Pointwise(testing::DoubleNear(1e-10), plain(covariance * gradient)));
  EXPECT_THAT(back, testing::Pointwise(testing::DoubleNear(1e-9), force));
}

TEST(MetricFit, IsExactForANormalThatIsBarelyExplored) {
  Random random;
  const MatrixXd root = random_matrix(6, 6, random);
  const MatrixXd covariance = root * root.transpose();
  const Metric metric = fit_metric(normal_points(covariance, 12, 0.3, random),
                                   Metric(Vector(6, 1.0)), MetricKind::kDense);
  EXPECT_TRUE(covariance_of(metric).isApprox(covariance, 1e-5));
}

TEST(MetricFit, FindsStiffAndLooseDirectionsFromFewerDrawsThanDimensions) {
  Random random;
  const MatrixXd directions =
      random_matrix(150, 2, random).householderQr().householderQ() * MatrixXd::Identity(150, 2);
  const MatrixXd covariance =
      MatrixXd::Identity(150, 150) +
      directions * Eigen::Vector2d(1e-3 - 1, 300).asDiagonal() * directions.transpose();
  const std::vector<Point> points = normal_points(covariance, 80, 1, random);
  const Metric start(Vector(150, 1.0));
  EXPECT_GT(condition(covariance, fit_metric(points, start, MetricKind::kDiagonal)), 1e5);
  EXPECT_LT(condition(covariance, fit_metric(points, start, MetricKind::kLowRank)), 100);
}

}  // namespace
}  // namespace mixwell
