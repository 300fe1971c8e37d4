#include "io/number.h"

#include <fast_float/fast_float.h>

#include <cmath>
#include <limits>

#include "io/characters.h"
#include "support/text.h"

namespace mixwell::io {
namespace {

constexpr std::string_view kDigits = "0123456789";

// "1,234,567.8" as "1234567.8", or nothing unless `text` is grouped in threes by `separator`.
std::optional<std::string> ungrouped(std::string_view text, std::string_view separator) {
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t lead = text.find_first_not_of(kDigits, sign);
  if (lead == sign || lead > sign + 3 || text[sign] == '0') return std::nullopt;
  std::string plain(text.substr(0, lead));
  text.remove_prefix(lead);
  while (text.starts_with(separator)) {
    text.remove_prefix(separator.size());
    if (std::min(text.find_first_not_of(kDigits), text.size()) != 3) return std::nullopt;
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  if (plain.size() == lead || text.find_first_of("eE") != std::string_view::npos)
    return std::nullopt;
  return plain.append(text);
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char mark) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto result = fast_float::from_chars_advanced(
      text.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  if (result.ec == std::errc::invalid_argument || result.ptr != end) return std::nullopt;
  return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
}

std::optional<double> parse_cell(std::string_view text, char mark) {
  if (const std::optional<double> value = parse_number(text, mark)) return value;
  if (same_ignoring_case(text, "true")) return 1;
  if (same_ignoring_case(text, "false")) return 0;
  constexpr std::string_view kMinusSign = "\u2212";
  if (text.starts_with(kMinusSign) && text.find_first_of(kDigits) == kMinusSign.size()) {
    return parse_cell(concat("-", text.substr(kMinusSign.size())), mark);
  }
  for (const char* separator : {mark == '.' ? "," : ".", "'", "\u2019", "\u00a0", "\u202f"}) {
    if (const auto plain = ungrouped(text, separator)) return parse_number(*plain, mark);
  }
  return std::nullopt;
}

bool means_missing(std::string_view text) {
  return is_any_of(text, {"", "NA", "N/A", "#N/A", "null", "none", "missing", ".", "-", "?"});
}

std::string not_a_number(std::string_view text) {
  if (!means_missing(text)) return concat("is ", excerpt(text), ", which is not a number.");
  return concat("is ", text.empty() ? "empty" : text,
                ". A model cannot take missing values: fill it in, or leave the observation out.");
}

}  // namespace mixwell::io
