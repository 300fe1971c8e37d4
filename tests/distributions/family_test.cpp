// What holds for every family in the table.
#include <algorithm>

#include "client.h"
#include "reference_rows.h"

namespace client {
namespace {

using testing::Each;

// More than a slow block, and no multiple of any batch.
constexpr std::size_t kSize = 19;

class EveryFamily : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { ASSERT_FALSE(rows_.empty()) << "add cases to make_reference.py"; }

  const Values& typical() const { return rows_[0].args; }
  std::size_t first_real() const { return has_trials(family_) ? 2 : 1; }

  // Random operands near the typical ones. Those in `varying` have n values.
  Columns sample(std::size_t n, unsigned varying) const {
    Columns args;
    for (std::size_t k = 1; k < typical().size(); ++k) {
      const bool varies = (varying >> k & 1) != 0;
      Values column = draw("uniform", {{0.8}, {1.2}}, varies ? n : 1, k);
      for (double& x : column)
        x = k < first_real() ? std::round(x * typical()[k]) : x * typical()[k];
      args.push_back(column);
    }
    args.insert(args.begin(), draw(family_, args, n));
    return args;
  }

  // The elements, each evaluated alone and unprepared.
  Result one_by_one(const Columns& operands, Values& each) const {
    Result sum = {0, {}};
    for (const Values& column : operands) sum.partials.emplace_back(column.size());
    for (std::size_t i = 0; i < operands[0].size(); ++i) {
      Columns element;
      for (const Values& column : operands) element.push_back({column[i % column.size()]});
      const Result result = log_density(family_, element);
      sum.value += each.emplace_back(result.value);
      for (std::size_t k = 0; k < operands.size(); ++k)
        sum.partials[k][i % operands[k].size()] += result.partials[k][0];
    }
    return sum;
  }

  // Fixes the arguments in `fixed`, and leaves the free ones in `columns`.
  Likelihood prepare_with(Columns& columns, unsigned fixed) const {
    Columns data = columns;
    for (std::size_t k = 1; k < data.size(); ++k) {
      if ((fixed >> k & 1) == 0) data[k].clear();
    }
    columns = free_of(columns, fixed);
    return prepare(family_, data[0], {data.begin() + 1, data.end()});
  }

  static Columns free_of(const Columns& columns, unsigned fixed) {
    Columns free;
    for (std::size_t k = 1; k < columns.size(); ++k) {
      if ((fixed >> k & 1) == 0) free.push_back(columns[k]);
    }
    return free;
  }

  void expect_value(double value, const ReferenceRow& row, double copies = 1) const {
    const double expected = copies * row.value;
    const bool keeps_tiny_values = family_ == "bernoulli_logit";
    EXPECT_TRUE(close(value, expected,
                      keeps_tiny_values ? 1e-10 * std::abs(expected) : value_tolerance(expected)));
  }

  static void expect_partial(double partial, const ReferenceRow& row, std::size_t k,
                             double copies = 1) {
    const std::optional<double> one = row.partials[k];
    if (!one) return;
    EXPECT_TRUE(close(partial, copies * *one, partial_tolerance(copies * *one, row.args[k])))
        << "operand " << k;
  }

