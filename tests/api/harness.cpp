#include "api/harness.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace harness {
namespace {

mw_status call_raw(void* user, const double* x, size_t n, double* lp, double* grad, mw_call* call) {
  Reals unwanted(grad ? 0 : n);
  return (*static_cast<RawLogDensity*>(user))(x, lp, grad ? grad : unwanted.data(), call);
}

RawLogDensity raw(const LogDensity& log_density) {
  return [=](const double* x, double* lp, double* grad, mw_call* /*call*/) {
    *lp = log_density(x, grad);
    return MW_OK;
  };
}

template <class Function>
void destroy(void* function) {
  delete static_cast<Function*>(function);
}

Saved take(mw_bytes* bytes) {
  const Handle<mw_bytes> owner(bytes, mw_bytes_free);
  return {mw_bytes_data(bytes), mw_bytes_data(bytes) + mw_bytes_size(bytes)};
}

}  // namespace

Checked::~Checked() noexcept(false) {
  const Handle<mw_error> owner(error_, mw_error_free);
  if (error_) throw Failure(mw_error_code(error_), mw_error_message(error_));
}

std::string failure(int32_t code, const std::function<void()>& action) {
  try {
    action();
  } catch (const Failure& error) {
    EXPECT_EQ(error.code, code) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "There was no error.";
  return "";
}

Model::Model(const char* declarations, const LogDensity& log_density, uint32_t flags)
    : Model(declarations, raw(log_density), flags) {}

Model::Model(const char* declarations, RawLogDensity log_density, uint32_t flags) {
  auto function = std::make_unique<RawLogDensity>(std::move(log_density));
  model_.reset(mw_model_from_callback(declarations, call_raw, function.get(), flags, Checked()),
               mw_model_free);
  mw_model_on_release(get(), destroy<RawLogDensity>, function.release(), Checked());
}

Model::Model(const char* declarations, uint32_t flags)
    : model_(mw_model_from_callback(declarations, nullptr, nullptr, flags, Checked()),
             mw_model_free) {}

template <class Function>
void* Model::keep(Function function) {
  auto* kept = new Function(std::move(function));
  mw_model_on_release(get(), destroy<Function>, kept, Checked());
  return kept;
}

Model& Model::prior(const LogDensity& log_prior, uint32_t flags) {
  mw_model_set_prior(get(), call_raw, keep(raw(log_prior)), flags, Checked());
  return *this;
}

Model& Model::derived(const char* declarations,
                      std::function<mw_status(const double*, double*, mw_call*)> derive) {
  using Function = decltype(derive);
  const mw_derived_fn call = [](void* user, const double* x, size_t, double* out, size_t,
                                mw_call* c) { return (*static_cast<Function*>(user))(x, out, c); };
  mw_model_set_derived(get(), declarations, call, keep(std::move(derive)), MW_THREAD_SAFE,
                       Checked());
  return *this;
}

Model& Model::proposal(std::function<mw_status(const double*, double*, double*, mw_call*)> propose,
                       const char* names) {
  using Function = decltype(propose);
  const mw_proposal_fn call = [](void* user, const double* x, size_t, double* to, double* ratio,
                                 mw_call* c) {
    return (*static_cast<Function*>(user))(x, to, ratio, c);
  };
  mw_model_add_proposal(get(), names, call, keep(std::move(propose)), MW_THREAD_SAFE, Checked());
  return *this;
}

Model& Model::gibbs(const char* names,
                    std::function<mw_status(const double*, double*, mw_call*)> draw) {
  using Function = decltype(draw);
  const mw_gibbs_fn call = [](void* user, const double* x, size_t, double* out, size_t,
                              mw_call* c) { return (*static_cast<Function*>(user))(x, out, c); };
  mw_model_add_gibbs(get(), names, call, keep(std::move(draw)), MW_THREAD_SAFE, Checked());
  return *this;
}

LogDensity normals(Reals sds) {
  return [sds = std::move(sds)](const double* x, double* gradient) {
    double lp = 0;
    for (size_t i = 0; i < sds.size(); ++i) {
      const double z = x[i] / sds[i];
      lp -= z * z / 2;
      gradient[i] = -z / sds[i];
    }
    return lp;
  };
}

LogDensity correlated_normals(size_t dimension, double rho) {
  return [=](const double* x, double* gradient) {
    double lp = -x[0] * x[0] / 2;
    gradient[0] = -x[0];
    for (size_t i = 1; i < dimension; ++i) {
      const double pull = (x[i] - rho * x[i - 1]) / (1 - rho * rho);
      lp -= pull * (x[i] - rho * x[i - 1]) / 2;
      gradient[i] = -pull;
      gradient[i - 1] += rho * pull;
    }
    return lp;
  };
}

Settings operator+(Settings a, const Settings& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Handle<mw_options> options(const Settings& settings) {
  Handle<mw_options> owner(mw_options_new(Checked()), mw_options_free);
  mw_options* to = owner.get();
  for (const auto& [key, value] : settings) {
    if (const auto* integer = std::get_if<int64_t>(&value)) {
      mw_options_set_int(to, key, *integer, Checked());
    } else if (const auto* real = std::get_if<double>(&value)) {
      mw_options_set_real(to, key, *real, Checked());
    } else if (const auto* text = std::get_if<const char*>(&value)) {
      mw_options_set_text(to, key, *text, Checked());
    } else if (const auto* reals = std::get_if<Reals>(&value)) {
      mw_options_set_reals(to, key, reals->data(), reals->size(), Checked());
    } else if (const auto* bytes = std::get_if<Saved>(&value)) {
      mw_options_set_bytes(to, key, bytes->data(), bytes->size(), Checked());
    } else {
      const auto& init = std::get<Init>(value);
      mw_options_set_init(to, init.chain, init.name, init.values.data(), init.values.size(),
                          Checked());
    }
  }
  return owner;
}

Sampler sampler(const Model& model, const Settings& settings) {
  const auto given = options(Settings{{"seed", 1}} + settings);
  mw_sampler* made = mw_sampler_new(model.get(), given.get(), Checked());
  return {made, mw_sampler_free};
}

Draws pull(const Sampler& sampler, size_t count) {
  mw_draws* draws = mw_sampler_pull(sampler.get(), count, Checked());
  return {draws, mw_draws_free};
}

Draws warm_up(const Sampler& sampler, size_t iterations) {
  mw_draws* draws = mw_sampler_warm_up(sampler.get(), iterations, Checked());
  return {draws, mw_draws_free};
}

Draws sample(const Model& model, const Settings& settings, size_t count) {
  return pull(sampler(model, settings), count);
}

Draws join(const std::vector<Draws>& parts) {
  std::vector<const mw_draws*> pointers;
  pointers.reserve(parts.size());
  for (const Draws& part : parts) pointers.push_back(part.get());
  return {mw_draws_join(pointers.data(), pointers.size(), Checked()), mw_draws_free};
}

Draws warmup_of(const Draws& draws, size_t chain) {
  return {mw_draws_warmup(draws.get(), chain, Checked()), mw_draws_free};
}

Saved checkpoint(const Sampler& sampler) { return take(mw_sampler_save(sampler.get(), Checked())); }

Saved warm_start(const Sampler& sampler) {
  return take(mw_sampler_warm_start(sampler.get(), Checked()));
}

Sampler restore(const Model& model, const Saved& bytes, const Settings& settings) {
  mw_sampler* loaded =
      mw_sampler_load(model.get(), options(settings).get(), bytes.data(), bytes.size(), Checked());
  return {loaded, mw_sampler_free};
}

double statistic(const Draws& draws, const char* name, const char* which) {
  return mw_draws_statistic(draws.get(), name, which, Checked());
}

double statistic(const Sampler& sampler, size_t chain, const char* which) {
  return mw_sampler_statistic(sampler.get(), chain, which, Checked());
}

double total(const Sampler& sampler, const char* which) {
  double sum = 0;
  for (size_t k = 0; k < mw_sampler_chains(sampler.get()); ++k) sum += statistic(sampler, k, which);
  return sum;
}

Reals values(const Draws& draws, const char* name) {
  const mw_draws* from = draws.get();
  const double* first = mw_draws_values(from, name, Checked());
  return {first, first + mw_draws_count(from) * mw_draws_chains(from) *
                             (name ? 1 : mw_draws_columns(from))};
}

Reals chain_values(const Draws& draws, const char* name, size_t chain) {
  return values({mw_draws_select_chains(draws.get(), &chain, 1, Checked()), mw_draws_free}, name);
}

std::vector<std::string> names(const Draws& draws) {
  std::vector<std::string> all(mw_draws_columns(draws.get()));
  for (size_t i = 0; i < all.size(); ++i) all[i] = mw_draws_name(draws.get(), i);
  return all;
}

std::string warning(const Draws& draws, int32_t code) {
  for (size_t i = 0; i < mw_draws_warning_count(draws.get()); ++i) {
    if (mw_draws_warning_code(draws.get(), i) == code) return mw_draws_warning(draws.get(), i);
  }
  return "";
}

std::string all_warnings(const Draws& draws) {
  std::string text;
  for (size_t i = 0; i < mw_draws_warning_count(draws.get()); ++i)
    text += mw_draws_warning(draws.get(), i);
  return text;
}

testing::AssertionResult has_moments(const Draws& draws, const char* name, double mean, double sd) {
  for (const auto& [which, exact] : {std::pair{"mean", mean}, std::pair{"sd", sd}}) {
    const double found = statistic(draws, name, which);
    const double error = statistic(draws, name, (std::string("mcse_") + which).c_str());
    if (!(std::abs(found - exact) <= 4 * error && error < 0.1 * sd)) {
      return testing::AssertionFailure()
             << name << " has " << which << " " << found << " +- " << error << ", not " << exact;
    }
  }
  return testing::AssertionSuccess();
}

void expect_in_manual(const std::string& page, const std::string& rows) {
  const std::string path = TESTS_DIR "/../docs/" + page;
  const std::string manual = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  const size_t start = manual.rfind("---|\n") + 5;
  if (std::getenv("MIXWELL_UPDATE_DOCS") != nullptr) {
    std::ofstream(path) << manual.substr(0, start) << rows;
  } else {
    EXPECT_EQ(manual.substr(start), rows) << "Run this test with MIXWELL_UPDATE_DOCS=1.";
  }
}

Model Flavour::prepared(Model model) const {
  if (proposed == 0) return model;
  const size_t size = std::min(proposed, mw_model_size(model.get()));
  const auto walk = [size](const double*, double* to, double*, mw_call* call) {
    for (size_t i = 0; i < size; ++i) to[i] += 2 * mw_random_uniform(mw_call_random(call)) - 1;
    return MW_OK;
  };
  if (proposed > 1) return model.proposal(walk);
  // Twice, so that a model of one parameter has a sweep too.
  const char* first = mw_model_element(model.get(), 0);
  return model.proposal(walk, first).proposal(walk, first);
}

std::vector<Flavour> flavours() {
  return {{"nuts", {}},
          {"nuts_dense", {{"metric", "dense"}}},
          {"hmc", {{"leapfrog_steps", 3}}},
          {"adaptive_metropolis", {{"sampler", "metropolis"}}},
          {"unpooled_metropolis", {{"sampler", "metropolis"}, {"pool_warmup", 0}}},
          {"nuts_from_pathfinder", {{"start", "pathfinder"}}},
          {"metropolis_from_laplace",
           {{"sampler", "metropolis"}, {"pool_warmup", 0}, {"start", "laplace"}}},
          {"random_walk", {{"proposal_scales", 0.8}}},
          {"user_proposal", {}, SIZE_MAX},
          {"slice", {{"sampler", "slice"}}},
          {"proposals_then_nuts", {}, 1}};
}

}  // namespace harness
