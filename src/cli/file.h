// Files whose every failure is reported, and files that appear whole or not at all.
#pragma once

#include <cstddef>
#include <cstdio>
#include <limits>
#include <memory>
#include <string>
#include <string_view>

namespace mixwell::cli {

class File {
 public:
  // `mode` is fopen's. Messages call the file `name`, if there is one.
  File(const std::string& path, const char* mode, const std::string& name = "");

  // Returns less only at the end of the file.
  std::string read(std::size_t size = std::numeric_limits<std::size_t>::max());
  void write(std::string_view bytes);

  // A record is its size, then its bytes.
  std::string read_record();
  void write_record(std::string_view bytes);

  void rewind();
  // Waits until what was written would outlast a power cut.
  void sync();
  // Some failures to write show only here.
  void close();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void require(bool success) const;

  std::string action_;  // "read x.csv"
  std::unique_ptr<std::FILE, Closer> file_;
};

std::string read_file(const std::string& path);

// Written under a temporary name beside `path`, and removed unless it is committed. It holds no
// descriptor, so that there can be one for each of thousands of chains.
class PendingFile {
 public:
  explicit PendingFile(std::string path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  // For appending and reading.
  File open() const { return {temporary_, "a+b", path_}; }
  void append(std::string_view bytes) const;
  void commit();

 private:
  std::string path_;
  std::string temporary_;
};

void replace_file(const std::string& path, std::string_view bytes);

// Fails unless a file can be put at `path`, where there is nothing, or an empty file, or one that
// `is_ours`. `kind` says what that would be.
void require_replaceable(const std::string& path, bool (*is_ours)(const std::string& path),
                         std::string_view kind);

}  // namespace mixwell::cli
