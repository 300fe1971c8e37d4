// The mode, Laplace and Pathfinder. Each records its draws in the run.
#pragma once

#include "approximations/run.h"

namespace mixwell {

void optimize(Run& run);
void laplace(Run& run);
void pathfinder(Run& run);

}  // namespace mixwell
