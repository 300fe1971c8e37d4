// Where an algorithm waits for the log densities of several points at once:
//   co_await evaluator.evaluate(points);
#pragma once

#include <span>

#include "samplers/port.h"
#include "support/task.h"

namespace mixwell {

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  // Fills each unconstrained point's lp, which is finite or -inf, and its gradient unless that is
  // empty.
  virtual Task<> evaluate(std::span<Point> points) = 0;
};

// For a chain, which takes them one at a time.
class PortEvaluator final : public Evaluator {
 public:
  explicit PortEvaluator(Port& port) : port_(port) {}

  Task<> evaluate(std::span<Point> points) override {
    for (Point& point : points) co_await port_.evaluate(point);
  }

 private:
  Port& port_;
};

}  // namespace mixwell
