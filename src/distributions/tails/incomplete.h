// The tails that are incomplete gamma or beta functions.
#pragma once

#include "distributions/table.h"
#include "distributions/tails/formula.h"
#include "special/beta_binomial.h"
#include "special/incomplete.h"

namespace mixwell::distributions {

using special::log_incomplete_beta;
using special::log_incomplete_gamma;

// Where the argument kOperand leaves all the probability on one side.
template <std::size_t kOperand>
Density<Wide> certain(Tail tail, Tail side, Wide slope) {
  Density<Wide> log = {tail == side ? 0 : -kInfinity, {}};
  log.partials[kOperand] = slope;
  return log;
}

template <>
struct Tails<Gamma> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide alpha, Wide beta) {
    const auto [value, by] = log_incomplete_gamma(tail, alpha, beta * y);
    return {value, {by[0] / y, by[1], by[0] / beta}};
  }
};

template <>
struct Tails<InvGamma> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide alpha, Wide beta) {
    const auto [value, by] = log_incomplete_gamma(opposite(tail), alpha, beta / y);
    return {value, {-by[0] / y, by[1], by[0] / beta}};
  }
};

template <>
struct Tails<ChiSquare> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide nu) {
    const auto [value, by] = log_incomplete_gamma(tail, nu / 2, y / 2);
    return {value, {by[0] / y, by[1] / 2}};
  }
};

template <>
struct Tails<Poisson> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide lambda) {
    if (lambda == 0) return certain<1>(tail, Tail::kLower, y == 0 ? -1 : 0);
    const auto [value, by] = log_incomplete_gamma(opposite(tail), y + 1, lambda);
    return {value, {0, by[0] / lambda}};
  }
};

template <>
struct Tails<Beta> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide alpha, Wide beta) {
    const auto [value, by] = log_incomplete_beta(tail, alpha, beta, y, 1 - y);
    return {value, {by[0] / (y * (1 - y)), by[1], by[2]}};
  }
};

template <>
struct Tails<Binomial> {
  static Support<Wide> support(Wide trials, Wide /*theta*/) { return {0, trials}; }

  static Density<Wide> log_tail(Tail tail, Wide y, Wide trials, Wide theta) {
    if (theta == 0) return certain<2>(tail, Tail::kLower, y == 0 ? -trials : 0);
    if (theta == 1) return certain<2>(tail, Tail::kUpper, y + 1 == trials ? trials : 0);
    const auto [value, by] =
        log_incomplete_beta(opposite(tail), y + 1, trials - y, theta, 1 - theta);
    return {value, {0, 0, by[0] / (theta * (1 - theta))}};
  }
};

template <>
struct Tails<BetaBinomial> {
  static Support<Wide> support(Wide trials, Wide /*alpha*/, Wide /*beta*/) { return {0, trials}; }

  static Density<Wide> log_tail(Tail tail, Wide y, Wide trials, Wide alpha, Wide beta) {
    const auto [value, by] = special::log_beta_binomial_tail(tail, y, trials, alpha, beta);
    return {value, {0, 0, by[1], by[2]}};
  }
};

template <>
struct Tails<NegBinomial> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide alpha, Wide beta) {
    const auto [value, by] =
        log_incomplete_beta(tail, alpha, y + 1, beta / (1 + beta), 1 / (1 + beta));
    return {value, {0, by[1], by[0] / beta}};
  }
};

template <>
struct Tails<NegBinomial2> {
  static Density<Wide> log_tail(Tail tail, Wide y, Wide mu, Wide phi) {
    const Wide beta = phi / mu;
    const auto [value, by] = Tails<NegBinomial>::log_tail(tail, y, phi, beta);
    return {value, {0, -by[2] * beta / mu, by[1] + by[2] / mu}};
  }
};

}  // namespace mixwell::distributions
