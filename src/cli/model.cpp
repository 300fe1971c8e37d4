#include "cli/model.h"

#include <filesystem>

#include "cli/file.h"
#include "cli/terminal.h"

namespace mixwell::cli {

Model load_model(const Request& request, const mw_options* options) {
  const std::string text = read_file(request.model);
  if (text.find('\0') != std::string::npos) {
    throw Failure(request.model + " is not plain text. Save the model as UTF-8.");
  }
  const Program program(call(mw_program_new, text.c_str(), request.model.c_str()));
  const mw_message_fn receive = [](void*, const char* line) { echo(line); };
  call(mw_program_set_messages, program.get(), receive, nullptr, MW_THREAD_SAFE);
  return Model(call(mw_model_from_program, program.get(), read_data(request.data).get(), options));
}

Data read_data(const std::vector<std::string>& sources) {
  Data data(call(mw_data_new));
  for (const std::string& source : sources) call(mw_data_read_file, data.get(), source.c_str());
  return data;
}

std::string model_name(const Request& request) {
  return std::filesystem::path(request.model).stem();
}

bool is_derived(const mw_model* model, std::size_t variable) {
  const std::int32_t role = mw_model_variable_role(model, variable);
  return role == MW_ROLE_DERIVED || role == MW_ROLE_DERIVED_INT;
}

}  // namespace mixwell::cli
