// The library's options as flags. Their names, help and checks all come from its table.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/library.h"

namespace mixwell::cli {

// The text that followed each flag, by the option's key.
using OptionTexts = std::map<std::string, std::string>;

// "--first-chain" for "first_chain".
std::string flag_of(std::string_view key);

// A message of the library with each quoted key spelled as its flag.
std::string with_flags(std::string message);

Options make_options(const OptionTexts& texts);

// Returns the seed of the flags, or else sets and returns another. The command draws that, and not
// the sampler, because transformed data needs it first.
std::int64_t settle_seed(mw_options* options, const OptionTexts& texts, std::int64_t otherwise);
std::int64_t fresh_seed();

// What lies between commas, without the spaces around it.
std::vector<std::string> split_list(std::string_view text);

std::optional<double> parse_real(std::string_view text);
std::optional<std::vector<double>> parse_list(std::string_view text);
// The whole number in text such as "2000" or "1e6", or nothing.
std::optional<std::int64_t> parse_whole(std::string_view text);

}  // namespace mixwell::cli
