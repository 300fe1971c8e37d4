// Calls on pointwise kernels, and the checks that every one of them must pass.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "distributions/call.h"

namespace pointwise {

using mixwell::distributions::kInfinity;
using mixwell::distributions::kNaN;
using Kernel = void (*)(const mixwell::distributions::Call&);
using Values = std::vector<double>;

struct Outcome {
  double value;
  Values partials;
};

Outcome evaluate(Kernel kernel, const Values& operands);

// Every point whose k-th operand is one of choices[k].
std::vector<Values> grid(const std::vector<Values>& choices);

// Holds values to this relative tolerance, however tiny they are.
void expect_reference(Kernel kernel, const std::string& function, double tolerance);

// Each point gives the same bits as it does alone: in every lane and the tail, beside the other
// points, whichever operands vary and whichever partials are wanted.
void expect_independent_elements(Kernel kernel, const std::vector<Values>& points);

}  // namespace pointwise
