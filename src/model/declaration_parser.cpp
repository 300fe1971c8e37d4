// declarations: (["array" sizes] type [range] [sizes] name ("," name)* ";")*
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <unordered_set>
#include <utility>

#include "model/declaration.h"
#include "model/declaration_scanner.h"
#include "model/transforms/integers.h"

namespace mixwell {
namespace {

using Token = DeclarationScanner::Token;
using Kind = DeclarationScanner::Kind;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Table>
auto* find_named(const Table& table, std::string_view name) {
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const auto& row) { return row.name == name; });
  return found == table.end() ? nullptr : &*found;
}

// The nearest name in the table, or else all of them.
template <class Table>
std::string advice_from(const Table& table, const Token& given, std::string_view also = {}) {
  std::vector<std::string_view> names;
  names.reserve(table.size() + 1);
  for (const auto& row : table) names.push_back(row.name);
  if (!also.empty()) names.push_back(also);
  std::string advice = given.kind == Kind::kName ? suggestion(given.text, names) : "";
  if (!advice.empty()) return advice;
  for (const std::string_view name : names)
    advice += concat(advice.empty() ? " Use one of " : ", ", name);
  return advice + ".";
}

// Stops just past the limit, so that no product overflows.
std::size_t capped_size(const Declaration& declaration) {
  std::uint64_t product = 1;
  for (const std::size_t size : declaration.sizes()) {
    product = std::min<std::uint64_t>(product * size, kMostValues + 1);
  }
  return product;
}

std::string_view example_sizes(Form form) {
  if (form == Form::kMatrix) return "[3, 2]";
  return form == Form::kScalar ? "" : "[3]";
}

class Parser : DeclarationScanner {
 public:
  Parser(std::string_view text, Declares what) : DeclarationScanner(text), what_(what) {}

  std::vector<Declaration> read_all() && {
    while (peek().kind != Kind::kEnd) {
      if (!take_if(";")) read_statement();
    }
    return std::move(declarations_);
  }

 private:
  void read_statement() {
    Declaration declaration;
    if (take_if("array")) declaration.array_sizes = read_sizes();
    const Type& type = read_type();
    declaration.type = &type;
    const Token place = peek();
    if (place.text == "<") declaration.range = read_range(type);
    if (type.is_integer() && what_ == Declares::kParameters) {
      check_integer_bounds(place, declaration.range);
    }
    declaration.shape = read_shape(type);
    do {
      read_variable(declaration);
    } while (take_if(","));
    if (peek().kind != Kind::kEnd) expect(";", " End each declaration with a semicolon.");
  }

  const Type& read_type() {
    const Token token = take();
    const Type* type = find_named(all_types(), token.text);
    if (token.text == "array") {
      fail_at(token,
              "Write an array of arrays with one list of sizes, as in \"array[2, 3] real x\".");
    }
    if (type == nullptr) {
      fail_at(token, "Expected a type, but found ", token.described(), ".",
              advice_from(all_types(), token, "array"));
    }
    return *type;
  }

  Range read_range(const Type& type) {
    const Token opening = take();
    if (type.is_structured()) {
      fail_at(opening, "The type ", type.name,
              " has its own constraint and takes no bounds, offset or multiplier. Remove "
              "them, or use a vector or matrix.");
    }
    Range range;
    std::vector<const RangeField*> given;
    do {
      given.push_back(&read_range_field(type, given));
      expect("=");
      range.*given.back()->member = read_number() + 0.0;  // -0 becomes 0, for canonical text
    } while (take_if(","));
    expect(">", kNoArithmetic);
    if (!type.is_integer() || range.lower != range.upper) check_range(opening, range);
    return range;
  }

  const RangeField& read_range_field(const Type& type,
                                     const std::vector<const RangeField*>& given) {
    const Token token = take();
    const RangeField* field = find_named(kRangeFields, token.text);
    if (field == nullptr) {
      fail_at(token, "Expected a constraint, but found ", token.described(), ".",
              advice_from(kRangeFields, token));
    }
    if (type.is_integer() && !field->is_bound) {
      fail_at(token, "An int takes no ", field->name, ". Remove it, or use a real.");
    }
    for (const RangeField* earlier : given) {
      if (earlier == field) fail_at(token, token.described(), " is given twice. Keep one.");
      if (earlier->is_bound != field->is_bound) {
        fail_at(token, "Bounds cannot be combined with an offset or multiplier. Keep one kind.");
      }
    }
    return *field;
  }

  void check_range(const Token& place, const Range& range) const {
    if (range.lower >= range.upper) {
      fail_at(place, "The lower bound, ", range.lower, ", must be less than the upper bound, ",
              range.upper, ".");
    }
    if (!std::isfinite(range.offset)) {
      fail_at(place, "The offset must be finite, not ", range.offset, ".");
    }
    if (range.multiplier <= 0 || !std::isfinite(range.multiplier)) {
      fail_at(place, "The multiplier must be positive and finite, not ", range.multiplier, ".");
    }
  }

  void check_integer_bounds(const Token& place, const Range& range) const {
    if (!range.is_interval()) {
      fail_at(place, "An int parameter needs both bounds, as in \"int<lower=1, upper=10> k\".");
    }
    for (const double bound : {range.lower, range.upper}) {
      if (bound == std::floor(bound) && std::abs(bound) <= kLargestInteger) continue;
      fail_at(place, "The bounds of an int must be whole numbers from -", kLargestInteger, " to ",
              kLargestInteger, ", not ", bound, ".");
    }
  }

