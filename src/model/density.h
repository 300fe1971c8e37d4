// One chain's view of a model: a position in, a log density and gradient out.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "model/invoker.h"
#include "model/model.h"
#include "simd/linear.h"
#include "support/vector.h"

namespace mixwell {

struct Point {
  Vector position;
  Vector gradient;  // empty where none is wanted
  double lp = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(position, gradient, lp);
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
  // Returns false where the callback rejects.
  bool propose(std::span<const double> from, std::span<double> to, double& log_ratio);
  void derive(std::span<const double> values, std::span<double> out) {
    invoker_.derive(model_, values, out);
  }

 private:
  double call_log_density(Caller caller, Vector& gradient);
  bool add_term(double lp);
  void finish(const Vector& gradient);

  const Model& model_;
  const ParameterSpace& space_;
  const simd::LinearKernels& linear_ = simd::linear_kernels();
  bool prior_only_;
  double jacobian_weight_ = 1;
  Invoker invoker_;
  Vector values_;
  Vector gradient_;
  Vector prior_gradient_;
  Vector scratch_;
  Point* point_ = nullptr;
  double lp_ = 0;
  Outcome outcome_ = Outcome::kFinite;
};

}  // namespace mixwell
