#include <memory>
#include <vector>

#include "api/arguments.h"
#include "api/barrier.h"
#include "distributions/family_likelihood.h"
#include "distributions/mixture.h"
#include "distributions/unprepared.h"

using namespace mixwell;
using namespace mixwell::distributions;

// Mixtures share their components, so that handles can be freed in any order.
struct mw_likelihood {
  std::shared_ptr<const Likelihood> shared;
};

namespace {

const Likelihood& required(const mw_likelihood* likelihood) {
  return *api::required(likelihood, "likelihood").shared;
}

void check(const Arguments& arguments, const Likelihood& likelihood) {
  const auto names = likelihood.argument_names();
  api::check(arguments, names.size(), likelihood.size(),
             [&](size_t index) -> std::string_view { return names[index]; });
}

double* required_output(double* out, const Likelihood& likelihood) {
  return api::required_array(out, likelihood.size(), "out").data();
}

}  // namespace

const char* mw_family_name(size_t index) {
  return index < families().size() ? families()[index].signature.name.data() : nullptr;
}

const char* mw_family_argument(const char* family, size_t index) {
  const Family* found = family != nullptr ? find_family(family) : nullptr;
  if (found == nullptr || index >= found->operand_count - 1) return nullptr;
  return found->signature.operands[index + 1].name;
}

mw_likelihood* mw_likelihood_new(const char* family, const char* name, const double* y, size_t n,
                                 const double* const* fixed, const size_t* fixed_sizes,
                                 mw_error** err) {
  return api::guarded(err, [&] {
    const Family& found = api::required_family(family);
    const Arguments given = {fixed, fixed_sizes, nullptr};
    for (size_t k = 1; k < found.operand_count && fixed != nullptr; ++k) {
      if (fixed[k - 1] == nullptr) continue;
      api::check(given.from(k - 1), 1, n,
                 [&](size_t) { return std::span(found.signature.operands)[k].name; });
    }
    return new mw_likelihood{std::make_shared<FamilyLikelihood>(
        found, name != nullptr ? name : "y", api::required_array(y, n, "y"), given)};
  });
}

mw_likelihood* mw_likelihood_mixture(const mw_likelihood* const* components, size_t count,
                                     mw_error** err) {
  return api::guarded(err, [&] {
    std::vector<std::shared_ptr<const Likelihood>> shared;
    for (const mw_likelihood* component : api::required_array(components, count, "components")) {
      shared.push_back(api::required(component, "components[i]").shared);
    }
    return new mw_likelihood{std::make_shared<Mixture>(shared)};
  });
}

void mw_likelihood_free(mw_likelihood* likelihood) { delete likelihood; }

size_t mw_likelihood_size(const mw_likelihood* likelihood) {
  return likelihood ? likelihood->shared->size() : 0;
}

size_t mw_likelihood_arguments(const mw_likelihood* likelihood) {
  return likelihood ? likelihood->shared->argument_names().size() : 0;
}

double mw_likelihood_evaluate(const mw_likelihood* likelihood, const double* const* args,
                              const size_t* sizes, double* const* partials, mw_error** err) {
  return api::guarded(err, [&] {
    const Likelihood& self = required(likelihood);
    const Arguments arguments = {args, sizes, partials};
    check(arguments, self);
    return self.evaluate(arguments);
  });
}

void mw_likelihood_pointwise(const mw_likelihood* likelihood, const double* const* args,
                             const size_t* sizes, double* out, mw_error** err) {
  api::guarded(err, [&] {
    const Likelihood& self = required(likelihood);
    const Arguments arguments = {args, sizes, nullptr};
    check(arguments, self);
    self.pointwise(arguments, required_output(out, self));
  });
}

void mw_likelihood_membership(const mw_likelihood* likelihood, const double* const* args,
                              const size_t* sizes, double* out, mw_error** err) {
  api::guarded(err, [&] {
    const auto* mixture = dynamic_cast<const Mixture*>(&required(likelihood));
    if (mixture == nullptr) {
      fail(MW_ERROR_ARGUMENT,
           "Only a mixture has membership probabilities. Make one with mw_likelihood_mixture.");
    }
    const Arguments arguments = {args, sizes, nullptr};
    check(arguments, *mixture);
    mixture->membership(arguments, required_output(out, *mixture));
  });
}

void mw_likelihood_simulate(const mw_likelihood* likelihood, mw_random* random,
                            const double* const* args, const size_t* sizes, double* out,
                            mw_error** err) {
  api::guarded(err, [&] {
    const Likelihood& self = required(likelihood);
    const Arguments arguments = {args, sizes, nullptr};
    check(arguments, self);
    Random& stream = api::required(random, "random");
    required_output(out, self);
    for (size_t i = 0; i < self.size(); ++i) out[i] = self.simulate(stream, arguments, i);
  });
}

double mw_family_log_density(const char* family, const double* const* args, const size_t* sizes,
                             double* const* partials, mw_error** err) {
  return api::guarded(err, [&] {
    const Family& found = api::required_family(family);
    const Arguments operands = {args, sizes, partials};
    size_t n = 1;
    for (size_t k = 0; k < found.operand_count && n == 1; ++k) n = operands.size(k);
    api::check(operands, found, 0, n);
    return log_density(found, operands, n);
  });
}
