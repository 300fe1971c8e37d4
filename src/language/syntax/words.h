// What names mean in the Stan language: reserved words, suffixes, and what is old or unsupported.
#pragma once

#include <string>
#include <string_view>

#include "language/syntax/ast.h"

namespace mixwell::syntax {

// In quotes, and clipped if it is very long.
std::string in_quotes(std::string_view name);

// The entry of all_types(), or null.
const mixwell::Type* find_type_keyword(std::string_view word);

bool is_unsupported_type(std::string_view word);
bool is_reserved(std::string_view word);

// "transformed data"
std::string_view block_name(BlockKind kind);

// "normal" for "normal_lpdf"
std::string_view without_suffix(std::string_view name);
// Ends in _lpdf or _lpmf.
bool is_density(std::string_view name);
// Ends in _lupdf or _lupmf.
bool is_unnormalized(std::string_view name);
// With _lpdf for _lupdf and _lpmf for _lupmf.
std::string normalized(std::string_view name);
// A density or a distribution function, which is called with a bar after its variate.
bool is_probability(std::string_view name);

// Why a function of Stan's is missing, if it is unsupported or has left the language; else "".
std::string why_missing(std::string_view function);

}  // namespace mixwell::syntax
