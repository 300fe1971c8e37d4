#include "api/data.h"

#include "api/barrier.h"
#include "io/characters.h"
#include "io/csv.h"
#include "io/data_source.h"
#include "io/json.h"

using namespace mixwell;
using namespace mixwell::api;

namespace {

constexpr std::string_view kJson = "the JSON";
constexpr std::string_view kCsv = "the CSV";

std::string decoded(const char* text, std::size_t size, std::string_view origin) {
  return io::to_utf8({required_array(text, size, "text").data(), size}, origin);
}

const io::Array& array_of(const mw_data* data, const char* name) {
  return required(data, "data").at(required_text(name, "name"));
}

template <class T>
const T* lent(const std::vector<T>& items, std::size_t& count) {
  static constexpr T kNoItems = 0;  // NULL would read as a failure
  count = items.size();
  return items.empty() ? &kNoItems : items.data();
}

}  // namespace

mw_data* mw_data_new(mw_error** err) {
  return guarded(err, [] { return new mw_data; });
}

void mw_data_free(mw_data* data) { delete data; }

void mw_data_set(mw_data* data, const char* name, const double* values, const size_t* sizes,
                 size_t rank, mw_error** err) {
  guarded(err, [&] {
    required(data, "data")
        .set(required_text(name, "name"), values, required_array(sizes, rank, "sizes"));
  });
}

void mw_data_read_json(mw_data* data, const char* text, size_t size, mw_error** err) {
  guarded(err,
          [&] { required(data, "data").add(io::read_json(decoded(text, size, kJson), kJson)); });
}

void mw_data_read_csv(mw_data* data, const char* text, size_t size, mw_error** err) {
  guarded(err, [&] { required(data, "data").add(io::read_csv(decoded(text, size, kCsv), kCsv)); });
}

void mw_data_read_columns(mw_data* data, const char* name, const char* columns, const char* text,
                          size_t size, mw_error** err) {
  guarded(err, [&] {
    required(data, "data")
        .add({io::read_columns(required_text(name, "name"), required_text(columns, "columns"),
                               decoded(text, size, kCsv), kCsv)});
  });
}

void mw_data_read_file(mw_data* data, const char* source, mw_error** err) {
  guarded(err,
          [&] { required(data, "data").add(io::read_source(required_text(source, "source"))); });
}

const char* mw_data_name(const mw_data* data, size_t index) {
  return data && index < data->arrays().size() ? data->arrays()[index].name.c_str() : nullptr;
}

const double* mw_data_values(const mw_data* data, const char* name, size_t* count, mw_error** err) {
  return guarded(err, [&] { return lent(*array_of(data, name).values, required(count, "count")); });
}

const size_t* mw_data_sizes(const mw_data* data, const char* name, size_t* rank, mw_error** err) {
  return guarded(err, [&] { return lent(array_of(data, name).sizes, required(rank, "rank")); });
}
