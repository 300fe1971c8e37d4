// Fits a metric to draws and their gradients, by minimising the Fisher divergence from a standard
// normal (Seyboldt, Carlson and Carpenter, arXiv:2603.18845). For a normal posterior a few draws
// give the exact answer, however little of it they have explored.
#pragma once

#include <span>

#include "model/density.h"
#include "samplers/metric.h"
#include "samplers/settings.h"

namespace mixwell {

// Scales guessed from one gradient, before there are any draws.
Vector guess_scales(const Point& point);

// `previous` stands in for coordinates that the points say nothing about.
Metric fit_metric(std::span<const Point> points, const Metric& previous, MetricKind kind);

}  // namespace mixwell
