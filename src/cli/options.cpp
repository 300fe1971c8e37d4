#include "cli/options.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>
#include <cmath>
#include <random>
#include <vector>

#include "cli/file.h"

namespace mixwell::cli {
namespace {

template <class Number>
std::optional<Number> parse(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Text that is not of the option's type is passed as it is, for the library to refuse.
void set_option(mw_options* options, const char* key, const std::string& text) {
  const std::string_view type = call(mw_option_describe, key, "type");
  if (type == "bytes") {
    const std::string bytes = read_file(text);
    return call(mw_options_set_bytes, options, key, as_bytes(bytes), bytes.size());
  }
  if (type != "text") {
    if (const auto whole = parse_whole(text)) return call(mw_options_set_int, options, key, *whole);
    if (const auto list = parse_list(text)) {
      return call(mw_options_set_reals, options, key, list->data(), list->size());
    }
  }
  call(mw_options_set_text, options, key, text.c_str());
}

void spell_as_flag(std::string& message, const std::string& key) {
  const std::string quoted = '"' + key + '"';
  for (std::size_t at = 0; (at = message.find(quoted, at)) != std::string::npos;) {
    message.replace(at, quoted.size(), flag_of(key));
  }
}

}  // namespace

std::string flag_of(std::string_view key) {
  std::string flag = "--" + std::string(key);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string with_flags(std::string message) {
  for (std::size_t i = 0; const char* key = mw_option_key(i); ++i) spell_as_flag(message, key);
  spell_as_flag(message, "init");
  return message;
}

Options make_options(const OptionTexts& texts) {
  Options options(call(mw_options_new));
  for (const auto& [key, text] : texts) set_option(options.get(), key.c_str(), text);
  return options;
}

std::int64_t settle_seed(mw_options* options, const OptionTexts& texts, std::int64_t otherwise) {
  const auto given = texts.find("seed");
  if (given != texts.end()) return parse_whole(given->second).value_or(otherwise);
  call(mw_options_set_int, options, "seed", otherwise);
  return otherwise;
}

std::int64_t fresh_seed() { return std::random_device()() >> 1; }

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  boost::split(items, text, [](char letter) { return letter == ','; });
  for (std::string& item : items) boost::trim(item);
  return items;
}

std::optional<double> parse_real(std::string_view text) { return parse<double>(text); }

std::optional<std::vector<double>> parse_list(std::string_view text) {
  std::vector<double> list;
  for (const std::string& item : split_list(text)) {
    const std::optional<double> number = parse_real(item);
    if (!number) return std::nullopt;
    list.push_back(*number);
  }
  return list;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (const auto exact = parse<std::int64_t>(text)) return exact;
  const double real = parse<double>(text).value_or(NAN);
  if (real != std::trunc(real) || std::abs(real) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

}  // namespace mixwell::cli
