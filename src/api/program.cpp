#include <string>
#include <vector>

#include "api/barrier.h"
#include "api/data.h"
#include "api/model.h"
#include "api/options.h"
#include "language/library/library.h"
#include "language/text_model.h"

using namespace mixwell;
using api::guarded;
using api::required;
using api::required_text;

struct mw_program : language::HostedProgram {
  using HostedProgram::HostedProgram;
};

namespace {

constexpr const char* kUnnamed = "model";

mw_model* new_model(const mw_program& program, const mw_data* data, const mw_options* options) {
  const mw_data none;
  const std::int64_t* seed = options ? options->find<std::int64_t>("seed") : nullptr;
  return new mw_model{language::make_text_model(program, data ? *data : none, seed ? *seed : 0)};
}

struct Listed {
  std::string name;
  std::string signatures;
};

const std::vector<Listed>& listed_functions() {
  static const std::vector<Listed> listed = [] {
    const language::Library library;
    std::vector<Listed> all;
    for (const std::string& name : library.names())
      all.push_back({name, library.find(name).value_or(syntax::Builtin()).signatures});
    return all;
  }();
  return listed;
}

}  // namespace

mw_model* mw_model_from_text(const char* text, const mw_data* data, mw_error** err) {
  return guarded(err, [&] {
    return new_model(mw_program(required_text(text, "text"), kUnnamed), data, nullptr);
  });
}

mw_program* mw_program_new(const char* text, const char* file_name, mw_error** err) {
  return guarded(err, [&] {
    return new mw_program(required_text(text, "text"), file_name ? file_name : kUnnamed);
  });
}

void mw_program_free(mw_program* program) { delete program; }

mw_model* mw_model_from_program(const mw_program* program, const mw_data* data,
                                const mw_options* options, mw_error** err) {
  return guarded(err, [&] { return new_model(required(program, "program"), data, options); });
}

void mw_program_set_function(mw_program* program, const char* name, const char* result_sizes,
                             mw_function_fn function, void* user, uint32_t flags, mw_error** err) {
  guarded(err, [&] {
    required(program, "program")
        .set_function(required_text(name, "name"), result_sizes,
                      api::callback(&required(function, "function"), user, flags));
  });
}

void mw_program_set_messages(mw_program* program, mw_message_fn receive, void* user, uint32_t flags,
                             mw_error** err) {
  guarded(err,
          [&] { required(program, "program").messages = api::callback(receive, user, flags); });
}

void mw_program_on_release(mw_program* program, mw_release_fn release, void* user, mw_error** err) {
  guarded(err, [&] {
    required(program, "program").releases->add({&required(release, "release"), user});
  });
}

const char* mw_function_name(size_t index) {
  return guarded(nullptr, [&] {
    return index < listed_functions().size() ? listed_functions()[index].name.c_str() : nullptr;
  });
}

const char* mw_function_signatures(const char* name, mw_error** err) {
  return guarded(err, [&] {
    const std::string_view wanted = required_text(name, "name");
    std::vector<std::string_view> names;
    for (const Listed& function : listed_functions()) {
      if (function.name == wanted) return function.signatures.c_str();
      names.push_back(function.name);
    }
    fail(MW_ERROR_ARGUMENT, "There is no function \"", wanted, "\".", suggestion(wanted, names));
  });
}
