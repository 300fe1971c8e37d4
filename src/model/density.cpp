#include "model/density.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

}  // namespace

Density::Density(const Model& model, bool prior_only, std::size_t chain_index)
    : model_(model),
      space_(*model.space),
      prior_only_(prior_only),
      values_(space_.size()),
      gradient_(space_.size()),
      prior_gradient_(model.prior ? space_.size() : 0),
      scratch_(space_.scratch_size()) {
  call_.chain = chain_index;
}

bool Density::open(Point& point, Coordinates coordinates) {
  point_ = &point;
  point.lp = -kInfinity;
  if (coordinates == Coordinates::kUnconstrained) {
    lp_ = space_.constrain(point.position, values_, scratch_);
  } else {
    values_ = point.position;
    lp_ = space_.contains(values_, scratch_) ? 0 : -kInfinity;
  }
  if (lp_ == -kInfinity) {
    outcome_ = Outcome::kOutside;
    return false;
  }
  if (!model_.prior) return true;
  if (!add_term(call_log_density(model_.prior, Caller::kPrior, prior_gradient_))) return false;
  if (prior_only_) finish(prior_gradient_);
  return !prior_only_;
}

void Density::call() {
  const double lp = call_log_density(model_.log_density, Caller::kLogDensity, gradient_);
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

mw_call* Density::begin_call(Caller caller) {
  constexpr std::uint64_t kCallers = 4;
  StreamName name = stream_;
  name.call = name.call * kCallers + static_cast<std::uint64_t>(caller);
  call_.random = mw_random(name);
  call_.message.clear();
  return &call_;
}

double Density::call_log_density(const Callback<mw_log_density_fn>& callback, Caller caller,
                                 Vector& gradient) {
  double lp = kNan;  // a callback that forgets to store it is then reported
  if (wants_gradient()) std::fill(gradient.begin(), gradient.end(), 0.0);
  const mw_status status =
      callback.function(callback.user, values_.data(), values_.size(), &lp,
                        wants_gradient() ? gradient.data() : nullptr, begin_call(caller));
  return accepted(status, caller == Caller::kPrior ? "prior" : "log density", call_) ? lp
                                                                                     : -kInfinity;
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
    space_.pull_back(point_->position, values_, gradient, scratch_, result);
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

std::string Density::describe_outcome() const {
  const char* what = "the log density is finite";
  switch (outcome_) {
    case Outcome::kFinite: break;
    case Outcome::kOutside: return "the point rounds onto a bound or overflows";
    case Outcome::kRejected: what = "the density is zero"; break;
    case Outcome::kNan: what = "the log density is NaN"; break;
    case Outcome::kNanGradient: what = "the gradient is NaN"; break;
    case Outcome::kOverflow: what = "the log density or its gradient overflows"; break;
  }
  return concat(what, " at ", model_.describe_point(values_),
                call_.message.empty() ? "" : concat(" (", call_.message, ")"));
}

void Density::constrain(std::span<const double> position, Coordinates coordinates,
                        std::span<double> values) {
  if (coordinates == Coordinates::kDeclared) {
    std::copy(position.begin(), position.end(), values.begin());
  } else if (space_.constrain(position, values, scratch_) == -kInfinity) {
    std::fill(values.begin(), values.end(), kNan);
  }
}

bool Density::propose(std::span<const double> from, std::span<double> to, double& log_ratio) {
  std::copy(from.begin(), from.end(), to.begin());
  log_ratio = 0;
  const auto& callback = model_.propose;
  const mw_status status = callback.function(callback.user, from.data(), from.size(), to.data(),
                                             &log_ratio, begin_call(Caller::kProposal));
  if (!accepted(status, "proposal", call_)) return false;
  if (std::isnan(log_ratio) && space_.contains(to, scratch_)) {
    fail(MW_ERROR_DENSITY, "The proposal callback gave a log ratio of NaN for the move from ",
         model_.describe_point(from), " to ", model_.describe_point(to), ".");
  }
  return true;
}

void Density::derive(std::span<const double> values, std::span<double> out) {
  std::fill(out.begin(), out.end(), kNan);
  const auto& callback = model_.derive;
  const mw_status status = callback.function(callback.user, values.data(), values.size(),
                                             out.data(), out.size(), begin_call(Caller::kDerived));
  if (!accepted(status, "derived", call_)) std::fill(out.begin(), out.end(), kNan);
}

}  // namespace mixwell
