// One chain's view of a model: a position in, a log density and gradient out.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/invoker.h"
#include "model/model.h"
#include "simd/linear.h"
#include "support/vector.h"

namespace mixwell {

// A declared value that the transforms cannot quite reproduce from its coordinates. It takes the
// place of the rounded one, so that what a user's update has stored is what everyone sees.
struct ExactValue {
  std::uint64_t element;
  double rounded;
  double value;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(element, rounded, value);
  }
};

struct Point {
  Vector position;
  Vector gradient;  // empty where none is wanted
  double lp = 0;
  std::vector<ExactValue> exact = {};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(position, gradient, lp, exact);
  }
};

// What a position is measured in. The density over declared values has no Jacobian.
enum class Coordinates : std::uint8_t { kUnconstrained, kDeclared };

// How an evaluation ended. All but kFinite leave lp at -inf.
enum class Outcome : std::uint8_t { kFinite, kOutside, kRejected, kNan, kNanGradient, kOverflow };

// What it takes to describe an evaluation later.
struct Evaluation {
  Outcome outcome = Outcome::kFinite;
  Vector values;
  std::string message;
};

// An evaluation has three parts, so that the middle one can be left to the host:
// open, then call (or tell), then the outcome.
class Density {
 public:
  Density(const Model& model, bool prior_only, std::size_t chain_index);

  // Names the stream of the callbacks' random numbers until the next call to this.
  void name_stream(const StreamName& name) { invoker_.name_stream(name); }

  // For a search in unconstrained coordinates for the mode over the declared values.
  void leave_out_jacobian() { jacobian_weight_ = 0; }

  // Constrains the point and takes the prior. Returns whether the model's log density is needed.
  bool open(Point& point, Coordinates coordinates);
  std::span<const double> values() const { return values_; }
  bool wants_gradient() const { return !point_->gradient.empty(); }
  void call();
  void tell(double lp, const double* gradient);
  // Fails for +inf, which no sampler can go on from.
  void check_not_infinite(double lp) const;

  Outcome outcome() const { return outcome_; }
  Evaluation last_evaluation() const { return {outcome_, values_, invoker_.message()}; }
  // "the log density is NaN at mu = 2". Slow if the model explains itself.
  std::string describe(const Evaluation& evaluation) const;
  std::string describe_outcome() const { return describe(last_evaluation()); }

  // Fills `values` with a position's declared values.
  void constrain(std::span<const double> position, Coordinates coordinates,
                 std::span<double> values);
  // These three are for unconstrained points, and return the log Jacobian: -inf if it is outside.
  double values_at(const Point& point, std::span<double> values);
  // Makes the point's declared values exactly these, which they must be but for rounding.
  double keep_exact(Point& point, std::span<const double> values);
  // Makes `moved` the point that has the values `to`, where `point` has `from`.
  double follow(const Point& point, std::span<const double> from, std::span<const double> to,
                Point& moved);

  // The callbacks of the model's block with this index. Both fail if one breaks its contract.
  // Returns false where the callback rejects.
  bool propose(std::size_t block, std::span<const double> from, std::span<double> to,
               double& log_ratio);
  // Leaves the values as they are if the callback rejects, or its draw has rounded onto a bound.
  void draw(std::size_t block, std::span<double> values);
  void derive(std::span<const double> values, std::span<double> out) {
    invoker_.derive(model_, values, out);
  }

 private:
  double call_log_density(Caller caller, Vector& gradient);
  bool add_term(double lp);
  void finish(const Vector& gradient);
  void check_proposal(const UserBlock& block, std::span<const double> from,
                      std::span<const double> to);

  const Model& model_;
  const ParameterSpace& space_;
  const simd::LinearKernels& linear_ = simd::linear_kernels();
  bool prior_only_;
  bool has_integers_;
  double jacobian_weight_ = 1;
  Invoker invoker_;
  Vector values_;
  Vector gradient_;
  Vector prior_gradient_;
  Vector scratch_;
  Vector drawn_;
  Point* point_ = nullptr;
  double lp_ = 0;
  Outcome outcome_ = Outcome::kFinite;
};

}  // namespace mixwell
