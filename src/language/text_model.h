// A program and its data, compiled. To the samplers it is a model with callbacks like any other.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "graph/program.h"
#include "language/bound_program.h"
#include "model/model.h"

namespace mixwell::language {

class TextModel {
 public:
  TextModel(HostedProgram program, const Data& data, std::uint64_t seed);

  // The log density of the declared values x, or -inf. Adds to `gradient` unless that is null.
  double log_density(std::span<const double> x, double* gradient, mw_call& call) const;
  // The transformed parameters and generated quantities. False if the program rejects.
  bool derive(std::span<const double> x, std::span<double> out, mw_call& call) const;

  struct Interpreted {
    double lp;
    std::string rejection;  // where and why, if lp is -inf for that reason
  };
  // The same two by the plain evaluator, which is slow but prints and can say what went wrong.
  Interpreted interpret_density(std::span<const double> x, bool prints, mw_call& call) const;
  bool interpret_derived(std::span<const double> x, std::span<double> out, mw_call& call) const;

  const BoundProgram& bound() const { return bound_; }
  const graph::Program& density_program() const { return *density_; }
  bool derived_is_traced() const { return derived_.has_value(); }
  bool is_pure() const { return !has_trap_ && bound_.program().tree->externals.empty(); }
  bool lacks_gradient() const { return lacks_gradient_; }

 private:
  void trace_density();
  void trace_derived();

  BoundProgram bound_;
  std::unique_ptr<const graph::Program> density_;
  bool has_trap_ = false;  // then it is the density's one output
  bool lacks_gradient_ = false;
  std::optional<graph::Program> derived_;
};

Model make_text_model(const HostedProgram& program, const Data& data, std::uint64_t seed);

}  // namespace mixwell::language
