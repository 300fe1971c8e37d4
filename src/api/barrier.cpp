#include "api/barrier.h"

#include <new>
#include <stdexcept>
#include <string>

struct mw_error {
  std::int32_t code;
  std::string message;
};

namespace mixwell::api {
namespace {

// Reporting that memory ran out must not need any: the text fits the string's own buffer.
mw_error* out_of_memory() noexcept {
  static const mw_error error{MW_ERROR_MEMORY, "Out of memory."};
  return const_cast<mw_error*>(&error);
}

mw_error* describe_current_exception() {
  constexpr const char* kTooLarge =
      "Out of memory. Pull fewer draws at a time, keep fewer variables or run fewer chains.";
  try {
    throw;
  } catch (const Error& error) {
    return new mw_error{error.code(), error.what()};
  } catch (const std::bad_alloc&) {
    return new mw_error{MW_ERROR_MEMORY, kTooLarge};
  } catch (const std::length_error&) {
    return new mw_error{MW_ERROR_MEMORY, kTooLarge};
  } catch (const std::exception& error) {
    return new mw_error{MW_ERROR_SYSTEM, concat("A C++ exception was thrown: ", error.what())};
  } catch (...) {
    return new mw_error{MW_ERROR_SYSTEM, "A C++ exception of an unknown type was thrown."};
  }
}

}  // namespace

void report_current_exception(mw_error** err) noexcept {
  if (err == nullptr || *err != nullptr) return;
  try {
    *err = describe_current_exception();
  } catch (...) {
    *err = out_of_memory();
  }
}

void fail_null(const char* argument) {
  fail(MW_ERROR_ARGUMENT, "The argument \"", argument, "\" is NULL.");
}

}  // namespace mixwell::api

int32_t mw_error_code(const mw_error* error) { return error ? error->code : 0; }

const char* mw_error_message(const mw_error* error) {
  return error ? error->message.c_str() : nullptr;
}

void mw_error_free(mw_error* error) {
  if (error != mixwell::api::out_of_memory()) delete error;
}
