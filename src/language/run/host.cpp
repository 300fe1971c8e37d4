#include "language/run/host.h"

#include <algorithm>
#include <utility>

#include "language/library/library.h"
#include "language/syntax/read.h"

namespace mixwell::language {
namespace {

class CallbackBlock : public graph::Block {
 public:
  CallbackBlock(std::string_view name, Callback<mw_function_fn> callback,
                std::span<const Value> arguments, std::span<const syntax::Argument> declared,
                std::size_t outputs)
      : name_(name), callback_(callback), outputs_(outputs) {
    for (std::size_t k = 0; k < arguments.size(); ++k) {
      sizes_.push_back(arguments[k].size());
      wants_partials_.push_back(differentiable() && !arguments[k].is_constant() &&
                                declared[k].variable.type.element != syntax::Element::kInt);
      if (wants_partials_[k]) partials_size_ += outputs * sizes_[k];
    }
  }

  std::size_t outputs() const override { return outputs_; }
  std::size_t scratch_size() const override { return partials_size_; }
  bool differentiable() const final { return (callback_.flags & MW_HAS_GRADIENT) != 0; }

  bool forward(const Arrays& arrays, bool backward_follows, mw_call& call) const override {
    SmallVector<const double*, 16> arguments;
    SmallVector<double*, 16> partials;
    for_each_argument(arrays, [&](std::size_t /*size*/, std::size_t at, double* derivatives) {
      arguments.push_back(arrays.in.data() + at);
      partials.push_back(derivatives);
    });
    if (backward_follows) std::fill_n(arrays.scratch, partials_size_, 0.0);
    std::fill(arrays.out.begin(), arrays.out.end(), Value::kUnset);
    const mw_status status = callback_.function(
        callback_.user, arguments.data(), sizes_.data(), sizes_.size(), arrays.out.data(), outputs_,
        backward_follows ? partials.data() : nullptr, &call);
    return accepted(status, name_, call);
  }

  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    const simd::LinearKernels& linear = simd::linear_kernels();
    for_each_argument(arrays, [&](std::size_t size, std::size_t at, const double* derivatives) {
      for (std::size_t j = 0; derivatives != nullptr && j < size; ++j) {
        in_adjoints[at + j] +=
            linear.weighted_sum(out_adjoints, derivatives + j * outputs_, outputs_);
      }
    });
  }

 private:
  template <class Visit>
  void for_each_argument(const Arrays& arrays, Visit visit) const {
    double* derivatives = arrays.scratch;
    for (std::size_t k = 0, at = 0; k < sizes_.size(); at += sizes_[k++]) {
      visit(sizes_[k], at, wants_partials_[k] ? derivatives : nullptr);
      if (wants_partials_[k]) derivatives += outputs_ * sizes_[k];
    }
  }

  std::string_view name_;
  Callback<mw_function_fn> callback_;
  std::size_t outputs_;
  std::vector<std::size_t> sizes_;
  std::vector<bool> wants_partials_;
  std::size_t partials_size_ = 0;
};

}  // namespace

HostedProgram::HostedProgram(std::string_view text, std::string_view file_name)
    : tree(std::make_shared<const syntax::Program>(
          syntax::read_program(text, file_name, Library()))),
      externals(tree->functions.size()) {}

void HostedProgram::set_function(std::string_view name, const char* result_sizes,
                                 Callback<mw_function_fn> callback) {
  std::vector<std::uint32_t> matches;
  std::vector<std::string_view> names;
  for (const std::uint32_t index : tree->externals) {
    names.push_back(tree->functions[index].name);
    if (names.back() == name) matches.push_back(index);
  }
  if (matches.empty()) {
    fail(MW_ERROR_ARGUMENT, "The program declares no function \"", name, "\" without a body.",
         suggestion(name, names));
  }
  const syntax::Function& function = tree->functions[matches.back()];
  if (matches.size() > 1) {
    tree->source.fail_at(function.location, "A callback cannot tell overloads apart. Give each ",
                         name, " its own name.");
  }
  syntax::NodeId next_id = tree->id_count;
  externals[matches[0]] = {
      callback, std::make_shared<const std::vector<syntax::Expression>>(syntax::read_result_sizes(
                    result_sizes ? result_sizes : "", *tree, function, Library(), next_id))};
}

void HostedProgram::require_complete() const {
  for (const std::uint32_t index : tree->externals) {
    const syntax::Function& function = tree->functions[index];
    if (externals[index].callback) continue;
    tree->source.fail_at(
        function.location, "The function ", function.name,
        " has no body. Give it one, or register a callback with mw_program_set_function.");
  }
}

bool HostedProgram::thread_safe() const {
  return messages.allows(MW_THREAD_SAFE) &&
         std::all_of(externals.begin(), externals.end(), [](const External& external) {
           return external.callback.allows(MW_THREAD_SAFE);
         });
}

Value call_external(const syntax::Function& function, Callback<mw_function_fn> callback,
                    std::span<const Value> arguments, Sizes result_sizes) {
  const std::size_t outputs = function.result == syntax::kVoid ? 0 : element_count(result_sizes);
  std::vector<Real> inputs;
  for (const Value& argument : arguments) {
    for (std::size_t i = 0; i < argument.size(); ++i) inputs.push_back(argument[i]);
  }
  const auto block = std::make_shared<const CallbackBlock>(function.name, callback, arguments,
                                                           function.arguments, outputs);
  // A function without a result is there for its effects.
  const bool pure = function.result != syntax::kVoid && !function.name.ends_with("_rng");
  try {
    const std::vector<Real> results = graph::apply(block, inputs, "", pure);
    return function.result == syntax::kVoid ? Value() : Value(std::move(result_sizes), results);
  } catch (const graph::Rejection&) {
    const std::string& message = graph::Tracer::current().call().message;
    graph::reject("the callback ", function.name, " rejects its arguments",
                  message.empty() ? "" : ": ", message);
  }
}

}  // namespace mixwell::language
