// One JSON value, printed once it is complete.
#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <vector>

#include "cli/terminal.h"

namespace mixwell::cli {

class Json : private rapidjson::StringBuffer, public rapidjson::Writer<rapidjson::StringBuffer> {
 public:
  Json() : Writer(static_cast<rapidjson::StringBuffer&>(*this)) {}

  // The shortest digits that read back exactly, or "inf", "-inf" or "nan".
  void number(double value) {
    if (std::isfinite(value)) {
      std::array<char, 32> digits{};
      const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
      RawValue(digits.data(), end - digits.data(), rapidjson::kNumberType);
    } else {
      String(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    }
  }

  void number_or_null(double value) { std::isnan(value) ? void(Null()) : number(value); }

  void strings(const std::vector<std::string>& texts) {
    StartArray();
    for (const std::string& text : texts) String(text.c_str());
    EndArray();
  }

  void print_line() const {
    print({GetString(), GetSize()});
    print("\n");
  }
};

}  // namespace mixwell::cli