  double read_number() {
    if (take_if("-")) return -read_unsigned_number();
    take_if("+");
    return read_unsigned_number();
  }

  double read_unsigned_number() {
    if (take_if("inf")) return kInfinity;
    if (take_call("positive_infinity")) return kInfinity;
    if (take_call("negative_infinity")) return -kInfinity;
    return read_literal<double>("a number");
  }

  bool take_call(std::string_view function) {
    if (!take_if(function)) return false;
    expect("(");
    expect(")");
    return true;
  }

  template <class Number>
  Number read_literal(std::string_view wanted) {
    const Token token = take();
    const char* const end = token.text.data() + token.text.size();
    Number number{};
    const auto [stop, error] = std::from_chars(token.text.data(), end, number);
    if (token.kind != Kind::kNumber || stop != end) {
      fail_at(
          token, "Expected ", wanted, ", but found ", token.described(), ".",
          token.kind == Kind::kName ? " Names have no values here: write the number itself." : "");
    }
    if (error != std::errc()) fail_at(token, "The number ", token.text, " is out of range.");
    return number;
  }

  std::vector<std::size_t> read_sizes() {
    expect("[");
    std::vector<std::size_t> sizes;
    do {
      const Token token = peek();
      sizes.push_back(read_literal<std::size_t>("a size (a whole number, 0 or more)"));
      if (sizes.back() > kMostValues) fail_too_large(token);
      if (sizes.size() > kMostArraySizes) {
        fail_at(token, "A list may have at most ", kMostArraySizes, " sizes. Merge some indices.");
      }
    } while (take_if(","));
    expect("]", kNoArithmetic);
    return sizes;
  }

  Shape read_shape(const Type& type) {
    const Token place = peek();
    const std::vector<std::size_t> sizes =
        place.text == "[" ? read_sizes() : std::vector<std::size_t>();
    const std::size_t fewest = type.form == Form::kScalar ? 0 : type.form == Form::kMatrix ? 2 : 1;
    const std::size_t most = type.form == Form::kTall ? 2 : fewest;
    if (sizes.size() < fewest || sizes.size() > most) {
      fail_at(place, "The type ", type.name, " takes ", fewest < most ? "1 or " : "",
              counted(most, "size"), ", as in \"", type.name, example_sizes(type.form),
              " x\" or \"array[4] ", type.name, example_sizes(type.form), " x\".");
    }
    if (sizes.empty()) return {};
    const Shape shape{sizes.front(), type.form == Form::kVector ? 1 : sizes.back()};
    if (shape.rows < type.smallest_size) {
      fail_at(place, "A ", type.name, " needs at least ", counted(type.smallest_size, "element"),
              ".");
    }
    if (type.form == Form::kTall && shape.rows < shape.columns) {
      fail_at(place, "A ", type.name, " needs at least as many rows as columns.");
    }
    return shape;
  }

  void read_variable(Declaration declaration) {
    const Token name = take();
    check_name(name);
    declaration.name = name.text;
    if (const Token bracket = peek(); bracket.text == "[") {
      for (const std::size_t size : read_sizes()) declaration.array_sizes.push_back(size);
      fail_at(bracket, "Array sizes go before the type. Write \"", declaration_text(declaration),
              "\".");
    }
    values_ += capped_size(declaration);
    if (values_ > kMostValues) fail_too_large(name);
    declarations_.push_back(std::move(declaration));
  }

  void check_name(const Token& name) {
    if (name.text == "<") {
      fail_at(name, "Constraints go before the sizes, as in \"vector<lower=0>[3] x\".");
    }
    if (name.kind != Kind::kName) {
      fail_at(name, "Expected a name, but found ", name.described(),
              ". A name is a letter from a to z "
              "or A to Z, then any such letters, digits and underscores.");
    }
    if (name.text == "array" || find_named(all_types(), name.text) != nullptr) {
      fail_at(name, name.described(),
              " is a type, so it cannot name a variable. Choose another name, "
              "or put a semicolon before a new declaration.");
    }
    if (name.text.size() > kLongestName) {
      fail_at(name, "A name may have at most ", kLongestName, " characters. Shorten this one.");
    }
    if (name.text.ends_with("__")) {
      fail_at(name, "Names that end in two underscores are kept for the sampler's columns. Rename ",
              name.described(), ".");
    }
    if (!names_.insert(name.text).second) {
      fail_at(name, name.described(), " is declared twice. Rename or remove one.");
    }
  }

  void expect(std::string_view symbol, std::string_view cure = "") {
    if (take_if(symbol)) return;
    fail_at(peek(), "Expected \"", symbol, "\", but found ", peek().described(), ".", cure);
  }

  [[noreturn]] void fail_too_large(const Token& place) const {
    fail_at(place, "This passes the limit of ", kMostValues,
            " declared values. Use smaller sizes.");
  }

  static constexpr std::string_view kNoArithmetic = " Use plain numbers, separated by commas.";

  Declares what_;
  std::vector<Declaration> declarations_;
  std::unordered_set<std::string_view> names_;
  std::size_t values_ = 0;
};

}  // namespace

std::vector<Declaration> parse_declarations(std::string_view text, Declares what) {
  return Parser(text, what).read_all();
}

}  // namespace mixwell
