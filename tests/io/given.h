// Data from text, through the C functions, and the messages of what it refuses.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "api/data.h"
#include "draws/fixtures.h"
#include "support/error.h"

namespace mixwell::test {

using Sizes = std::vector<std::size_t>;

// Makes a C call, and throws its error as the library's own code would.
template <class Call>
void checked(Call call) {
  mw_error* err = nullptr;
  call(&err);
  const std::unique_ptr<mw_error, void (*)(mw_error*)> owner(err, mw_error_free);
  if (err) fail(mw_error_code(err), mw_error_message(err));
}

template <class Action>
std::string failure_of(Action action, std::int32_t code = MW_ERROR_DATA) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code);
    return error.what();
  }
  return "no failure";
}

inline mw_data json(std::string_view text) {
  mw_data data;
  checked([&](mw_error** err) { mw_data_read_json(&data, text.data(), text.size(), err); });
  return data;
}

inline mw_data csv(std::string_view text) {
  mw_data data;
  checked([&](mw_error** err) { mw_data_read_csv(&data, text.data(), text.size(), err); });
  return data;
}

// Under the name "y".
inline mw_data columns(const char* choice, std::string_view text) {
  mw_data data;
  checked([&](mw_error** err) {
    mw_data_read_columns(&data, "y", choice, text.data(), text.size(), err);
  });
  return data;
}

inline Values reals(const Data& data, std::string_view name, const Sizes& sizes) {
  return *data.bind(name, sizes, false);
}

inline Values ints(const Data& data, std::string_view name, const Sizes& sizes) {
  return *data.bind(name, sizes, true);
}

// A file that lasts as long as this does.
struct ScratchFile {
  ScratchFile(const std::string& name, std::string_view contents)
      : path(testing::TempDir() + "mixwell-" + std::to_string(getpid()) + "-" + name) {
    std::ofstream(path, std::ios::binary) << contents;
  }
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile() { std::remove(path.c_str()); }
  std::string path;
};

}  // namespace mixwell::test
