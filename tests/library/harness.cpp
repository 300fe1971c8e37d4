#include "library/harness.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace library {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const std::vector<double> kPoint = {0.75, -1.5, 0.5, -1.25, 2, 1.5, 0.25, 3, -1.5, 0.25,
                                    2,    0.2,  0.3, 1,     2, 3,   4,    5, 6};
constexpr const char* kVariables = R"(
  real a = x[1], b = x[2];
  vector[3] v = x[3:5], w = x[6:8], c = x[9:11], theta = [x[12], x[13], 1 - x[12] - x[13]]';
  matrix[2, 3] m = [x[14:16]', x[17:19]'];
)";

Evaluation evaluate(const mw_model* model, const std::vector<double>& point) {
  Evaluation result = {0, std::vector<double>(point.size())};
  checked(mw_model_log_density, model, point.data(), 1, 0, &result.log_density,
          result.gradient.data());
  return result;
}

// Opens a block of transformed data.
std::string with_constants() {
  std::string list;
  for (const double x : kPoint) list += (list.empty() ? "" : ", ") + std::to_string(x);
  return "transformed data { vector[19] x = [" + list + "]';" + kVariables;
}

std::string on_constants(const std::string& statements, const std::string& term = "0") {
  return with_constants() + statements +
         "} parameters { vector[19] unused; } model { target += " + term + "; }";
}

std::string on_parameters(const std::string& statements, const std::string& term = "0") {
  return std::string("parameters { vector[19] x; } model {") + kVariables + statements +
         "target += " + term + "; }";
}

std::string declaration(const char* type, const char* expression) {
  return std::string(type) + " r = " + expression + ";";
}

// "r[1,1]", "r[1,2]", ...
std::vector<std::string> element_names(const char* type) {
  std::vector<std::string> names = {"r"};
  char* rest = nullptr;
  for (const char* at = type; (at = std::strpbrk(at, "0123456789")) != nullptr; at = rest) {
    const long size = std::strtol(at, &rest, 10);
    std::vector<std::string> longer;
    for (const std::string& name : names) {
      const std::string start = name == "r" ? "r[" : name.substr(0, name.size() - 1) + ",";
      for (long i = 1; i <= size; ++i) longer.push_back(start + std::to_string(i) + "]");
    }
    names = longer;
  }
  return names;
}

void expect_close(double found, double exact, double tolerance) {
  if (std::isfinite(exact)) {
    EXPECT_NEAR(found, exact, tolerance * std::max(1.0, std::abs(exact)));
  } else {
    EXPECT_THAT(found, testing::NanSensitiveDoubleEq(exact));
  }
}

void expect_value(const std::string& program, double exact) {
  const Handle<mw_model> model = load(program);
  const Evaluation found = evaluate(model.get(), kPoint);
  expect_close(found.log_density, exact, 1e-12);
  for (std::size_t k = 0; std::isfinite(exact) && k < kPoint.size(); ++k) {
    constexpr double kStep = 1e-6;
    const auto moved = [&](double step) {
      std::vector<double> point = kPoint;
      point[k] += step;
      return evaluate(model.get(), point).log_density;
    };
    expect_close(found.gradient[k], (moved(kStep) - moved(-kStep)) / (2 * kStep), 1e-6);
  }
}

void expect_each(std::initializer_list<Case> cases, decltype(on_constants) program) {
  for (const auto& [type, expression, elements] : cases) {
    SCOPED_TRACE(expression);
    const std::string result = declaration(type, expression);
    const std::vector<std::string> names = element_names(type);
    ASSERT_EQ(names.size(), elements.size());
    EXPECT_NO_THROW(load(program(result, "0")));  // which checks the sizes, of empty results too
    for (std::size_t i = 0; i < names.size(); ++i) {
      SCOPED_TRACE(names[i]);
      EXPECT_NO_THROW(expect_value(program(result, names[i]), elements.begin()[i]));
    }
  }
}

void expect_drawn(const DrawCase& expected, const std::string& first_statement) {
  const Handle<mw_model> model =
      load(with_constants() + "} generated quantities {" + first_statement +
           declaration(expected.type, expected.expression) + "}");
  const Handle<mw_options> options(checked(mw_options_new), mw_options_free);
  checked(mw_options_set_int, options.get(), "seed", 1);
  checked(mw_options_set_int, options.get(), "chains", 4);
  const Handle<mw_sampler> sampler(checked(mw_sampler_new, model.get(), options.get()),
                                   mw_sampler_free);
  const Handle<mw_draws> draws(checked(mw_sampler_pull, sampler.get(), 2000), mw_draws_free);
  const std::vector<std::string> names = element_names(expected.type);
  ASSERT_EQ(names.size(), expected.means.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto statistic = [&](const char* which) {
      return checked(mw_draws_statistic, draws.get(), names[i].c_str(), which);
    };
    const double sd = expected.sds.begin()[i];
    EXPECT_NEAR(statistic("mean"), expected.means.begin()[i], 0.05 * sd) << names[i];
    EXPECT_NEAR(statistic("sd"), sd, 0.08 * sd) << names[i];
  }
}

void expect_error(const std::string& program, const char* message) {
  EXPECT_THAT([&] { load(program); }, ThrowsMessage<std::runtime_error>(HasSubstr(message)));
}

}  // namespace

Evaluation evaluate(const std::string& program, const std::vector<double>& point) {
  return evaluate(load(program).get(), point);
}

void expect_constant_values(std::initializer_list<Case> cases) { expect_each(cases, on_constants); }

void expect_values(std::initializer_list<Case> cases) {
  expect_constant_values(cases);
  SCOPED_TRACE("on parameters");
  expect_each(cases, on_parameters);
}

void expect_moments(std::initializer_list<DrawCase> cases) {
  for (const DrawCase& expected : cases) {
    SCOPED_TRACE(expected.expression);
    EXPECT_NO_THROW(expect_drawn(expected, ""));
    SCOPED_TRACE("on numbers");
    EXPECT_NO_THROW(expect_drawn(expected, "real untraceable = v[1 + bernoulli_rng(0.5)];"));
  }
}

void expect_faults(std::initializer_list<ErrorCase> cases) {
  for (const auto& [expression, message] : cases) {
    SCOPED_TRACE(expression);
    const std::string statement = std::string("int n = size(") + expression + ");";
    expect_error(on_constants(statement), message);
    expect_error(on_parameters(statement), message);
  }
}

void expect_rejections(std::initializer_list<ErrorCase> cases) {
  for (const auto& [expression, message] : cases) {
    SCOPED_TRACE(expression);
    const std::string result = declaration("real", expression);
    expect_error(on_constants(result), message);
    EXPECT_EQ(evaluate(on_parameters(result), kPoint).log_density, -kInfinity);
  }
}

}  // namespace library
