#include "client.h"

namespace client {
namespace {

// Calls function(args..., &error), and throws any error.
template <class Function, class... Args>
auto checked(Function function, Args... args) {
  mw_error* error = nullptr;
  if constexpr (std::is_void_v<decltype(function(args..., &error))>) {
    function(args..., &error);
    check(error);
  } else {
    auto result = function(args..., &error);
    check(error);
    return result;
  }
}

std::shared_ptr<mw_random> stream(int seed) {
  return {checked(mw_random_new, seed, 0), mw_random_free};
}

// For the calls that end with args, sizes and out.
template <class Function, class... First>
Values stored(std::size_t size, const Columns& args, Function function, First... first) {
  const Arrays arrays(args);
  Values out(size, -7);
  checked(function, first..., arrays.values.data(), arrays.sizes.data(), out.data());
  return out;
}

template <class Function, class First>
Result summed(const Columns& args, Function function, First first) {
  const Arrays arrays(args);
  const double value =
      checked(function, first, arrays.values.data(), arrays.sizes.data(), arrays.partials.data());
  return {value, arrays.outputs};
}

}  // namespace

Arrays::Arrays(const Columns& columns) {
  for (const Values& column : columns) {
    values.push_back(column.empty() ? nullptr : column.data());
    sizes.push_back(column.size());
    partials.push_back(outputs.emplace_back(column.size(), kNaN).data());
  }
}

void check(mw_error* error) {
  if (error == nullptr) return;
  const std::string text = std::to_string(mw_error_code(error)) + ": " + mw_error_message(error);
  mw_error_free(error);
  throw std::runtime_error(text);
}

testing::AssertionResult close(double actual, double expected, double tolerance) {
  if (actual == expected || (std::isfinite(expected) && std::abs(actual - expected) <= tolerance)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << actual << " is not within " << tolerance << " of " << expected;
}

testing::AssertionResult close(const Values& actual, const Values& expected) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t i = 0; i < actual.size(); ++i) {
    auto result = close(actual[i], expected[i], 1e-10 * (1 + std::abs(expected[i])));
    if (!result) return result << " at index " << i;
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult close(const Result& actual, const Result& expected) {
  for (std::size_t k = 0; k < expected.partials.size(); ++k) {
    auto result = close(actual.partials.at(k), expected.partials[k]);
    if (!result) return result << " of partial " << k;
  }
  return close(Values{actual.value}, {expected.value});
}

Likelihood prepare(const std::string& family, const Values& y, const Columns& fixed,
                   const char* name) {
  const Arrays arrays(fixed);
  return {checked(mw_likelihood_new, family.c_str(), name, y.data(), y.size(), arrays.values.data(),
                  arrays.sizes.data()),
          mw_likelihood_free};
}

Likelihood mix(const std::vector<Likelihood>& components) {
  std::vector<const mw_likelihood*> handles;
  handles.reserve(components.size());
  for (const Likelihood& component : components) handles.push_back(component.get());
  return {checked(mw_likelihood_mixture, handles.data(), handles.size()), mw_likelihood_free};
}

Result evaluate(const Likelihood& likelihood, const Columns& args) {
  return summed(args, mw_likelihood_evaluate, likelihood.get());
}

Values pointwise(const Likelihood& likelihood, const Columns& args) {
  return stored(mw_likelihood_size(likelihood.get()), args, mw_likelihood_pointwise,
                likelihood.get());
}

Values membership(const Likelihood& likelihood, const Columns& args, std::size_t components) {
  return stored(mw_likelihood_size(likelihood.get()) * components, args, mw_likelihood_membership,
                likelihood.get());
}

Values simulate(const Likelihood& likelihood, const Columns& args) {
  return stored(mw_likelihood_size(likelihood.get()), args, mw_likelihood_simulate,
                likelihood.get(), stream(1).get());
}

Result log_density(const std::string& family, const Columns& operands) {
  return summed(operands, mw_family_log_density, family.c_str());
}

Values draw(const std::string& family, const Columns& args, std::size_t n, int seed) {
  const Arrays arrays(args);
  Values out(n);
  checked(mw_random_draw, stream(seed).get(), family.c_str(), arrays.values.data(),
          arrays.sizes.data(), out.data(), n);
  return out;
}

std::vector<std::string> family_names() {
  std::vector<std::string> names;
  while (const char* name = mw_family_name(names.size())) names.emplace_back(name);
  return names;
}

bool has_trials(const std::string& family) {
  return mw_family_argument(family.c_str(), 0) == std::string("N");
}

}  // namespace client
