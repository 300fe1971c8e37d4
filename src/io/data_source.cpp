#include "io/data_source.h"

#include <filesystem>
#include <string>

#include "io/characters.h"
#include "io/csv.h"
#include "io/file.h"
#include "io/json.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

bool is_present(std::string_view path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

// Pipes have no telling name, so the first character counts too.
bool is_json(const std::string& path, std::string_view text) {
  const std::string extension = std::filesystem::path(path).extension().string();
  if (is_any_of(extension, {".csv", ".tsv"})) return false;
  return is_any_of(extension, {".json"}) || trimmed(text).find_first_of("{[") == 0;
}

}  // namespace

std::vector<Array> read_source(std::string_view source) {
  // A path may itself hold = or :, so a file that exists is taken whole.
  std::string_view name;
  std::string_view columns;
  const std::size_t equals = source.find_first_of("=/");
  if (equals != std::string_view::npos && source[equals] == '=' && !is_present(source)) {
    name = source.substr(0, equals);
    source.remove_prefix(equals + 1);
    const std::size_t colon = source.rfind(':');
    if (colon != std::string_view::npos && !is_present(source)) {
      columns = source.substr(colon + 1);
      source = source.substr(0, colon);
    }
  }
  const std::string path(source);
  std::string text = to_utf8(read_file(path), path);
  const bool json = is_json(path, text);
  if (name.empty()) return json ? read_json(std::move(text), path) : read_csv(text, path);
  if (!json) return {read_columns(name, columns, text, path)};
  if (!columns.empty()) fail(MW_ERROR_DATA, path, " is JSON, which has no columns to choose.");
  return {read_json_value(name, std::move(text), path)};
}

}  // namespace mixwell::io
