#include <gmock/gmock.h>

#include <array>
#include <string_view>

#include "support/archive.h"
#include "support/error.h"
#include "support/random.h"
#include "support/text.h"

namespace mixwell {
namespace {

TEST(Text, NumbersAreExactOrRounded) {
  EXPECT_EQ(concat(0.1, " ", -3, " ", 1e-310, " ", Rounded{1234.5678, 5}), "0.1 -3 1e-310 1234.6");
}

TEST(Text, OnlyACloseNameIsSuggested) {
  const std::array<std::string_view, 2> names = {"chains", "warmup"};
  EXPECT_EQ(suggestion("warm_up", names), " Did you mean \"warmup\"?");
  EXPECT_EQ(suggestion("iterations", names), "");
}

// Philox4x64-10 of a zero counter and key, from the known answers published with Random123.
TEST(Random, IsPhilox) {
  Random random;
  const std::array<std::uint64_t, 4> block = {random(), random(), random(), random()};
  EXPECT_THAT(block, testing::UnorderedElementsAre(0x16554d9eca36314c, 0xdb20fe9d672d0fdc,
                                                   0xd7e772cee186176b, 0x7e68b68aec7ba23b));
}

TEST(Archive, RefusesEveryTruncationAndEveryChangedByte) {
  const Bytes bytes =
      seal(Saved::kDraws, [](Writer& writer) { writer(0.25, std::string("text")); });
  double number = 0;
  std::string text;
  const auto read = [&](ByteView view) {
    unseal(Saved::kDraws, view, [&](Reader& reader) { reader(number, text); });
  };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    Bytes changed = bytes;
    changed[i] ^= 0x10;
    EXPECT_THROW(read(changed), Error);
    EXPECT_THROW(read(ByteView(bytes).first(i)), Error);
  }
  read(bytes);
  EXPECT_EQ(number, 0.25);
  EXPECT_EQ(text, "text");
}

}  // namespace
}  // namespace mixwell
