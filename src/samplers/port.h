// Where a chain's coroutine waits for the log density of a point:
//   const Outcome outcome = co_await port.evaluate(point);
#pragma once

#include <coroutine>

#include "model/density.h"

namespace mixwell {

class Port {
 public:
  explicit Port(Density& density) : density_(density) {}

  struct Evaluation : std::suspend_always {
    Port* port;
    void await_suspend(std::coroutine_handle<> waiter) const noexcept { port->waiter_ = waiter; }
    Outcome await_resume() const noexcept { return port->density_.outcome(); }
  };

  // Fills the point's lp and, unless it is empty, its gradient.
  Evaluation evaluate(Point& point, Coordinates coordinates = Coordinates::kUnconstrained) {
    point_ = &point;
    coordinates_ = coordinates;
    return {{}, this};
  }

  Density& density() { return density_; }

  // For the chain's driver: start on the point that is waited for, and hand back its result.
  bool open() { return density_.open(*point_, coordinates_); }
  void resume() { waiter_.resume(); }

 private:
  Density& density_;
  Point* point_ = nullptr;
  Coordinates coordinates_ = Coordinates::kUnconstrained;
  std::coroutine_handle<> waiter_;
};

}  // namespace mixwell
