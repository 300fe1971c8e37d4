// What a user may ask of a chain.
#pragma once

#include <span>
#include <string_view>

#include "samplers/chains/chain.h"

namespace mixwell {

double chain_statistic(const Chain& chain, std::string_view name);

// The diagonal or the matrix, as the size of `out` asks.
void store_inverse_metric(const Chain& chain, std::span<double> out);

}  // namespace mixwell
