// A model's text and its data, from their files.
#pragma once

#include <string>
#include <vector>

#include "cli/library.h"
#include "cli/request.h"

namespace mixwell::cli {

// The seed of the options (or null) serves random numbers in transformed data.
Model load_model(const Request& request, const mw_options* options);

Data read_data(const std::vector<std::string>& sources);

std::string model_name(const Request& request);

bool is_derived(const mw_model* model, std::size_t variable);

}  // namespace mixwell::cli
