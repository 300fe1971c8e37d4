#include "io/file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "support/error.h"

namespace mixwell::io {

std::string read_file(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  std::string bytes;
  if (file) {
    std::error_code no_size;  // as for a pipe
    const std::size_t expected = std::filesystem::file_size(path, no_size);
    std::size_t size = 0;
    while (std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
      bytes.resize(std::max(no_size ? BUFSIZ : expected + 1, 2 * size));
      size += std::fread(&bytes[size], 1, bytes.size() - size, file.get());
    }
    bytes.resize(size);
  }
  if (!file || std::ferror(file.get()) != 0) {
    fail(MW_ERROR_FILE, "Cannot read ", path, ": ", std::generic_category().message(errno), ".");
  }
  return bytes;
}

}  // namespace mixwell::io
