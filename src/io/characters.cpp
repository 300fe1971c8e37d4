#include "io/characters.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

#include "support/error.h"

namespace mixwell::io {
namespace {

struct StringSink {
  using Ch = char;
  std::string text;
  void Put(char byte) { text += byte; }
};

char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

}  // namespace

std::string to_utf8(std::string bytes, std::string_view origin) {
  // The static analyser takes data() for a pointer that may be null.
  rapidjson::MemoryStream memory(&bytes[0], bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(memory);
  if (input.GetType() == rapidjson::kUTF8) {
    if (input.HasBOM()) bytes.erase(0, 3);
    if (bytes.find('\0') == std::string::npos) return bytes;
  } else {
    using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    StringSink output;
    bool valid = true;
    while (valid && input.Peek() != 0) valid = Transcoder::Transcode(input, output);
    if (valid && memory.Tell() == bytes.size()) return std::move(output.text);
  }
  fail(MW_ERROR_DATA, "Cannot read ", origin, ", which is not text. Save it as CSV or JSON.");
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words_in_any_case) {
  return std::ranges::any_of(words_in_any_case,
                             [&](std::string_view word) { return same_ignoring_case(text, word); });
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  if (text.size() <= kLongest) return concat("\"", text, "\"");
  std::size_t end = kLongest;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // never inside a character
  return concat("\"", text.substr(0, end), "...\"");
}

}  // namespace mixwell::io
