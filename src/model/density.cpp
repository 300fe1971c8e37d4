#include "model/density.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

Density::Density(const Model& model, bool prior_only, std::size_t chain_index)
    : model_(model),
      space_(*model.space),
      prior_only_(prior_only),
      has_integers_(!space_.first_integer().empty()),
      invoker_(chain_index),
      values_(space_.size()),
      gradient_(space_.size()),
      prior_gradient_(model.prior ? space_.size() : 0),
      scratch_(space_.scratch_size()) {}

bool Density::open(Point& point, Coordinates coordinates) {
  point_ = &point;
  point.lp = -kInfinity;
  if (coordinates == Coordinates::kUnconstrained) {
    lp_ = values_at(point, values_);
  } else {
    values_ = point.position;
    lp_ = space_.contains(values_, scratch_) ? 0 : -kInfinity;
  }
  if (lp_ == -kInfinity) {
    outcome_ = Outcome::kOutside;
    return false;
  }
  lp_ *= jacobian_weight_;
  if (!model_.prior) return true;
  if (!add_term(call_log_density(Caller::kPrior, prior_gradient_))) return false;
  if (prior_only_) finish(prior_gradient_);
  return !prior_only_;
}

void Density::call() {
  const double lp = call_log_density(Caller::kLogDensity, gradient_);
  tell(lp, gradient_.data());
}

void Density::tell(double lp, const double* gradient) {
  if (!add_term(lp)) return;
  if (wants_gradient()) {
    if (model_.prior) {
      linear_.add_scaled(gradient_.data(), gradient, 1, prior_gradient_.data(), gradient_.size());
    } else if (gradient != gradient_.data()) {
      std::copy_n(gradient, gradient_.size(), gradient_.begin());
    }
  }
  finish(gradient_);
}

void Density::check_not_infinite(double lp) const {
  if (lp != kInfinity) return;
  fail(MW_ERROR_DENSITY, "The log density is +inf at ", model_.describe_point(values_),
       ". Look for an overflow there, or declare bounds that exclude the point.");
}

double Density::call_log_density(Caller caller, Vector& gradient) {
  return invoker_.log_density(model_, caller, values_,
                              wants_gradient() ? gradient.data() : nullptr);
}

bool Density::add_term(double lp) {
  check_not_infinite(lp);
  if (!std::isfinite(lp)) {
    outcome_ = std::isnan(lp) ? Outcome::kNan : Outcome::kRejected;
    return false;
  }
  lp_ += lp;
  return true;
}

void Density::finish(const Vector& gradient) {
  outcome_ = std::isfinite(lp_) ? Outcome::kFinite : Outcome::kOverflow;
  if (wants_gradient()) {
    Vector& result = point_->gradient;
    space_.pull_back(point_->position, values_, gradient, scratch_, result, jacobian_weight_);
    const auto finite = [](double value) { return std::isfinite(value); };
    // The dot product is a quick first look: it also overflows for large finite gradients.
    if (!finite(linear_.dot(result.data(), result.data(), result.size())) &&
        !std::all_of(result.begin(), result.end(), finite)) {
      const bool nan = std::any_of(gradient.begin(), gradient.end(),
                                   [](double value) { return std::isnan(value); });
      outcome_ = nan ? Outcome::kNanGradient : Outcome::kOverflow;
    }
  }
  if (outcome_ == Outcome::kFinite) point_->lp = lp_;
}

std::string Density::describe(const Evaluation& evaluation) const {
  const char* what = "the log density is finite";
  switch (evaluation.outcome) {
    case Outcome::kFinite: break;
    case Outcome::kOutside: {
      const std::string why = space_.why_no_range(evaluation.values);
      return why.empty() ? "the point rounds onto a bound or overflows" : why;
    }
    case Outcome::kRejected: what = "the density is zero"; break;
    case Outcome::kNan: what = "the log density is NaN"; break;
    case Outcome::kNanGradient: what = "the gradient is NaN"; break;
    case Outcome::kOverflow: what = "the log density or its gradient overflows"; break;
  }
  std::string reason = model_.explain ? model_.explain(evaluation.values) : "";
  if (reason.empty()) reason = evaluation.message;
  return concat(what, " at ", model_.describe_point(evaluation.values),
                reason.empty() ? "" : concat(" (", reason, ")"));
}

