// Records the operations on Reals that are not constant. While one lives, it is the one that the
// functions of graph/operations.h on its thread use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "graph/graph.h"
#include "graph/memo.h"
#include "mixwell.h"

namespace mixwell::graph {

// The density is zero: an argument is outside its domain, or the model says so.
struct Rejection {
  std::string message;
};

// The computation cannot be written down without knowing the inputs' values.
struct Untraceable {
  std::string what;
};

// A line of the library's own source. A function that is made of several operations thereby gives
// each its own instruction.
struct Line {
  const char* file;
  unsigned number;

  static constexpr Line here(const char* file = __builtin_FILE(),
                             unsigned number = __builtin_LINE()) {
    return {file, number};
  }
};

enum class TraceMode : std::uint8_t {
  kNumbers,  // there are no nodes, and random draws are made at once
  kDensity,  // products with constants may be regrouped
  kExact,    // they may not: a tie between counts must stay a tie
};

class Tracer {
 public:
  // `call` supplies random numbers, and is passed to callbacks.
  Tracer(TraceMode mode, std::size_t inputs, mw_call& call);
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer();

  static Tracer& current();
  static Real input(std::size_t index) { return Real::node(0, index); }

  TraceMode mode() const { return mode_; }
  mw_call& call() { return call_; }

  // Names the place in the model's source. Operations share an instruction only within a site.
  std::uint64_t site = 0;
  // Nonzero where the running code is reached. It is a node inside a branch on the inputs.
  Real guard = 1.0;
  // If tracked: nonzero where no check so far has failed. A callback is spared the other points.
  std::optional<Real> survivors;
  // The lasting constant that was read last. If it is the next coefficient, it need not be copied.
  const double* last_read = nullptr;
  Memo memo;

  Real elementwise(Op op, bool checked, std::span<const Real> operands, Line line);
  Real linear(double constant, std::span<const Term> terms, bool ragged, Line line);
  // Returns the first of its outputs, which are consecutive lanes.
  Real block(std::shared_ptr<const Block> block, std::span<const Real> inputs);
  void add_output(Real value) { graph_.outputs.append(value); }

  std::size_t lanes_recorded() const { return lanes_recorded_; }
  // What a value is at the points where the guard holds: a select on the guard is its first choice.
  Real where_guarded(Real value) const;

  Graph finish(Real target = 0) {
    graph_.target = target;
    return std::move(graph_);
  }

 private:
  struct Place {
    std::uint64_t site;
    const char* file;
    std::uint64_t line_and_op;
    std::uint64_t shape;

    bool operator==(const Place&) const = default;
  };
  struct PlaceHash {
    std::size_t operator()(const Place& place) const;
  };

  template <class Make>
  std::size_t instruction_at(Line line, Op op, std::uint64_t shape, Make make);
  std::size_t add(Instruction instruction);

  TraceMode mode_;
  mw_call& call_;
  Tracer* outer_;
  Graph graph_;
  std::size_t lanes_recorded_ = 0;
  std::unordered_map<Place, std::size_t, PlaceHash> places_;
};

// Within its scope, operations belong to a site of their own: one for each number.
class Subsite {
 public:
  Subsite(Tracer& tracer, std::uint64_t number) : tracer_(tracer), outer_(tracer.site) {
    tracer.site = mixed(outer_, number);
  }
  explicit Subsite(std::uint64_t number) : Subsite(Tracer::current(), number) {}
  Subsite(const Subsite&) = delete;
  Subsite& operator=(const Subsite&) = delete;
  ~Subsite() { tracer_.site = outer_; }

  // Two sites that collide merely share instructions.
  static std::uint64_t mixed(std::uint64_t site, std::uint64_t number) {
    return std::rotl((site + number + 1) * 0x9E3779B97F4A7C15, 29);
  }

 private:
  Tracer& tracer_;
  std::uint64_t outer_;
};

}  // namespace mixwell::graph
