#include "model/invoker.h"

#include <algorithm>
#include <limits>

namespace mixwell {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

}  // namespace

mw_call* Invoker::begin_call(Caller caller) {
  StreamName name = stream_;
  name.call = name.call * kCallers + static_cast<std::size_t>(caller);
  call_.random = mw_random(name);
  call_.caller = caller;
  call_.message.clear();
  return &call_;
}

double Invoker::log_density(const Model& model, Caller caller, std::span<const double> values,
                            double* gradient) {
  const bool prior = caller == Caller::kPrior;
  const auto& callback = prior ? model.prior : model.log_density;
  double lp = kNan;  // a callback that forgets to store it is then reported
  if (gradient != nullptr) std::fill_n(gradient, values.size(), 0.0);
  const mw_status status = callback.function(callback.user, values.data(), values.size(), &lp,
                                             gradient, begin_call(caller));
  if (accepted(status, prior ? "prior" : "log density", call_)) return lp;
  return -std::numeric_limits<double>::infinity();
}

bool Invoker::propose(const UserBlock& block, std::span<const double> from, std::span<double> to,
                      double& log_ratio) {
  std::copy(from.begin(), from.end(), to.begin());
  log_ratio = 0;
  const auto& callback = block.propose;
  const mw_status status = callback.function(callback.user, from.data(), from.size(), to.data(),
                                             &log_ratio, begin_call(Caller::kProposal));
  return accepted(status, "proposal", call_);
}

bool Invoker::draw(const UserBlock& block, std::span<const double> values, std::span<double> out) {
  for (std::size_t k = 0; k < out.size(); ++k) out[k] = values[block.elements[k]];
  const auto& callback = block.draw;
  const mw_status status = callback.function(callback.user, values.data(), values.size(),
                                             out.data(), out.size(), begin_call(Caller::kProposal));
  return accepted(status, "Gibbs", call_);
}

void Invoker::derive(const Model& model, std::span<const double> values, std::span<double> out) {
  std::fill(out.begin(), out.end(), kNan);
  const auto& callback = model.derive;
  const mw_status status = callback.function(callback.user, values.data(), values.size(),
                                             out.data(), out.size(), begin_call(Caller::kDerived));
  if (!accepted(status, "derived", call_)) std::fill(out.begin(), out.end(), kNan);
}

}  // namespace mixwell
