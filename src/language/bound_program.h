// A program with its data: everything that does not depend on the parameters.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/data.h"
#include "language/run/evaluator.h"
#include "language/run/host.h"
#include "model/declaration.h"

namespace mixwell::language {

class BoundProgram {
 public:
  // Reads the data, and runs the transformed data block.
  BoundProgram(HostedProgram program, const Data& data, std::uint64_t seed);

  const HostedProgram& program() const { return program_; }
  // A hash of the text, the data and, if it mattered, the seed.
  const std::string& identity() const { return identity_; }

  // Without their ranges.
  const std::vector<Declaration>& parameters() const { return parameters_; }
  std::size_t parameter_values() const { return parameter_values_; }
  const std::vector<Declaration>& derived() const { return derived_; }

  // The data, and the parameters as the graph's inputs or as the numbers x.
  Frame frame_of_inputs() const;
  Frame frame_at(std::span<const double> x) const;

  // Runs `work`, and turns what stops the evaluator into an error that points into the text.
  template <class Work>
  auto reporting(std::int32_t rejection_code, Work work) const {
    try {
      return work();
    } catch (const Stopped& stopped) {
      report(stopped, rejection_code);
    }
  }
  [[noreturn]] void report(const Stopped& stopped, std::int32_t rejection_code) const;

 private:
  void read_data(const Data& given, Evaluator& evaluator);
  void run_transformed_data(Evaluator& evaluator);
  std::vector<Declaration> declarations_of(syntax::BlockKind block, Evaluator& evaluator) const;
  template <class Element>
  Frame frame_with(Element element) const;

  HostedProgram program_;
  std::vector<std::shared_ptr<const std::vector<double>>> data_;
  std::vector<Value> transformed_data_;
  Frame frame_;  // views of those two
  std::vector<Declaration> parameters_;
  std::size_t parameter_values_ = 0;
  std::vector<Declaration> derived_;
  std::string identity_;
};

}  // namespace mixwell::language
