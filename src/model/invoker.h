// Makes one chain's calls to a model's callbacks, and reads their statuses.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "model/model.h"

namespace mixwell {

// Each call throws Aborted if the callback returns MW_ABORT.
class Invoker {
 public:
  explicit Invoker(std::size_t chain_index) { call_.chain = chain_index; }

  // Names the stream of the callbacks' random numbers until the next call to this.
  void name_stream(const StreamName& name) { stream_ = name; }
  // What the last callback said.
  const std::string& message() const { return call_.message; }

  // `caller` is kLogDensity or kPrior, and `gradient` may be null. A rejection is -inf.
  double log_density(const Model& model, Caller caller, std::span<const double> values,
                     double* gradient);
  // Both return false where the callback rejects.
  bool propose(const UserBlock& block, std::span<const double> from, std::span<double> to,
               double& log_ratio);
  bool draw(const UserBlock& block, std::span<const double> values, std::span<double> out);
  // A rejection makes all of `out` NaN.
  void derive(const Model& model, std::span<const double> values, std::span<double> out);

 private:
  mw_call* begin_call(Caller caller);

  StreamName stream_;
  mw_call call_;
};

}  // namespace mixwell
