// Where a chain's coroutine waits for the log density of a point:
//   const Outcome outcome = co_await port.evaluate(point);
#pragma once

#include <coroutine>
#include <cstddef>
#include <span>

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

  // While it lasts, points have only these coordinates, and the rest are those of `whole`.
  class Focus {
   public:
    Focus(Port& port, const Point& whole, std::span<const std::size_t> coordinates);
    Focus(const Focus&) = delete;
    Focus& operator=(const Focus&) = delete;
    ~Focus() { port_.block_ = {}; }

   private:
    Port& port_;
  };

  // Fills the point's lp and, unless it is empty, its gradient.
  Evaluation evaluate(Point& point, Coordinates coordinates = Coordinates::kUnconstrained) {
    point_ = &point;
    coordinates_ = coordinates;
    return {{}, this};
  }

  Density& density() { return density_; }

  // For the chain's driver: start on the point that is waited for, and hand back its result.
  bool open() { return density_.open(block_.empty() ? *point_ : widened(), coordinates_); }
  void resume() {
    if (!block_.empty()) narrow();
    waiter_.resume();
  }

 private:
  Point& widened();
  void narrow();

  Density& density_;
  Point* point_ = nullptr;
  Coordinates coordinates_ = Coordinates::kUnconstrained;
  std::coroutine_handle<> waiter_;
  std::span<const std::size_t> block_;
  Point whole_;
};

}  // namespace mixwell
