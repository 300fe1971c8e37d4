// A model by callback. A sampler keeps its own copy, so later changes to the handle leave it alone.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "draws/columns.h"
#include "mixwell.h"
#include "model/callback.h"
#include "model/parameter_space.h"

namespace mixwell {

// Runs the user's release functions when the last copy of a model goes.
class Releases {
 public:
  Releases() = default;
  Releases(const Releases&) = delete;
  Releases& operator=(const Releases&) = delete;
  ~Releases();
  void add(Callback<mw_release_fn> release) { releases_.push_back(release); }

 private:
  std::vector<Callback<mw_release_fn>> releases_;
};

// All that a checkpoint can tell about the model that it was made for.
struct Fingerprint {
  std::string identity;
  std::string outline;  // the declarations and the kinds of callback

  template <class Archive>
  void serialize(Archive& archive) {
    archive(identity, outline);
  }
};

// Parameters with an update of the user's own. It has one of the two callbacks.
struct UserBlock {
  Callback<mw_proposal_fn> propose = {};
  Callback<mw_gibbs_fn> draw = {};
  std::string names = {};
  std::vector<std::size_t> elements = {};  // in the order of their names
};

struct Model {
  std::shared_ptr<const void> owner;  // of whatever the library's own callbacks point at
  std::shared_ptr<const ParameterSpace> space;
  Callback<mw_log_density_fn> log_density;  // no function: the host evaluates it, by ask and tell
  Callback<mw_batch_fn> batch;              // if given, log_density calls it with a single point
  Callback<mw_log_density_fn> prior;
  Callback<mw_derived_fn> derive;
  std::vector<UserBlock> blocks;
  Callback<mw_parallel_fn> parallel;
  Variables derived;
  // Stands for the text and data that the model was made from. Empty for a user's callbacks.
  std::string identity;
  // Optional: why the log density is zero or NaN at these values, or "". It may be slow, and runs
  // on the chains' threads.
  std::function<std::string(std::span<const double> x)> explain;
  std::shared_ptr<Releases> releases = std::make_shared<Releases>();

  void set_batch(Callback<mw_batch_fn> callback);
  // Null names stand for all the parameters.
  void add_block(const char* names, UserBlock block);
  void set_derived(std::vector<Declaration> declarations, Callback<mw_derived_fn> callback);
  // For users, so it refuses a model that has an identity.
  void set_derived(std::string_view declarations, Callback<mw_derived_fn> callback);

  bool has_gradient(bool prior_only) const;
  bool thread_safe() const;
  Fingerprint fingerprint() const;
  // "mu = 1.5, sigma = 0.25", for messages.
  std::string describe_point(std::span<const double> values) const;
};

}  // namespace mixwell
