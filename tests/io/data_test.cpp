// Binding by declared type and shape, from arrays, JSON and files.
#include <array>
#include <bit>

#include "io/given.h"

namespace mixwell::test {
namespace {

mw_data from_file(const std::string& source) {
  mw_data data;
  checked([&](mw_error** err) { mw_data_read_file(&data, source.c_str(), err); });
  return data;
}

std::string refusal_of(std::string_view text, const Sizes& sizes, bool integer = false) {
  return failure_of([&] { json(text).bind("y", sizes, integer); });
}

TEST(Json, ReadsValuesThatAreNotFinite) {
  EXPECT_THAT(
      reals(json(R"({"y": [NaN, "NaN", Infinity, "Inf", "-Inf", -Infinity, "nan", "-inf"]})"), "y",
            {8}),
      ElementsAre(IsNan(), IsNan(), kInfinity, kInfinity, -kInfinity, -kInfinity, IsNan(),
                  -kInfinity));
}

TEST(Json, RoundsCorrectly) {
  EXPECT_THAT(reals(json(R"({"y": [0.1, 5e-324, 1.7976931348623157e308, 2.2250738585072011e-308,
                                   9007199254740993, 9007199254740993.00000000000000000001]})"),
                    "y", {6}),
              ElementsAre(0.1, 5e-324, 1.7976931348623157e308, 2.2250738585072011e-308, 0x1p53,
                          0x1p53 + 2));
}

TEST(Json, PutsTheFirstIndexFastest) {
  const mw_data data = json(R"({"X": [[11, 12, 13], [21, 22, 23]],
                                "A": [[[111, 112], [121, 122]], [[211, 212], [221, 222]]]})");
  EXPECT_EQ(data.sizes_of("X"), Sizes({2, 3}));
  EXPECT_THAT(reals(data, "X", {2, 3}), ElementsAre(11, 21, 12, 22, 13, 23));
  EXPECT_THAT(reals(data, "A", {2, 2, 2}), ElementsAre(111, 211, 121, 221, 112, 212, 122, 222));
}

TEST(Json, NamesTheIndexOfAMissingValueOrARaggedList) {
  EXPECT_THAT(refusal_of(R"({"y": [1, null]})", {2}), HasSubstr("y[2] (in the JSON) is null"));
  EXPECT_THAT(refusal_of(R"({"y": [[1, 2], ["NA", 4]]})", {2, 2}),
              HasSubstr("y[2,1] (in the JSON) is NA"));
  EXPECT_THAT(refusal_of(R"({"y": [[1, 2], [3]]})", {2, 2}),
              AllOf(HasSubstr("y[2]"), HasSubstr("ragged")));
  EXPECT_THAT(refusal_of(R"({"y": [[], [3]]})", {2, 1}), HasSubstr("ragged"));
  EXPECT_THAT(refusal_of(R"({"y": [[1], 2]})", {2}), HasSubstr("y[2] (in the JSON) is a number"));
  EXPECT_THAT(refusal_of(R"({"y": [1, [2]]})", {2}), HasSubstr("y[2] (in the JSON) is a list"));
}

TEST(Json, KeepsAFaultUntilItsNameIsAsked) {
  const mw_data data =
      json(R"({"note": "text", "t": {"y": [1, {"z": []}]}, "a": 1, "a": 2, "y": true})");
  EXPECT_THAT(ints(data, "y", {}), ElementsAre(1));
  EXPECT_THAT(failure_of([&] { data.sizes_of("t"); }), HasSubstr("is an object"));
  EXPECT_THAT(failure_of([&] { data.sizes_of("a"); }), HasSubstr("twice"));
}

TEST(Json, LocatesBrokenSyntax) {
  EXPECT_THAT(refusal_of("{\"y\": [1,\n 2 3]}", {3}), HasSubstr("line 2, column 4"));
  EXPECT_THAT(refusal_of(R"({"y": [1, 2)", {2}), HasSubstr("ends too soon"));
  EXPECT_THAT(refusal_of("[1, 2]", {2}), HasSubstr("one object"));
  EXPECT_THAT(refusal_of(R"({"y": 1} {"y": 2})", {}), HasSubstr("line 1, column 10"));
}

TEST(Json, SurvivesDeepNesting) {
  const std::string text =
      "{\"y\":" + std::string(1'000'000, '[') + std::string(1'000'000, ']') + "}";
  EXPECT_THAT(refusal_of(text, {}), HasSubstr("nested too deeply"));
}

TEST(Binding, FollowsTheDeclaredType) {
  EXPECT_THAT(reals(json(R"({"y": 5000000000})"), "y", {}), ElementsAre(5e9));
  EXPECT_THAT(ints(json(R"({"y": [4.0, 2e5, -2147483648]})"), "y", {3}),
              ElementsAre(4, 200000, -0x1p31));
  EXPECT_THAT(refusal_of(R"({"y": [1, 2.5]})", {2}, true), HasSubstr("y[2] (in the JSON) is 2.5"));
  EXPECT_THAT(refusal_of(R"({"y": 1e30})", {}, true), HasSubstr("32 bits"));
  EXPECT_THAT(refusal_of(R"({"y": 2147483648})", {}, true), HasSubstr("32 bits"));
  EXPECT_THAT(refusal_of(R"({"y": NaN})", {}, true), HasSubstr("declares an int"));
}