void Density::constrain(std::span<const double> position, Coordinates coordinates,
                        std::span<double> values) {
  if (coordinates == Coordinates::kDeclared) {
    std::copy(position.begin(), position.end(), values.begin());
  } else {
    space_.constrain_or_nan(position, values, scratch_);
  }
}

double Density::values_at(const Point& point, std::span<double> values) {
  const double log_jacobian = space_.constrain(point.position, values, scratch_);
  for (const ExactValue& exact : point.exact) {
    if (exact.element < values.size() && values[exact.element] == exact.rounded) {
      values[exact.element] = exact.value;
    }
  }
  return log_jacobian;
}

double Density::keep_exact(Point& point, std::span<const double> values) {
  point.exact.clear();
  const double log_jacobian = values_at(point, values_);
  for (std::size_t i = 0; i < values.size() && log_jacobian != -kInfinity; ++i) {
    if (values_[i] != values[i]) point.exact.push_back({i, values_[i], values[i]});
  }
  return log_jacobian;
}

double Density::follow(const Point& point, std::span<const double> from, std::span<const double> to,
                       Point& moved) {
  moved.position = point.position;
  space_.follow(from, to, moved.position, scratch_);
  return keep_exact(moved, to);
}

void Density::draw(std::size_t block, std::span<double> values) {
  const UserBlock& own = model_.blocks[block];
  drawn_.resize(own.elements.size());
  if (!invoker_.draw(own, values, drawn_)) return;
  const auto exchange = [&] {
    for (std::size_t k = 0; k < drawn_.size(); ++k) std::swap(values[own.elements[k]], drawn_[k]);
  };
  exchange();
  if (space_.contains(values, scratch_)) return;
  const std::string broken = space_.broken_rule(values, true);
  exchange();
  if (broken.empty()) return;
  fail(
      MW_ERROR_DENSITY, "The Gibbs draw of \"", own.names, "\" breaks a constraint: ", broken,
      ". It was drawn at ", model_.describe_point(values),
      ". If the callback draws without regard to the constraint, return MW_REJECT for such draws.");
}

// What lies outside the constraints is merely rejected, but these could never be meant.
void Density::check_proposal(const UserBlock& block, std::span<const double> from,
                             std::span<const double> to) {
  const auto refuse = [&](std::size_t i, std::string_view reason) {
    fail(MW_ERROR_DENSITY, "The proposal for \"", block.names, "\" changes ",
         space_.element_names()[i], " from ", from[i], " to ", to[i], ", but ", reason, ".");
  };
  for (std::size_t k = 0; has_integers_ && k < block.elements.size(); ++k) {
    const std::size_t i = block.elements[k];
    if (to[i] != std::floor(to[i]) && space_.is_integer(i)) refuse(i, "an int must stay whole");
  }
  drawn_.assign(to.begin(), to.end());
  for (const std::size_t i : block.elements) drawn_[i] = from[i];
  const std::size_t stray = std::ranges::mismatch(drawn_, from).in2 - from.begin();
  if (stray < from.size()) refuse(stray, "it may change only its own block. Name that there too");
}

bool Density::propose(std::size_t block, std::span<const double> from, std::span<double> to,
                      double& log_ratio) {
  const UserBlock& own = model_.blocks[block];
  if (!invoker_.propose(own, from, to, log_ratio)) return false;
  if (has_integers_ || own.elements.size() < from.size()) check_proposal(own, from, to);
  if (std::isnan(log_ratio) && space_.contains(to, scratch_)) {
    fail(MW_ERROR_DENSITY, "The proposal callback gave a log ratio of NaN for the move from ",
         model_.describe_point(from), " to ", model_.describe_point(to), ".");
  }
  return true;
}

}  // namespace mixwell
