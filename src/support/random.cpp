#include "support/random.h"

#include <Random123/philox.h>

#include <algorithm>
#include <boost/random/normal_distribution.hpp>

namespace mixwell {

void Random::refill() {
  const r123::Philox4x64::ctr_type counter = {
      {blocks_++, name_.step, name_.call, static_cast<std::uint64_t>(name_.purpose)}};
  const auto bits = r123::Philox4x64()(counter, {{name_.seed, name_.chain}});
  std::copy(bits.begin(), bits.end(), block_.begin());
  unread_ = block_.size();
}

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

void Random::fill_normal(std::span<double> out) {
  for (double& value : out) value = normal();
}

}  // namespace mixwell
