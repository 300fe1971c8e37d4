#include "cli/envelope.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/options.h"

namespace mixwell::cli {

Envelope::Envelope(const std::string& text, double log_scale) : log_scale_(log_scale) {
  const std::size_t open = text.find('(');
  const auto arguments = open != std::string::npos && text.ends_with(')')
                             ? parse_list(text.substr(open + 1, text.size() - open - 2))
                             : std::nullopt;
  if (!arguments) {
    throw Failure(
        "--envelope takes a family with numbers for its arguments, such as "
        "\"cauchy(0, 2)\", not \"" +
            text + "\".",
        kBadUsage);
  }
  family_ = text.substr(0, open);
  arguments_ = *arguments;
  try {
    check();
  } catch (const Failure& failure) {
    throw Failure(std::string("--envelope: ") + failure.what(), kBadUsage);
  }
}

void Envelope::check() const {
  std::size_t count = 0;
  std::string names;
  for (; const char* name = mw_family_argument(family_.c_str(), count); ++count) {
    names += (count > 0 ? ", " : "") + std::string(name);
  }
  // An unknown family has no arguments, and drawing from it says what is wrong.
  if (count > 0 && count != arguments_.size()) {
    throw Failure("The form is " + family_ + "(" + names + ").");
  }
  std::array<double, 32> trial{};
  draw(Random(call(mw_random_new, 0, 0)).get(), trial.size(), trial.data());
  if (std::ranges::all_of(trial,
                          [](double x) { return x == std::round(x) && std::abs(x) < 1e15; })) {
    throw Failure(family_ + " draws whole numbers. Choose a continuous family.");
  }
}

std::vector<const double*> Envelope::operands() const {
  std::vector<const double*> pointers = {nullptr};
  for (const double& argument : arguments_) pointers.push_back(&argument);
  return pointers;
}

void Envelope::log_densities(const double* x, std::size_t count, double* out) const {
  std::vector<const double*> pointers = operands();
  for (std::size_t i = 0; i < count; ++i) {
    pointers[0] = &x[i];
    out[i] = log_scale_ +
             call(mw_family_log_density, family_.c_str(), pointers.data(), nullptr, nullptr);
  }
}

void Envelope::draw(mw_random* random, std::size_t count, double* out) const {
  call(mw_random_draw, random, family_.c_str(), operands().data() + 1, nullptr, out, count);
}

}  // namespace mixwell::cli