TEST(Binding, FollowsTheDeclaredShape) {
  EXPECT_THAT(reals(json(R"({"y": []})"), "y", {0, 3}), IsEmpty());
  EXPECT_THAT(reals(json("{}"), "y", {3, 0}), IsEmpty());
  EXPECT_THAT(reals(json(R"({"y": 7})"), "y", {1}), ElementsAre(7));
  EXPECT_THAT(reals(json(R"({"y": [7]})"), "y", {1}), ElementsAre(7));
  EXPECT_THAT(reals(json(R"({"y": [7]})"), "y", {}), ElementsAre(7));
  EXPECT_THAT(refusal_of(R"({"y": []})", {2, 3}),
              AllOf(HasSubstr("2 x 3 values"), HasSubstr("0 values")));
  EXPECT_THAT(refusal_of(R"({"y": [[1, 2, 3], [4, 5, 6]]})", {3, 2}),
              AllOf(HasSubstr("3 x 2"), HasSubstr("2 x 3")));
}

TEST(Binding, SuggestsTheNearestName) {
  const mw_data data = json(R"({"sigma": 1, "Y": 2})");
  EXPECT_EQ(data.sizes_of("y"), std::nullopt);
  EXPECT_THAT(failure_of([&] { reals(data, "sigam", {}); }), HasSubstr("Did you mean \"sigma\"?"));
}

TEST(Arrays, AreSharedAndLoseTheirNanPayloads) {
  const std::array values = {1.0, std::bit_cast<double>(0xFFF8'0000'0000'1234)};
  const Sizes sizes = {2};
  mw_data data;
  mw_data_set(&data, "y", values.data(), sizes.data(), 1, nullptr);
  const auto bound = data.bind("y", sizes, false);
  std::size_t count = 0;
  EXPECT_EQ(mw_data_values(&data, "y", &count, nullptr), bound->data());
  EXPECT_EQ(count, 2);
  EXPECT_EQ(std::bit_cast<std::uint64_t>(bound->back()), std::bit_cast<std::uint64_t>(kNan));
  EXPECT_EQ(std::bit_cast<std::uint64_t>(reals(csv("y\n-nan"), "y", {1})[0]),
            std::bit_cast<std::uint64_t>(kNan));
}

TEST(Arrays, CanBeListed) {
  const mw_data data = json(R"({"X": [[1, 2, 3], [4, 5, 6]], "n": 1})");
  EXPECT_STREQ(mw_data_name(&data, 1), "n");
  EXPECT_EQ(mw_data_name(&data, 2), nullptr);
  std::size_t rank = 0;
  const std::size_t* sizes = mw_data_sizes(&data, "X", &rank, nullptr);
  EXPECT_THAT(Sizes(sizes, sizes + rank), ElementsAre(2, 3));
  EXPECT_NE(mw_data_sizes(&data, "n", &rank, nullptr), nullptr);
  EXPECT_EQ(rank, 0);
}

TEST(Arrays, RefuseBadArguments) {
  mw_data data;
  const double value = 1;
  const Sizes huge = {std::size_t{1} << 40, std::size_t{1} << 40};
  EXPECT_THAT(refusal(mw_data_set, &data, "y", &value, huge.data(), 2), HasSubstr("cannot hold"));
  EXPECT_THAT(refusal(mw_data_set, &data, "y", nullptr, nullptr, 0), HasSubstr("NULL"));
  EXPECT_THAT(refusal(mw_data_read_csv, &data, nullptr, 3), HasSubstr("NULL"));
  EXPECT_THAT(refusal(mw_data_read_file, nullptr, "a.csv"), HasSubstr("NULL"));
}

TEST(Files, AreReadByTheirSource) {
  const ScratchFile table("a=b:1.csv", "a,b\n1.5,2\n3,4\n");
  EXPECT_THAT(reals(from_file(table.path), "b", {2}), ElementsAre(2, 4));
  EXPECT_THAT(reals(from_file("X=" + table.path), "X", {2, 2}), ElementsAre(1.5, 3, 2, 4));
  EXPECT_THAT(reals(from_file("X=" + table.path + ":b,1"), "X", {2, 2}), ElementsAre(2, 4, 1.5, 3));
  EXPECT_THAT(failure_of([&] { ints(from_file(table.path), "a", {2}); }),
              HasSubstr("a[1] (row 2 of " + table.path + ") is 1.5"));

  const ScratchFile object("object", "\xEF\xBB\xBF {\"y\": 7}");
  const ScratchFile list("list.json", "[7, 8]");
  EXPECT_THAT(reals(from_file(object.path), "y", {}), ElementsAre(7));
  EXPECT_THAT(reals(from_file("y=" + list.path), "y", {2}), ElementsAre(7, 8));
}

TEST(Files, ThatCannotBeReadAreNamed) {
  EXPECT_THAT(failure_of([] { from_file("y=absent.csv:1"); }, MW_ERROR_FILE),
              HasSubstr("absent.csv: No such file"));
  EXPECT_THAT(failure_of([] { from_file(TESTS_DIR); }, MW_ERROR_FILE), HasSubstr(TESTS_DIR));
}

}  // namespace
}  // namespace mixwell::test
