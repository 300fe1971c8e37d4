#include "distributions/family_likelihood.h"

#include <cmath>
#include <numeric>

#include "distributions/unprepared.h"

namespace mixwell::distributions {

FamilyLikelihood::FamilyLikelihood(const Family& family, std::string_view name,
                                   std::span<const double> y, const Arguments& fixed)
    : Likelihood(y.size()),
      evaluator_(family),
      data_(family, name, y, fixed),
      whole_(data_.call()) {
  for (std::size_t k = 1; k < family.operand_count; ++k) {
    if (has(data_.operands(), k)) continue;
    free_operands_.push_back(k);
    add_argument(family.signature.operands[k].name);
  }
  if (y.empty()) return;

  if (family.uses_log_variate) {
    log_variate_.reserve(y.size());
    for (const double value : y) log_variate_.push_back(std::log(value));
    whole_.log_variate = log_variate_.data();
  }
  reduce_data_terms();
  whole_.prepared = (family.observed & ~whole_.checked) == 0;
  if (family.summarise != nullptr) summarise();
  if (!summary_ && family.domain(0).whole) tally_ = data_.tally();
}

void FamilyLikelihood::reduce_data_terms() {
  Call call = whole_;
  call.terms = evaluator_.family().terms_within[data_.operands()] & ~kCore;
  if (call.terms == 0) return;
  const double unread = 1;
  for (const std::size_t k : free_operands_) call.values[k] = &unread;
  data_terms_.resize(size());
  call.pointwise = data_terms_.data();
  evaluator_(call);

  data_total_ =
      static_cast<double>(std::accumulate(data_terms_.begin(), data_terms_.end(), Wide(0)));
  whole_.terms = ~call.terms;
  whole_.offsets = data_terms_.data();
}

void FamilyLikelihood::summarise() {
  const Family& family = evaluator_.family();
  if (!whole_.prepared || (whole_.varying & ~family.observed) != 0) return;
  const Summary& summary = summary_.emplace(family.summarise(whole_));

  centre_ = whole_;
  centre_.n = 1;
  log_centre_ = std::log(summary.centre[0]);
  centre_.log_variate = &log_centre_;
  for (std::size_t k = 0; k < family.operand_count; ++k) {
    if (!has(family.observed, k)) continue;
    centre_.values[k] = &summary.centre[k];
    // Pooled counts can outgrow their domain.
    if (!family.domain(k).valid.contains(summary.centre[k])) return summary_.reset();
    if (!family.domain(k).ordinary.contains(summary.centre[k])) {
      centre_.checked &= ~bit(k);
      centre_.prepared = false;
    }
  }
}

double FamilyLikelihood::sum(const Arguments& arguments) const {
  Call call = call_with(arguments);
  if (summary_ && call.varying == whole_.varying)
    return data_total_ + sum_by_summary(*summary_, arguments);
  if (tally_ && tallied_terms(call) != 0)
    return data_total_ + sum_by_tally(*tally_, call, arguments);
  return data_total_ + evaluator_(call);
}

double FamilyLikelihood::sum_by_summary(const Summary& summary, const Arguments& arguments) const {
  const Call call = bound(centre_, arguments);
  const double at_centre = evaluator_(call);
  if (!std::isfinite(at_centre)) return at_centre;

  const Family& family = evaluator_.family();
  Operands<double> x = {};
  for (std::size_t k = 1; k < family.operand_count; ++k) x[k] = *call.values[k];
  const Density<Wide> spread = family.spread(summary, x);
  const Wide count = summary.count;
  for (const std::size_t k : free_operands_) {
    if (double* partial = call.partials[k])
      *partial = static_cast<double>(count * *partial + spread.partials[k]);
  }
  return static_cast<double>(count * at_centre + spread.value);
}

// The parts that read the observations but no argument that differs between them.
TermSet FamilyLikelihood::tallied_terms(const Call& call) const {
  const auto& terms_within = evaluator_.family().terms_within;
  const OperandSet scalars = kAllOperands & ~call.varying;
  return call.terms & terms_within[scalars | data_.operands()] & ~terms_within[scalars];
}

double FamilyLikelihood::sum_by_tally(const Data& tally, Call& call,
                                      const Arguments& arguments) const {
  const OperandSet per_observation = call.varying & ~data_.operands();
  Call distinct = bound(tally.call(), arguments);
  distinct.terms = per_observation == 0 ? call.terms : tallied_terms(call);
  if (per_observation == 0) return evaluator_(distinct);

  Operands<double> partials = {};
  distinct.varying &= ~per_observation;
  for (const std::size_t k : free_operands_) distinct.partials[k] = &partials[k];
  call.terms &= ~distinct.terms;
  const double sum = evaluator_(call) + evaluator_(distinct);
  for (const std::size_t k : free_operands_) {
    if (call.partials[k] != nullptr && !call.spreads(k)) *call.partials[k] += partials[k];
  }
  return sum;
}

void FamilyLikelihood::store_each(const Arguments& arguments, double* out) const {
  Call call = call_with(arguments);
  call.pointwise = out;
  evaluator_(call);
}

double FamilyLikelihood::simulate(Random& random, const Arguments& arguments, std::size_t i) const {
  return draw(evaluator_.family(), random, call_with(arguments), i);
}

}  // namespace mixwell::distributions
