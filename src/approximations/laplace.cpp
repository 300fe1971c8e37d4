#include <algorithm>
#include <cmath>
#include <numeric>

#include "approximations/approximations.h"
#include "approximations/modes.h"
#include "approximations/pool.h"
#include "samplers/fitting/laplace_fit.h"
#include "support/error.h"

namespace mixwell {
namespace {

// "a rises and b falls", from the largest components.
std::string describe_direction(const ParameterSpace& space, const Vector& direction) {
  constexpr std::size_t kShown = 4;
  std::vector<std::size_t> order(direction.size());
  std::iota(order.begin(), order.end(), 0);
  const double largest =
      std::abs(std::ranges::max(direction, {}, [](double x) { return std::abs(x); }));
  std::erase_if(order, [&](std::size_t i) { return std::abs(direction[i]) < largest / 5; });
  const std::size_t shown = std::min(order.size(), kShown);
  std::string text;
  for (std::size_t k = 0; k < shown; ++k) {
    if (k > 0) text += k + 1 == order.size() ? " and " : ", ";
    const bool rises = (direction[order[k]] > 0) == (direction[order[0]] > 0);
    text += concat(space.coordinate_name(order[k]), rises ? " rises" : " falls");
  }
  if (shown < order.size()) text += concat(" and ", order.size() - shown, " more move");
  return text;
}

[[noreturn]] void refuse(const Run& run, const Summit& summit, const LaplaceFit& fit) {
  constexpr const char* kNoFit = "There is no Laplace approximation. ";
  if (summit.ending != Ending::kLevel) {
    fail(MW_ERROR_DENSITY, kNoFit, unfinished_search(run, summit).message);
  }
  if (fit.flaw == LaplaceFit::Flaw::kNextToZero) {
    fail(MW_ERROR_DENSITY, kNoFit, "The density is zero or NaN right next to the mode. Declare ",
         "bounds that exclude such points, or use a sampler.");
  }
  fail(MW_ERROR_IMPROPER, kNoFit,
       "The Hessian at the mode is not positive definite: the log density ",
       fit.flaw == LaplaceFit::Flaw::kFlat ? "is flat" : "curves upwards",
       " in the direction where ", describe_direction(run.space(), fit.direction),
       ". The posterior may be improper or unidentified: add priors, or reparameterise.");
}

Task<> measure(Run& run, Lane& lane, const Summit& summit, LaplaceFit& fit) {
  const std::unique_ptr<Surface> surface = run.surface(lane);
  for (int k = 0; k < summit.coarsenings; ++k) surface->coarsen();
  fit = co_await fit_laplace(*surface, summit);
}

}  // namespace

void laplace(Run& run) {
  if (const std::size_t dimension = run.space().dimension(); dimension > kLargestLaplace) {
    fail(MW_ERROR_ARGUMENT, "The Laplace approximation is limited to ", kLargestLaplace,
         " dimensions, and the model has ", dimension, ". Use pathfinder, or a sampler.");
  }
  const Summit summit = find_mode(run);
  require_proper(run, summit);
  LaplaceFit fit;
  run.driver().run(
      1, [&](Lane& lane, std::size_t /*index*/) { return measure(run, lane, summit, fit); });
  if (fit.flaw != LaplaceFit::Flaw::kNone) refuse(run, summit, fit);
  if (summit.ending != Ending::kLevel) {
    const Warning why = unfinished_search(run, summit);
    run.warn(why.code, why.variable, why.message);
  }

  run.figures().log_evidence = fit.log_evidence;
  DrawPool pool(run, {std::move(fit.normal)});
  pool.fill(std::max(run.count(), kSmallestPool));
  pool.weigh();
  run.record([&](std::size_t draw) { return pool.row(draw); });
}

}  // namespace mixwell
