// One chain as Stan CSV, in three parts so that a file can be written a portion at a time.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "draws/draws.h"

namespace mixwell {
class Sampler;
}

namespace mixwell::io {

// `total` draws will follow. `sampler` made them, or is null.
std::string csv_head(const Draws& draws, std::size_t chain, std::size_t total,
                     const Sampler* sampler, std::string_view model_name);
std::string csv_rows(const Draws& draws, std::size_t chain);
std::string csv_end(const Draws& draws);

}  // namespace mixwell::io
