#pragma once

#include "samplers/metric.h"
#include "samplers/port.h"
#include "support/task.h"

namespace mixwell {

// Far from the posterior, the energy error that limits a trajectory's step is trifling beside what
// there is to gain. So there this walks straight up the gradient, in ever longer strides, for as
// long as that pays. Where the gradient is of an ordinary size it returns `from`, at no cost.
Task<Point> ascend(const Point& from, const Metric& metric, double step, Port& port);

}  // namespace mixwell