  const std::string family_ = GetParam();
  const std::vector<ReferenceRow> rows_ = reference_rows(family_);
};

TEST_P(EveryFamily, MatchesTheReferenceInEveryLane) {
  const double neighbour = log_density(family_, sample(1, 0)).value;
  for (const ReferenceRow& row : rows_) {
    SCOPED_TRACE(row.text);
    Columns alone;
    for (const double x : row.args) alone.push_back({x});
    expect_value(log_density(family_, alone).value, row);

    for (std::size_t lane = 0; lane < kSize; ++lane) {
      Columns operands = sample(1, 0);
      for (std::size_t k = 0; k < operands.size(); ++k) {
        operands[k].assign(kSize, double{operands[k][0]});
        operands[k][lane] = row.args[k];
      }
      const Result result = log_density(family_, operands);
      EXPECT_TRUE(
          close(result.value, row.value + (kSize - 1) * neighbour, value_tolerance(row.value)));
      for (std::size_t k = 0; k < operands.size(); ++k)
        expect_partial(result.partials[k][lane], row, k);
    }
  }
}

TEST_P(EveryFamily, MatchesTheReferenceWhenPrepared) {
  for (const ReferenceRow& row : rows_) {
    for (unsigned varying = 0; varying < 1U << row.args.size(); varying += 2) {
      SCOPED_TRACE(row.text + ", varying " + std::to_string(varying));
      // Edges of the support are refused under a free shape, and have no partial for it.
      unsigned fixed = 0;
      Columns args;
      for (std::size_t k = 0; k < row.args.size(); ++k) {
        args.emplace_back(k == 0 || (varying >> k & 1) != 0 ? kSize : 1, row.args[k]);
        if (!row.partials[k]) fixed |= 1U << k;
      }
      if (std::isinf(row.value)) {
        EXPECT_THAT(error_of([&] { prepare_with(args, fixed); }), IsError(MW_ERROR_DATA, "y[1]"));
        continue;
      }
      const Likelihood likelihood = prepare_with(args, fixed);
      for (const double value : pointwise(likelihood, args)) expect_value(value, row);
      const Result result = evaluate(likelihood, args);
      expect_value(result.value, row, kSize);
      if (std::isinf(result.value)) continue;
      auto partials = result.partials.begin();
      for (std::size_t k = 1; k < row.args.size(); ++k) {
        if (!row.partials[k]) continue;
        for (const double partial : *partials)
          expect_partial(partial, row, k, partials->size() == 1 ? kSize : 1);
        ++partials;
      }
    }
  }
}

TEST_P(EveryFamily, AgreesWithItsElementsForAnyMixOfArguments) {
  const unsigned sets = 1U << typical().size();
  for (const std::size_t n : {1, 8, 203}) {
    for (unsigned varying = 0; varying < sets; varying += 2) {
      const Columns operands = sample(n, varying);
      Values each;
      const Result expected = one_by_one(operands, each);
      EXPECT_TRUE(close(log_density(family_, operands), expected));

      for (unsigned fixed = 0; fixed < sets; fixed += 2) {
        SCOPED_TRACE(testing::Message()
                     << n << " observations, varying " << varying << ", fixed " << fixed);
        Columns args = operands;
        const Likelihood likelihood = prepare_with(args, fixed);
        ASSERT_EQ(mw_likelihood_arguments(likelihood.get()), args.size());
        EXPECT_TRUE(
            close(evaluate(likelihood, args), {expected.value, free_of(expected.partials, fixed)}));
        EXPECT_TRUE(close(pointwise(likelihood, args), each));
      }
    }
  }
}

TEST_P(EveryFamily, IsItsOwnMixture) {
  // Enough observations for several blocks.
  for (const unsigned varying : {0U, ~0U}) {
    Columns args = sample(2003, varying);
    const Likelihood likelihood = prepare_with(args, has_trials(family_) ? 2 : 0);
    Result expected = evaluate(likelihood, args);
    expected.partials.insert(expected.partials.begin(), {2003});
    args.insert(args.begin(), {1});
    EXPECT_TRUE(close(evaluate(mix({likelihood}), args), expected));
  }
}

TEST_P(EveryFamily, GivesZeroDensityForANaN) {
  for (std::size_t k = 0; k < typical().size(); ++k) {
    for (const unsigned varying : {0U, ~0U}) {
      Columns operands = sample(kSize, varying);
      operands[k].back() = kNaN;
      std::vector results = {log_density(family_, operands)};
      if (k > 0) {
        const Likelihood likelihood = prepare_with(operands, 0);
        results.push_back(evaluate(likelihood, operands));
        const Values each = pointwise(likelihood, operands);
        EXPECT_EQ(std::ranges::count(each, -kInfinity), varying == 0 ? kSize : 1);
      }
      for (const Result& result : results) {
        EXPECT_EQ(result.value, -kInfinity);
        EXPECT_THAT(result.partials, Each(Each(0)));
      }
    }
  }
}

TEST_P(EveryFamily, GivesZeroForNoObservations) {
  Columns operands = sample(0, 0);
  const Result unprepared = log_density(family_, operands);
  const Likelihood likelihood = prepare_with(operands, 0);
  for (const Result& result : {unprepared, evaluate(likelihood, operands)}) {
    EXPECT_EQ(result.value, 0);
    EXPECT_THAT(result.partials, Each(Each(0)));
  }
}

// Anything that preparing lets through has a finite density somewhere: at the typical arguments, or
// with bounds and trials that take it in.
TEST_P(EveryFamily, RefusesOnlyImpossibleObservations) {
  Columns args;
  for (std::size_t k = 1; k < typical().size(); ++k) args.push_back({typical()[k]});
  if (family_ == "pareto") args[0] = {0.1};
  for (const double y : {-kInfinity, -1.0, 0.0, 0.5, 1.0, 2.0, kInfinity, kNaN}) {
    Columns operands = args;
    operands.insert(operands.begin(), {y});
    const std::string error = error_of([&] {
      prepare(family_, {typical()[0], y, y}, {}, "counts");
    });
    if (std::isfinite(log_density(family_, operands).value)) {
      EXPECT_EQ(error, "no error");
    } else {
      EXPECT_THAT(error, IsError(MW_ERROR_DATA, "counts[2] is"));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Table, EveryFamily, testing::ValuesIn(family_names()),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace client
