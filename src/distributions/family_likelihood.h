// The likelihood of observations from one family.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "distributions/data.h"
#include "distributions/evaluator.h"
#include "distributions/likelihood.h"

namespace mixwell::distributions {

class FamilyLikelihood final : public Likelihood {
 public:
  FamilyLikelihood(const Family& family, std::string_view name, std::span<const double> y,
                   const Arguments& fixed);

  double simulate(Random& random, const Arguments& arguments, std::size_t i) const override;

  std::span<const double> observations() const { return data_.observations(); }
  std::span<const std::size_t> free_operands() const { return free_operands_; }
  const Evaluator& evaluator() const { return evaluator_; }

  // Over all the observations. Its offsets supply the data's terms, and its sum lacks them unless
  // it is made pointwise.
  Call call_with(const Arguments& arguments) const { return bound(whole_, arguments); }

 private:
  // Binding a copy in place matters: to copy it again would wait on the stores just made.
  Call bound(const Call& data, const Arguments& arguments) const {
    Call call = data;
    for (std::size_t index = 0; index < free_operands_.size(); ++index) {
      arguments.bind(index, call, free_operands_[index]);
    }
    return call;
  }

  void reduce_data_terms();
  void summarise();

  double sum(const Arguments& arguments) const override;
  void store_each(const Arguments& arguments, double* out) const override;
  double sum_by_summary(const Summary& summary, const Arguments& arguments) const;
  TermSet tallied_terms(const Call& call) const;
  double sum_by_tally(const Data& tally, Call& call, const Arguments& arguments) const;

  Evaluator evaluator_;
  Data data_;
  std::vector<std::size_t> free_operands_;
  std::vector<double> log_variate_;
  // The terms that depend only on the data: for each observation, and in all.
  std::vector<double> data_terms_;
  double data_total_ = 0;
  Call whole_;

  std::optional<Data> tally_;
  std::optional<Summary> summary_;
  double log_centre_ = 0;
  Call centre_;
};

}  // namespace mixwell::distributions
