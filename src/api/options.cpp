#include "api/options.h"

#include <string>
#include <vector>

#include "api/barrier.h"

using namespace mixwell;
using api::guarded;
using api::required;
using api::required_text;

namespace {

template <class MakeValue>
void set(mw_options* options, const char* key, mw_error** err, MakeValue make_value) {
  guarded(err, [&] { required(options, "options").set(required_text(key, "key"), make_value()); });
}

template <class T>
std::vector<T> copied(const T* values, size_t count, const char* argument) {
  std::vector<T> copy;
  copy.reserve(count);  // refuses an absurd count before any pointer is made from it
  const std::span<const T> given = api::required_array(values, count, argument);
  copy.assign(given.begin(), given.end());
  return copy;
}

}  // namespace

mw_options* mw_options_new(mw_error** err) {
  return guarded(err, [] { return new mw_options; });
}

void mw_options_free(mw_options* options) { delete options; }

void mw_options_set_int(mw_options* options, const char* key, int64_t value, mw_error** err) {
  set(options, key, err, [&] { return value; });
}

void mw_options_set_real(mw_options* options, const char* key, double value, mw_error** err) {
  set(options, key, err, [&] { return value; });
}

void mw_options_set_reals(mw_options* options, const char* key, const double* values, size_t count,
                          mw_error** err) {
  set(options, key, err, [&] { return copied(values, count, "values"); });
}

void mw_options_set_text(mw_options* options, const char* key, const char* value, mw_error** err) {
  set(options, key, err, [&] { return std::string(required_text(value, "value")); });
}

void mw_options_set_bytes(mw_options* options, const char* key, const uint8_t* data, size_t size,
                          mw_error** err) {
  set(options, key, err, [&] { return copied(data, size, "data"); });
}

void mw_options_set_init(mw_options* options, size_t chain, const char* name, const double* values,
                         size_t count, mw_error** err) {
  guarded(err, [&] {
    Init init{chain, std::string(required_text(name, "name")), copied(values, count, "values")};
    if (chain == MW_ALL_CHAINS) init.chain.reset();
    required(options, "options").add_init(std::move(init));
  });
}

const char* mw_option_key(size_t index) {
  return guarded(
      nullptr, [&] { return index < option_table().size() ? option_table()[index].key : nullptr; });
}

const char* mw_option_describe(const char* key, const char* field, mw_error** err) {
  return guarded(err, [&] {
    return find_option(required_text(key, "key")).describe(required_text(field, "field"));
  });
}
