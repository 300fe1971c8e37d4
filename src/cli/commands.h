// The subcommands. Each returns its exit status, or throws.
#pragma once

#include "cli/request.h"

namespace mixwell::cli {

int sample(const Request& request);
int optimize(const Request& request);
int laplace(const Request& request);
int pathfinder(const Request& request);
int direct(const Request& request);
int density(const Request& request);
int summary(const Request& request);
int report(const Request& request);
int loo(const Request& request);

}  // namespace mixwell::cli
