// The file of --save-warm-start.
#pragma once

#include <string>

#include "mixwell.h"

namespace mixwell::cli {

void require_warm_start_replaceable(const std::string& path);
void save_warm_start(const std::string& path, const mw_sampler* sampler);

}  // namespace mixwell::cli
