// Text as files hold it, handled without the host's locale.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "support/trimmed.h"

namespace mixwell::io {

// UTF-8, UTF-16 or UTF-32 as UTF-8 with no byte-order mark.
std::string to_utf8(std::string bytes, std::string_view origin);

bool same_ignoring_case(std::string_view a, std::string_view b);
bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words_in_any_case);

// In quotation marks, and cut short if it is long.
std::string excerpt(std::string_view text);

}  // namespace mixwell::io
