// A program's text, and messages that point into it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/error.h"

namespace mixwell::syntax {

// Bytes from the start of the text. Lines and columns are worked out only for a message.
using Location = std::uint32_t;

class Source {
 public:
  Source(std::string_view text, std::string_view file_name);

  // Without a byte order mark.
  std::string_view text() const { return text_; }

  // "file:line:column", where columns count characters from 1.
  std::string place(Location location) const;

  // "file:line:column: message", then the source line, then a caret under the place.
  std::string annotate(Location location, std::string_view message) const;

  template <class... Parts>
  [[noreturn]] void fail_at(Location location, const Parts&... message) const {
    fail(MW_ERROR_PROGRAM, annotate(location, concat(message...)));
  }

 private:
  std::string text_;
  std::string file_name_;
};

}  // namespace mixwell::syntax
