#include "cli/file.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>
#include <utility>

#include "cli/library.h"

namespace mixwell::cli {
namespace {

constexpr std::size_t kRecordSizeBytes = 8;

[[noreturn]] void fail_to(const std::string& action) {
  throw Failure("Cannot " + action + ": " + std::strerror(errno) + ".");
}

}  // namespace

File::File(const std::string& path, const char* mode, const std::string& name)
    : action_((*mode == 'r' ? "read " : "write ") + (name.empty() ? path : name)),
      file_(std::fopen(path.c_str(), mode)) {
  require(file_ != nullptr);
}

void File::require(bool success) const {
  if (!success) fail_to(action_);
}

// Grows with what is there, since a damaged file may announce any size.
std::string File::read(std::size_t size) {
  std::string bytes;
  std::size_t filled = 0;
  while (filled < size && std::feof(file_.get()) == 0 && std::ferror(file_.get()) == 0) {
    bytes.resize(std::min(size, 2 * filled + BUFSIZ));
    filled += std::fread(&bytes[filled], 1, bytes.size() - filled, file_.get());
  }
  require(std::ferror(file_.get()) == 0);
  bytes.resize(filled);
  return bytes;
}

void File::write(std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) == 1);
}

std::string File::read_record() {
  const auto read_exactly = [&](std::size_t size) {
    std::string bytes = read(size);
    if (bytes.size() < size) throw Failure("Cannot " + action_ + ": it is truncated.");
    return bytes;
  };
  return read_exactly(boost::endian::load_little_u64(as_bytes(read_exactly(kRecordSizeBytes))));
}

void File::write_record(std::string_view bytes) {
  std::array<std::uint8_t, kRecordSizeBytes> size{};
  boost::endian::store_little_u64(size.data(), bytes.size());
  write({reinterpret_cast<const char*>(size.data()), size.size()});
  write(bytes);
}

void File::rewind() { require(std::fseek(file_.get(), 0, SEEK_SET) == 0); }

void File::sync() { require(std::fflush(file_.get()) == 0 && fsync(fileno(file_.get())) == 0); }

void File::close() { require(std::fclose(file_.release()) == 0); }

std::string read_file(const std::string& path) { return File(path, "rb").read(); }

PendingFile::PendingFile(std::string path)
    : path_(std::move(path)),
      temporary_(path_ + ".partial-" + std::to_string(std::random_device()())) {
  File(temporary_, "wbx", path_).close();
}

PendingFile::~PendingFile() {
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void PendingFile::append(std::string_view bytes) const {
  File file = open();
  file.write(bytes);
  file.close();
}

void PendingFile::commit() {
  if (std::rename(temporary_.c_str(), path_.c_str()) != 0) fail_to("write " + path_);
  temporary_.clear();
}

void replace_file(const std::string& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

void require_replaceable(const std::string& path, bool (*is_ours)(const std::string& path),
                         std::string_view kind) {
  namespace fs = std::filesystem;
  const PendingFile trial(path);
  if (!fs::exists(fs::symlink_status(path))) return;
  if (!fs::is_regular_file(path) || !(fs::is_empty(path) || is_ours(path))) {
    throw Failure(path + " exists and is not " + std::string(kind) +
                  ", so it will not be replaced. Move it, or choose another name.");
  }
  if (access(path.c_str(), W_OK) != 0) fail_to("write " + path);
}

}  // namespace mixwell::cli
