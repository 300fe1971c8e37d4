// A likelihood with simulated data, ready to evaluate through Mixwell or through a plain loop.
#pragma once

#include <cmath>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "likelihoods_plain.h"
#include "mixwell.h"

struct Case {
  std::string name;  // a family, or "mixture" for one of two normals
  plain_loop* plain;
  std::vector<double> arguments;  // the free ones
  // This argument differs between observations, evenly spread within `spread` of its given value.
  std::size_t varying = 0;
  double spread = 0;
};

class Problem {
 public:
  Problem(const Case& given, std::size_t n) : case_(given), y_(n), trials_(n) {
    const std::unique_ptr<mw_random, void (*)(mw_random*)> random(mw_random_new(1, 0, nullptr),
                                                                  mw_random_free);
    for (double& trials : trials_) trials = std::ceil(40 * mw_random_uniform(random.get()));
    for (std::size_t k = 0; k < given.arguments.size(); ++k) {
      const double spread = k == given.varying ? given.spread : 0;
      sizes_.push_back(spread > 0 ? n : 1);
      auto& values = values_.emplace_back(sizes_.back(), given.arguments[k]);
      for (double& value : values) value += spread * (2 * mw_random_uniform(random.get()) - 1);
      args_.push_back(values.data());
      partials_.push_back(gradient_.emplace_back(values.size()).data());
    }

    // Simulating takes a likelihood, and so some observations that are possible.
    y_.assign(n, given.name == "beta" ? 0.5 : 1);
    mw_likelihood_simulate(prepared().get(), random.get(), args_.data(), sizes_.data(), y_.data(),
                           nullptr);
    likelihood_ = prepared();
    for (const double y : y_) {
      log_y_.push_back(std::log(y));
      log_complement_.push_back(std::log1p(-y));
    }
    data_ = {n, y_.data(), log_y_.data(), log_complement_.data(), trials_.data()};
    if (given.plain != nullptr) check_agreement();
  }

  double mixwell() {
    return mw_likelihood_evaluate(likelihood_.get(), args_.data(), sizes_.data(), partials_.data(),
                                  nullptr);
  }
  double plain() { return case_.plain(&data_, args_.data(), partials_.data()); }

 private:
  using Likelihood = std::shared_ptr<mw_likelihood>;

  Likelihood prepared() const {
    const bool mixture = case_.name == "mixture";
    const char* family = mixture ? "normal" : case_.name.c_str();
    const bool has_trials = std::string(mw_family_argument(family, 0)) == "N";
    const double* fixed[] = {has_trials ? trials_.data() : nullptr, nullptr, nullptr};
    const std::size_t sizes[] = {y_.size(), 1, 1};
    Likelihood single(mw_likelihood_new(family, "y", y_.data(), y_.size(), fixed, sizes, nullptr),
                      mw_likelihood_free);
    if (!mixture) return single;
    const mw_likelihood* components[] = {single.get(), single.get()};
    return {mw_likelihood_mixture(components, 2, nullptr), mw_likelihood_free};
  }

  // The two must have the same gradient, and values that differ by a constant.
  void check_agreement() {
    const auto require_close = [&](double a, double b) {
      if (std::abs(a - b) <= 1e-6 * (1 + std::abs(a)) + 1e-8 * y_.size()) return;
      throw std::runtime_error("Mixwell and the plain loop disagree on " + case_.name);
    };
    const double constant = mixwell() - plain();
    for (double& value : values_.back()) value *= 1.01;
    const double value = mixwell();
    const auto gradient = gradient_;
    require_close(value - plain(), constant);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      for (std::size_t i = 0; i < sizes_[k]; ++i) require_close(gradient[k][i], gradient_[k][i]);
    }
  }

  Case case_;
  std::vector<double> y_, trials_, log_y_, log_complement_;
  std::vector<std::vector<double>> values_, gradient_;
  std::vector<const double*> args_;
  std::vector<double*> partials_;
  std::vector<std::size_t> sizes_;
  Likelihood likelihood_;
  plain_data data_ = {};
};
