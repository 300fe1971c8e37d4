// What one run leaves for the next, under names that survive a change of model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/parameter_space.h"
#include "samplers/method.h"
#include "support/bytes.h"

namespace mixwell {

struct WarmChain {
  Vector values;  // declared; NaN where unknown
  Tuning tuning;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(values, tuning);
  }
};

Bytes save_warm_start(const ParameterSpace& space, const std::vector<WarmChain>& chains);

// The saved chains, in the elements and coordinates of `space`. Fails if the two share no name.
std::vector<WarmChain> load_warm_start(const ParameterSpace& space, ByteView bytes);

}  // namespace mixwell
