// CSV as spreadsheets save it: the clean file's numbers, or a message that names the cause.
#include "io/given.h"

namespace mixwell::test {
namespace {

using namespace std::string_view_literals;
using Case = std::pair<std::string_view, std::string_view>;

Values column_y(const Data& data) { return reals(data, "y", data.sizes_of("y").value_or(Sizes())); }

TEST(Csv, GivesTheSameNumbersHoweverItWasSaved) {
  for (const std::string_view text : {
           "x,y\n1,1234.5\n2,-0.25\n",
           "\xEF\xBB\xBFy,x\r\n1234.5,1\r\n-0.25,2",
           "x,y\r1,1234.5\r2,-0.25\r",
           "y\r\r\n1234.5\r\r\n-0.25\r\r\n",
           "\"x\",\"y\"\n\"a, \"\"b\"\"\nc\",\"1,234.5\"\n5\" nail,\"-0.25\"\n",
           "x\ty\n1\t1234.5\n2\t-0.25\n",
           "x;y\n1,5;1234,5\n2,5;-0,25\n",
           "x;y\na, b;1.234,5\nc, d;\u22120,25\n",
           "x,y\n1,\"1234,5\"\n2,\"-0,25\"\n",
           "x,y\na;b,1234.5\nc;d,-0.25\n",
           "sep=;\ny\n1234,5\n-0,25\n",
           "\nx,y\n\n1,1234.5\n,\n  \n2,-0.25\n\n",
           "x,y,,\n1,1234.5,,\n2,-0.25,,\n,,,\n",
           "x,y,note\n1,1234.5,late\n2,-0.25\n",
           " X , Y\u00a0\n1, 1234.5 \n2,\t-.25\n",
           "Trial 7, spring\n\nx,y,z\n1,+1.2345E3,0\n2,-0.25,0\n",
           "Results,,\nExported,2024,\nx,y,z\n1,1234.5,0\n2,-0.25,0\n",
           "Results\ny\n1234.5\n-0.25\n\n",
           "\"\",\"y\"\n\"1\",1234.5\n\"2\",-0.25\n",
           "\"y\",\"x\"\n\"1\",1234.5,7\n\"2\",-0.25,8\n",
           "y,2019,2020\n1234.5,1,2\n-0.25,3,4\n",
           "y,Y,x,x\n1234.5,0,NA,text\n-0.25,0,,\n",
       }) {
    EXPECT_THAT(column_y(csv(text)), ElementsAre(1234.5, -0.25)) << text;
  }
}

TEST(Csv, ReadsUtf16) {
  EXPECT_THAT(column_y(csv("\xFF\xFEy\0\n\0001\0\n\0002\0"sv)), ElementsAre(1, 2));
  EXPECT_THAT(column_y(csv("\xFE\xFF\0y\0\n\0001\0\n\0002"sv)), ElementsAre(1, 2));
}

TEST(Csv, ReadsTruthAndValuesThatAreNotFinite) {
  EXPECT_THAT(column_y(csv("y\nTRUE\nfalse\nNaN\n-Inf\n")), ElementsAre(1, 0, IsNan(), -kInfinity));
}

TEST(Csv, TakesTheDecimalMarkFromTheColumnOrElseTheFile) {
  EXPECT_THAT(column_y(csv("x;y\n1;1,234\n2;0,5\n")), ElementsAre(1.234, 0.5));
  EXPECT_THAT(column_y(csv("x;y\n0,5;1.234\n")), ElementsAre(1234));
  EXPECT_THAT(column_y(csv("x,y\n0.5,\"1,234\"\n")), ElementsAre(1234));
  EXPECT_THAT(column_y(csv("x,y\n1,1.234\n")), ElementsAre(1.234));
}

TEST(Csv, NamesWhatItCannotRead) {
  for (const auto& [text, cause] : std::initializer_list<Case>{
           {"x,y\n1,2\n3,\n", "y[2] (row 3 of the CSV) is empty"},
           {"x,y\n\n1,NA\n3,4\n", "y[1] (row 3 of the CSV) is NA"},
           {"y\nNA\n1\n", "y[1] (row 2 of the CSV) is NA"},
           {"x,y\n1,2\n3,4 kg\n", "is \"4 kg\", which is not a number"},
           {"x,y\n1,2\nx,y\n3,4\n", "y[2] (row 3 of the CSV) is \"y\""},
           {"x,y\ncm,kg\n1,2\n", "y[1] (row 2 of the CSV) is \"kg\""},
           {"x,y\n1,\"1,234\"\n", "could be decimal or separate thousands"},
           {"x;y\n1;1.234\n", "could be decimal or separate thousands"},
           {"x;y\n1;1.5\n2;2,5\n", "others in its column have a decimal point"},
           {"y\n1\n\n2\n", "Row 3 of the CSV is blank"},
           {"y\n\n1\n2\n", "Row 2 of the CSV is blank"},
           {"y\n1\n\"\"\n", "y[2] (row 3 of the CSV) is empty"},
           {"y\n1,5\n2\n3,25\n", "one column with decimal commas"},
           {"y\n1,5\n2.5\n3.5\n", "Row 2 of the CSV has 2 cells"},
           {"y,x\n1,2\n3,5,4\n", "Row 3 of the CSV has 3 cells"},
           {"y,x,z\n1,2,3\n5,6\n", "Row 3 of the CSV has 2 cells"},
           {"y,x\n1,\"a\n2,\"b\"\n3,c\n", "Row 2 of the CSV opens a quote"},
           {"x,y\na,1\nb,2\nTotal,3\n", "Row 4 of the CSV looks like a total"},
           {"Y, Y\n1,2\n", "gives \"y\" twice"},
           {"1.5,2\n3,4\n", "no header"},
           {"", "no table"},
           {"PK\3\4\0\0\1\1"sv, "not text"},
       }) {
    const std::string_view file = text;
    EXPECT_THAT(failure_of([&] { column_y(csv(file)); }), HasSubstr(std::string(cause))) << text;
  }
}

TEST(Columns, AreChosenByNumberOrHeader) {
  EXPECT_THAT(
      column_y(columns("4", "1749;01;1749.042;  96.7; -1.0\n1749;02;1749.123; 104.3; -1.0\n")),
      ElementsAre(96.7, 104.3));
  EXPECT_THAT(column_y(columns("1", "1.15e+02\n1.52e+02\n")), ElementsAre(115, 152));
  EXPECT_THAT(column_y(columns("2", "sep=,\n1,5\n2,6\n")), ElementsAre(5, 6));
  EXPECT_THAT(column_y(columns("2", "Trial\n1,2,3\n4,5,6\n")), ElementsAre(2, 5));
  EXPECT_THAT(column_y(columns("2020", "id,2019,2020\n1,2,3\n4,5,6\n")), ElementsAre(3, 6));
  EXPECT_THAT(reals(columns("Dose, 1", "age,dose\n1,2\n3,4\n"), "y", {2, 2}),
              ElementsAre(2, 4, 1, 3));
  EXPECT_THAT(reals(columns("age", "age,dose\n1,2\n3,4\n"), "y", {2, 1}), ElementsAre(1, 3));
}

TEST(Columns, AllLeavesOutRowNamesAndEmptyColumns) {
  EXPECT_THAT(reals(columns("", ",a,b,\n1,5,6,\n2,7,8,\n"), "y", {2, 2}), ElementsAre(5, 7, 6, 8));
}

TEST(Columns, NeverLoseAFirstRowAsAHeader) {
  for (const std::string_view text :
       {"1O.5\n2\n3\n", "#DIV/0!\n2\n3\n", "y\noops\n2\n", "1.5,oops\n2.5,3\n"}) {
    EXPECT_THAT(failure_of([&] { columns("1", text); }), HasSubstr("could be the header")) << text;
  }
  EXPECT_THAT(failure_of([] { column_y(columns("1", "NA\n2\n")); }), HasSubstr("y[1] (row 1"));
  EXPECT_THAT(failure_of([] { columns("1", "\n2\n3\n"); }), HasSubstr("Row 1 of the CSV is blank"));
}

TEST(Columns, ThatAreAbsentOrAmbiguousAreRefused) {
  EXPECT_THAT(failure_of([] { columns("3", "1.5,2\n"); }), HasSubstr("has 2 columns"));
  EXPECT_THAT(failure_of([] { columns("dsoe", "age,dose\n1,2\n"); }),
              HasSubstr("Did you mean \"dose\"?"));
  EXPECT_THAT(failure_of([] { columns("1", "1,5\n2,25\n"); }), HasSubstr("decimal commas"));
}

}  // namespace
}  // namespace mixwell::test
