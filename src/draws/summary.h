// Statistics by name.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "draws/draws.h"
#include "draws/statistics.h"

namespace mixwell {

using Statistic = std::function<double(Statistics&)>;

// "mean", "rhat", "q2.5", "mcse_q95" and so on. An unknown name fails and suggests the nearest.
Statistic statistic_named(std::string_view name);

// Stores columns x statistics values, the column running fastest.
void summarise(const Draws& draws, std::span<const Statistic> wanted, std::span<double> out);

}  // namespace mixwell
