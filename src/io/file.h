#pragma once

#include <string>

namespace mixwell::io {

// All the bytes of a file or a pipe. Fails with MW_ERROR_FILE.
std::string read_file(const std::string& path);

}  // namespace mixwell::io
