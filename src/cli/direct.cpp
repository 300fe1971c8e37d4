#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include "cli/commands.h"
#include "cli/envelope.h"
#include "cli/model.h"
#include "cli/single_run.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

// Halfway by the count of doubles, so that a bisection takes at most 64 steps.
double halfway(double a, double b) {
  const auto rank = [](double x) {
    return std::bit_cast<std::int64_t>(std::abs(x)) * (x < 0 ? -1 : 1);
  };
  const std::int64_t middle = std::midpoint(rank(a), rank(b));
  return std::bit_cast<double>(std::abs(middle)) * (middle < 0 ? -1 : 1);
}

// The declared bound on this side of the one parameter, by bisection. It may be infinite.
double bound_towards(const mw_model* model, double infinity) {
  const auto is_inside = [&](double x) {
    double coordinate = infinity;
    mw_model_unconstrain(model, &x, 1, &coordinate, nullptr);
    return std::isfinite(coordinate);
  };
  const double origin = 0;
  double inside = 0;
  call(mw_model_constrain, model, &origin, 1, &inside);
  double outside = std::copysign(1e300, infinity);
  if (is_inside(outside)) return infinity;
  while (true) {
    const double middle = halfway(inside, outside);
    if (middle == inside || middle == outside) return outside;
    (is_inside(middle) ? inside : outside) = middle;
  }
}

// The model's density over its declared value, and the two ways to draw from it.
class Posterior {
 public:
  explicit Posterior(const SingleRun& run)
      : model_(run.model()), random_(call(mw_random_new, run.seed(), 0)) {
    if (const std::size_t size = mw_model_size(model_);
        size != 1 || mw_model_dimension(model_) != 1) {
      throw Failure("Direct sampling needs a model with one free number, and this has " +
                    counted(size, "value") + " in its parameters. Use mixwell sample.");
    }
  }

  void invert(std::span<double> out) {
    const double infinity = std::numeric_limits<double>::infinity();
    call(mw_random_inverse, random_.get(), "log_density", log_density, this,
         bound_towards(model_, -infinity), bound_towards(model_, infinity), out.data(), out.size());
  }

  // Returns the acceptance rate.
  double reject(const Envelope& envelope, std::span<double> out) {
    envelope_ = &envelope;
    require_covered();
    return call(mw_random_rejection, random_.get(), log_density, log_envelope, propose, this,
                out.data(), out.size());
  }

  // In slices, so that an interrupt is seen soon.
  void log_densities(const double* x, std::size_t count, double* out) {
    constexpr std::size_t kSlice = 256;
    for (std::size_t start = 0; start < count; start += kSlice) {
      SingleRun::end_if_interrupted();
      call(mw_model_log_density, model_, x + start, std::min(kSlice, count - start), MW_AT_DECLARED,
           out + start, nullptr);
    }
    evaluations += static_cast<double>(count);
  }

  double evaluations = 0;

 private:
  // Rejection sees only the envelope's own draws, so it would never find mass that they miss.
  void require_covered() {
    std::vector<double> x(4096);
    try {
      invert(x);
    } catch (const Failure&) {
      return;  // a density that is too rough for inversion may still do for rejection
    }
    std::vector<double> density(x.size());
    std::vector<double> shortfalls(x.size());
    log_densities(x.data(), x.size(), density.data());
    envelope_->log_densities(x.data(), x.size(), shortfalls.data());
    std::ranges::transform(density, shortfalls, shortfalls.begin(), std::minus());
    const auto worst = std::ranges::max_element(shortfalls);
    if (!(*worst > 1e-6)) return;
    throw Failure("The envelope is below the density at " +
                  rounded(x[worst - shortfalls.begin()], 7) +
                  (std::isinf(*worst) ? ", where it is zero. Choose one that covers the density."
                                      : ". Raise --log-scale by at least " + rounded(*worst, 3) +
                                            ", or choose heavier tails."));
  }

  // A failure travels as the call's message.
  template <class Body>
  static mw_status answer(void* self, mw_call* context, Body body) {
    try {
      body(*static_cast<Posterior*>(self));
      return MW_OK;
    } catch (const std::exception& failure) {
      mw_call_set_message(context, failure.what());
      return MW_ABORT;
    }
  }

  static mw_status log_density(void* self, const double* x, std::size_t n, double* out,
                               mw_call* context) {
    return answer(self, context, [&](Posterior& it) { it.log_densities(x, n, out); });
  }

  static mw_status log_envelope(void* self, const double* x, std::size_t n, double* out,
                                mw_call* context) {
    return answer(self, context, [&](Posterior& it) { it.envelope_->log_densities(x, n, out); });
  }

  static mw_status propose(void* self, const double* /*uniforms*/, std::size_t n, double* out,
                           mw_call* context) {
    return answer(self, context,
                  [&](Posterior& it) { it.envelope_->draw(mw_call_random(context), n, out); });
  }

  const mw_model* model_;
  Random random_;
  const Envelope* envelope_ = nullptr;
};

bool derives_anything(const mw_model* model) {
  for (std::size_t i = 0; mw_model_variable(model, i) != nullptr; ++i) {
    const std::span sizes(mw_model_variable_sizes(model, i), mw_model_variable_rank(model, i));
    if (is_derived(model, i) && std::ranges::count(sizes, 0) == 0) return true;
  }
  return false;
}

Draws with_all_columns(const SingleRun& run, Posterior& posterior, const std::vector<double>& x) {
  std::vector<double> values(x.size());
  posterior.log_densities(x.data(), x.size(), values.data());
  values.insert(values.end(), x.begin(), x.end());
  const std::array names = {"lp__", mw_model_element(run.model(), 0)};
  Draws draws(call(mw_draws_from_array, values.data(), x.size(), 1, names.data(), names.size()));
  if (!derives_anything(run.model())) return draws;
  return Draws(call(mw_model_derive, run.model(), draws.get(), run.seed()));
}

}  // namespace

int direct(const Request& request) {
  std::optional<Envelope> envelope;
  if (!request.envelope.empty()) envelope.emplace(request.envelope, request.log_scale);
  const SingleRun run(request, "direct", true);
  Posterior posterior(run);
  std::vector<double> x(run.count());
  double rate = 0;
  try {
    if (envelope) {
      rate = posterior.reject(*envelope, x);
    } else {
      posterior.invert(x);
    }
  } catch (const Failure&) {
    SingleRun::end_if_interrupted();
    throw;
  }

  const Draws draws = run.write(with_all_columns(run, posterior, x));
  Outcome outcome = run.outcome(envelope ? "Sampled by rejection" : "Sampled by inversion",
                                posterior.evaluations);
  if (envelope) {
    outcome.heading += "The acceptance rate was " + rounded(rate, 3) + ".\n";
    outcome.facts = {{"acceptance_rate", rate}};
  }
  print_summary(draws.get(), request.format, outcome);
  return 0;
}

}  // namespace mixwell::cli
