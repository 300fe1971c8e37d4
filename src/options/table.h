// Every option, once: the setters, the checks, the defaults and the manual all read this table.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/bytes.h"

namespace mixwell {

enum class OptionType : std::uint8_t { kSwitch, kInt, kReal, kReals, kChoice, kText, kBytes };

// std::monostate is "not given": Mixwell decides.
using OptionValue =
    std::variant<std::monostate, std::int64_t, double, std::vector<double>, std::string, Bytes>;

struct OptionSpec {
  const char* key;
  OptionType type;
  OptionValue fallback;
  double lowest;  // numbers: ints may equal the ends, and reals lie strictly between
  double highest;
  bool takes_lowest;     // a real that may equal its lower end after all
  const char* choices;   // separated by ", "
  const char* samplers;  // those that the option means something to
  const char* help;

  // The same facts as text.
  std::string type_text;
  std::string default_text;
  std::string range_text;

  // `field` is "type", "default", "range", "samplers" or "help".
  const char* describe(std::string_view field) const;
  bool applies_to(std::string_view sampler) const;
  // The value in this option's type. Fails if that is not exact, or the value is out of range.
  OptionValue checked(OptionValue value) const;
};

std::span<const OptionSpec> option_table();

// Fails for an unknown key, and suggests the nearest.
const OptionSpec& find_option(std::string_view key);

}  // namespace mixwell
