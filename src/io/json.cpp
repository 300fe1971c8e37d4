#include "io/json.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "io/characters.h"
#include "io/number.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

std::vector<double> first_index_fastest(std::vector<double> nested,
                                        const std::vector<std::size_t>& sizes) {
  if (sizes.size() < 2) return nested;
  std::vector<std::size_t> strides(sizes.size(), 1);
  for (std::size_t d = 1; d < sizes.size(); ++d) strides[d] = strides[d - 1] * sizes[d - 1];
  std::vector<double> values(nested.size());
  std::vector<std::size_t> index(sizes.size());
  std::size_t at = 0;
  for (const double value : nested) {
    values[at] = value;
    for (std::size_t d = sizes.size(); d-- > 0;) {
      at += strides[d];
      if (++index[d] < sizes[d]) break;
      at -= strides[d] * std::exchange(index[d], 0);
    }
  }
  return values;
}

// Gathers one member's value. After a fault it ignores the rest.
class Member {
 public:
  Member(std::string_view name, std::string_view origin)
      : array_{.name = std::string(name), .origin = std::string(origin)} {}

  void add(std::string_view text) {
    if (failed()) return;
    const std::optional<double> value = parse_number(text);
    if (!value) return refuse(not_a_number(text));
    if (index_.size() != array_.sizes.size()) {
      return refuse("is a number, but the elements before it are lists.");
    }
    values_.push_back(*value);
    advance();
  }

  void open_list() {
    if (failed()) return;
    if (index_.size() == array_.sizes.size()) {
      if (!values_.empty()) return refuse("is a list, but the elements before it are numbers.");
      if (index_.size() == kDeepest) return refuse("is nested too deeply.");
      array_.sizes.push_back(kUnknown);
    }
    index_.push_back(0);
  }

  void close_list() {
    if (failed()) return;
    const std::size_t length = index_.back();
    index_.pop_back();
    std::size_t& size = array_.sizes[index_.size()];
    if (size != kUnknown && size != length) {
      return refuse(concat("has ", counted(length, "element"), ", but the lists before it have ",
                           size, ". An array cannot be ragged."));
    }
    size = length;
    advance();
  }

  void refuse(std::string_view reason) {
    if (failed()) return;
    array_.fault = concat(element_name(array_.name, index_), " (in ", array_.origin, ") ", reason);
  }

  Array finish() && {
    if (!failed()) {
      array_.values = std::make_shared<const std::vector<double>>(
          first_index_fastest(std::move(values_), array_.sizes));
    }
    return std::move(array_);
  }

 private:
  static constexpr std::size_t kUnknown = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t kDeepest = 64;

  bool failed() const { return !array_.fault.empty(); }
  void advance() {
    if (!index_.empty()) ++index_.back();
  }

  Array array_;
  std::vector<double> values_;
  std::vector<std::size_t> index_;  // of the next element
};

// RapidJSON's events. Each stops the parse by returning false, which it does outside any object.
class Events : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Events> {
 public:
  explicit Events(std::string_view origin) : origin_(origin) {}
  // Reads the whole text as a member's value.
  Events(std::string_view origin, std::string_view name)
      : origin_(origin), member_(std::in_place, name, origin), depth_(1) {}

  bool Null() { return add("null"); }
  bool Bool(bool value) { return add(value ? "1" : "0"); }
  bool String(const char* text, rapidjson::SizeType size, bool) { return add({text, size}); }
  bool StartArray() {
    if (member_) member_->open_list();
    return member_.has_value();
  }
  bool EndArray(rapidjson::SizeType) {
    if (member_) member_->close_list();
    return true;
  }
  bool StartObject() {
    if (member_) member_->refuse("is an object. Give a number, or lists of numbers.");
    ++depth_;
    return true;
  }
  bool Key(const char* text, rapidjson::SizeType size, bool) {
    if (depth_ == 1) {
      finish_member();
      member_.emplace(std::string_view(text, size), origin_);
    }
    return true;
  }
  bool EndObject(rapidjson::SizeType) {
    --depth_;
    return true;
  }

  std::vector<Array> finish() && {
    finish_member();
    return std::move(arrays_);
  }

 private:
  bool add(std::string_view text) {
    if (member_) member_->add(text);
    return member_.has_value();
  }
  void finish_member() {
    if (member_) arrays_.push_back(std::move(*member_).finish());
  }

  std::string_view origin_;
  std::vector<Array> arrays_;
  std::optional<Member> member_;
  std::size_t depth_ = 0;
};

// RapidJSON does not check what its own allocator returns.
struct ThrowingAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* block, std::size_t old_size, std::size_t size) {
    void* const larger = CrtAllocator::Realloc(block, old_size, size);
    if (larger == nullptr && size > 0) throw std::bad_alloc();
    return larger;
  }
};

std::vector<Array> parse(std::string text, std::string_view origin, Events events) {
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseIterativeFlag |
                              rapidjson::kParseNumbersAsStringsFlag |
                              rapidjson::kParseNanAndInfFlag;
  rapidjson::InsituStringStream stream(text.data());
  rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, ThrowingAllocator> reader;
  const rapidjson::ParseResult result = reader.Parse<kFlags>(stream, events);
  if (result) return std::move(events).finish();
  if (result.Code() == rapidjson::kParseErrorTermination) {
    fail(MW_ERROR_DATA, "Cannot read ", origin,
         R"(: data is one object of named values, such as {"N": 2, "y": [0.5, 1.5]}.)");
  }
  const std::string_view before = std::string_view(text).substr(0, result.Offset());
  fail(MW_ERROR_DATA, "Cannot read ", origin, " at line ", std::ranges::count(before, '\n') + 1,
       ", column ", before.size() - before.rfind('\n'), ": ",
       before.size() == text.size() ? "It ends too soon."
                                    : rapidjson::GetParseError_En(result.Code()));
}

}  // namespace

std::vector<Array> read_json(std::string text, std::string_view origin) {
  return parse(std::move(text), origin, Events(origin));
}

Array read_json_value(std::string_view name, std::string text, std::string_view origin) {
  return parse(std::move(text), origin, Events(origin, name)).front();
}

}  // namespace mixwell::io
