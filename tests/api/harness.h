// The C interface with C++ conveniences: handles free themselves, callbacks are lambdas, and an
// error is an exception unless a test asks for it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "mixwell.h"

namespace harness {

using testing::AllOf;
using testing::HasSubstr;
using Reals = std::vector<double>;

template <class T>
using Handle = std::shared_ptr<T>;
using Draws = Handle<mw_draws>;
using Sampler = Handle<mw_sampler>;
using Saved = std::vector<uint8_t>;

struct Failure : std::runtime_error {
  Failure(int32_t error_code, const char* message) : runtime_error(message), code(error_code) {}
  int32_t code;
};

// Pass it where a call takes `err`. It throws at the end of the statement.
class Checked {
 public:
  operator mw_error**() { return &error_; }
  ~Checked() noexcept(false);

 private:
  mw_error* error_ = nullptr;
};

// The message of the error, with this code, that `action` must end in.
std::string failure(int32_t code, const std::function<void()>& action);

// Returns the log density; `gradient` always has room.
using LogDensity = std::function<double(const double* x, double* gradient)>;
using RawLogDensity = std::function<mw_status(const double* x, double* lp, double* grad, mw_call*)>;

class Model {
 public:
  Model(const char* declarations, const LogDensity& log_density, uint32_t flags = MW_HAS_GRADIENT);
  Model(const char* declarations, RawLogDensity log_density, uint32_t flags = MW_HAS_GRADIENT);
  // For ask and tell.
  Model(const char* declarations, uint32_t flags);
  explicit Model(mw_model* model) : model_(model, mw_model_free) {}

  Model& prior(const LogDensity& log_prior, uint32_t flags = MW_HAS_GRADIENT);
  Model& derived(const char* declarations,
                 std::function<mw_status(const double* x, double* out, mw_call*)> derive);
  Model& proposal(
      std::function<mw_status(const double* x, double* to, double* log_ratio, mw_call*)> propose,
      const char* names = nullptr);
  Model& gibbs(const char* names,
               std::function<mw_status(const double* x, double* out, mw_call*)> draw);

  mw_model* get() const { return model_.get(); }

 private:
  template <class Function>
  void* keep(Function function);

  Handle<mw_model> model_;
};

// Independent normals around 0.
LogDensity normals(Reals sds);
// Unit variances, and the correlation rho^|i - j|.
LogDensity correlated_normals(size_t dimension, double rho);

struct Init {
  const char* name;
  Reals values;
  size_t chain = MW_ALL_CHAINS;
};
using Setting =
    std::pair<const char*, std::variant<int64_t, double, const char*, Reals, Saved, Init>>;
using Settings = std::vector<Setting>;

Settings operator+(Settings a, const Settings& b);
Handle<mw_options> options(const Settings& settings);

// The seed is 1 unless the settings give another.
Sampler sampler(const Model& model, const Settings& settings = {});
Draws pull(const Sampler& sampler, size_t count);
Draws warm_up(const Sampler& sampler, size_t iterations);
Draws sample(const Model& model, const Settings& settings = {}, size_t count = 1000);
Draws join(const std::vector<Draws>& parts);
Draws warmup_of(const Draws& draws, size_t chain);
Saved checkpoint(const Sampler& sampler);
Saved warm_start(const Sampler& sampler);
Sampler restore(const Model& model, const Saved& bytes, const Settings& settings = {});

double statistic(const Draws& draws, const char* name, const char* which);
double statistic(const Sampler& sampler, size_t chain, const char* which);
double total(const Sampler& sampler, const char* which);
Reals values(const Draws& draws, const char* name = nullptr);
Reals chain_values(const Draws& draws, const char* name, size_t chain);
std::vector<std::string> names(const Draws& draws);
// The warning with this code, or "".
std::string warning(const Draws& draws, int32_t code);
std::string all_warnings(const Draws& draws);

// The mean and the sd are each within 4 of their Monte Carlo standard errors, and those are small.
testing::AssertionResult has_moments(const Draws& draws, const char* name, double mean, double sd);

// A page of docs/ must hold these rows after the head of its last table, and end there. With
// MIXWELL_UPDATE_DOCS set in the environment, this writes them.
void expect_in_manual(const std::string& page, const std::string& rows);

// One way to run each sampler, for tests that must hold for all.
struct Flavour {
  const char* name;
  Settings settings;
  size_t proposed = 0;  // how many of the first elements a proposal of the user's moves
  // For flavours that suit only one test's model.
  const char* declarations = nullptr;
  bool gibbs = false;

  // Sets the proposal that this flavour needs.
  Model prepared(Model model) const;
  friend void PrintTo(const Flavour& flavour, std::ostream* out) { *out << flavour.name; }
};
std::vector<Flavour> flavours();

}  // namespace harness
