#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace mixwell {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

void append(std::string& text, Rounded number) {
  std::array<char, 32> digits{};
  const auto result = std::to_chars(digits.data(), digits.data() + digits.size(), number.value,
                                    std::chars_format::general, number.digits);
  text.append(digits.data(), result.ptr);
}

std::string counted(std::size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view given, std::span<const std::string_view> candidates) {
  constexpr std::size_t kLongestTypo = 64;  // keeps the quadratic comparison cheap
  if (given.size() > kLongestTypo) return "";
  std::string_view nearest;
  std::size_t limit = std::max<std::size_t>(2, given.size() / 2) + 1;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(given, candidate);
    if (distance < limit) {
      limit = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : concat(" Did you mean \"", nearest, "\"?");
}

}  // namespace mixwell
