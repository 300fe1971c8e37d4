// The table of families, in the order in which they are listed to users.
#pragma once

#include <tuple>

#include "distributions/families/bernoulli.h"
#include "distributions/families/bernoulli_logit.h"
#include "distributions/families/beta.h"
#include "distributions/families/beta_binomial.h"
#include "distributions/families/binomial.h"
#include "distributions/families/binomial_logit.h"
#include "distributions/families/cauchy.h"
#include "distributions/families/chi_square.h"
#include "distributions/families/double_exponential.h"
#include "distributions/families/exponential.h"
#include "distributions/families/gamma.h"
#include "distributions/families/gumbel.h"
#include "distributions/families/inv_gamma.h"
#include "distributions/families/logistic.h"
#include "distributions/families/lognormal.h"
#include "distributions/families/neg_binomial.h"
#include "distributions/families/neg_binomial_2.h"
#include "distributions/families/neg_binomial_2_log.h"
#include "distributions/families/normal.h"
#include "distributions/families/pareto.h"
#include "distributions/families/poisson.h"
#include "distributions/families/poisson_log.h"
#include "distributions/families/student_t.h"
#include "distributions/families/uniform.h"
#include "distributions/families/weibull.h"

namespace mixwell::distributions {

using AllFamilies =
    std::tuple<Normal, Lognormal, StudentT, Cauchy, DoubleExponential, Logistic, Gumbel,
               Exponential, Gamma, InvGamma, ChiSquare, Weibull, Pareto, Beta, Uniform, Bernoulli,
               BernoulliLogit, Binomial, BinomialLogit, BetaBinomial, Poisson, PoissonLog,
               NegBinomial, NegBinomial2, NegBinomial2Log>;

}  // namespace mixwell::distributions
