// A text model with its internals in view.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "language/text_model.h"
#include "support/error.h"

namespace mixwell::language {

using Reals = std::vector<double>;

struct Given {
  const char* name;
  Reals values;
  std::vector<std::size_t> sizes = {values.size()};
};

inline Data data_of(const std::vector<Given>& arrays) {
  Data data;
  for (const Given& array : arrays) data.set(array.name, array.values.data(), array.sizes);
  return data;
}

class Loaded : public TextModel {
 public:
  explicit Loaded(const std::string& text, const std::vector<Given>& data = {})
      : TextModel(HostedProgram(text, "test"), data_of(data), 0) {}

  double lp(const Reals& x, Reals* gradient = nullptr) {
    if (gradient != nullptr) gradient->assign(x.size(), 0);
    return log_density(x, gradient != nullptr ? gradient->data() : nullptr, call_);
  }
  Reals gradient(const Reals& x) {
    Reals result;
    lp(x, &result);
    return result;
  }
  Interpreted plain(const Reals& x) { return interpret_density(x, false, call_); }

  // Empty if the program rejects.
  Reals derived(const Reals& x, bool plainly = false) {
    Reals out(element_names(bound().derived()).size());
    return (plainly ? interpret_derived(x, out, call_) : derive(x, out, call_)) ? out : Reals();
  }

 private:
  mw_call call_;
};

// The message of the error, with this code, that loading must end in.
inline std::string refusal(const std::string& text, const std::vector<Given>& data = {},
                           std::int32_t code = MW_ERROR_PROGRAM) {
  try {
    make_text_model(HostedProgram(text, "test"), data_of(data), 0);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  return "no error";
}

inline Reals normal_numbers(std::size_t count, Random& random) {
  Reals values(count);
  random.fill_normal(values);
  return values;
}

}  // namespace mixwell::language
