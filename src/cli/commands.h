// The subcommands. Each returns its exit status, or throws.
#pragma once

#include "cli/request.h"

namespace mixwell::cli {

int sample(const Request& request);
int density(const Request& request);
int summary(const Request& request);

}  // namespace mixwell::cli
