#include <algorithm>
#include <numeric>
#include <string_view>

#include "draws/fixtures.h"
#include "report/axis.h"
#include "report/page.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::test {
namespace {

using report::Axis;
using report::Scale;
using testing::Contains;
using testing::Not;
using testing::SizeIs;
using Strings = std::vector<std::string>;
using Table = std::vector<std::pair<std::string, Values>>;

constexpr std::size_t kSizeLimit = 2'000'000;

// Each piece of text that follows `before` and runs up to `after`.
Strings between(std::string_view text, std::string_view before, std::string_view after) {
  Strings found;
  for (auto at = text.find(before); at != std::string_view::npos; at = text.find(before, at)) {
    at += before.size();
    found.emplace_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

Strings paths(std::string_view page, std::string_view style) {
  return between(page, concat("<path class='", style, "' d='"), "'");
}

std::size_t marks(std::string_view path) { return std::ranges::count(path, 'M'); }

std::vector<int> numbers(std::string_view path) {
  std::vector<int> found;
  for (const char* at = path.begin(); at != path.end();) {
    int number = 0;
    const char* end = std::from_chars(at, path.end(), number).ptr;
    if (end != at) found.push_back(number);
    at = end == at ? at + 1 : end;
  }
  return found;
}

Strings pictured(std::string_view page) { return between(page, "<h3>", "<"); }

std::string figure(std::string_view page, std::string_view what) {
  return between(page, concat("aria-label='", what, "'"), "</figure>").at(0);
}

Strings pairs(std::string_view page) {
  const Strings section = between(page, "<h2>Pairs", "<h2>");
  return section.empty() ? Strings() : between(section[0], "aria-label='", "'");
}

// Tags nest, none loads or runs anything, and every path lies inside its figure.
void expect_sound(const std::string& page) {
  EXPECT_LT(page.size(), kSizeLimit);
  const std::string_view allowed =
      " !DOCTYPE html head meta title style body h1 h2 h3 p div table thead tbody tr th td a mark "
      "b "
      "i span section header figure figcaption svg path text ";
  Strings open;
  for (const std::string& tag : between(page, "<", ">")) {
    const bool closes = tag.starts_with('/');
    const std::string name = tag.substr(closes, tag.find(' ') - closes);
    ASSERT_THAT(allowed, HasSubstr(" " + name + " "));
    ASSERT_EQ(std::ranges::count(tag, '\'') % 2, 0) << tag;
    if (closes) {
      ASSERT_EQ(name, open.empty() ? "" : open.back());
      open.pop_back();
    } else if (!tag.ends_with('/') && !tag.starts_with('!')) {
      open.push_back(name);
    }
  }
  EXPECT_THAT(open, IsEmpty());
  for (const std::string& path : between(page, " d='", "'")) {
    for (const int number : numbers(path)) ASSERT_TRUE(number >= -8 && number <= 680) << path;
  }
  for (const std::string& link : between(page, "href='", "'")) {
    EXPECT_NE(page.find("id='" + link.substr(1) + "'"), std::string::npos) << link;
  }
  for (const std::string& svg : between(page, "<svg", "</svg>")) {
    EXPECT_THAT(between(svg, "<text class='x' ", "<"), Not(IsEmpty())) << svg.substr(0, 900);
    EXPECT_GE(between(svg, "<text class='y' ", "<").size(), 2U) << svg.substr(0, 900);
  }
}

std::string page_of(Draws draws, const char* names = nullptr, const char* predictive = nullptr,
                    const Values& observed = {}, const char* title = nullptr) {
  const mw_draws handle(std::move(draws));
  mw_error* err = nullptr;
  const std::unique_ptr<mw_bytes> bytes(
      mw_draws_report(&handle, title, names, predictive, observed.data(), observed.size(), &err));
  if (err != nullptr) ADD_FAILURE() << mw_error_message(err);
  mw_error_free(err);
  std::string page = bytes ? std::string(bytes->bytes.begin(), bytes->bytes.end()) : "";
  expect_sound(page);
  return page;
}

Values normal(std::size_t size, std::uint64_t stream) {
  mw_random* random = mw_random_new(1, stream, nullptr);
  Values values(size);
  for (double& value : values) value = mw_random_normal(random);
  mw_random_free(random);
  return values;
}

Table normals(std::size_t count, std::size_t size, const std::string& variable = "b") {
  Table columns;
  for (std::size_t i = 1; i <= count; ++i) {
    columns.emplace_back(concat(variable, "[", i, "]"), normal(size, i));
  }
  return columns;
}

Strings labels(const Axis& axis) {
  Strings found;
  for (const report::Tick& tick : axis.ticks()) found.push_back(tick.label);
  return found;
}

TEST(ReportAxis, TicksAreRoundAndInTheirPlaces) {
  const Axis axis(-0.37, 0.71, Scale::kReal);
  EXPECT_THAT(labels(axis), ElementsAre("−0.4", "−0.2", "0", "0.2", "0.4", "0.6"));
  EXPECT_NEAR(axis.ticks()[3].share, axis.share(0.2), 1e-12);
  const Axis whole(0, 2, Scale::kWhole, 30);
  EXPECT_THAT(labels(whole), ElementsAre("0", "1", "2"));
  EXPECT_DOUBLE_EQ(whole.ticks()[1].share, 0.5);
  EXPECT_THAT(labels(Axis(0.4, 25, Scale::kLog)), ElementsAre("0.5", "1", "2", "5", "10", "20"));
  EXPECT_THAT(labels(Axis(0.001, 100, Scale::kLog)),
              ElementsAre("0.001", "0.01", "0.1", "1", "10", "100"));
}

TEST(ReportAxis, NamesItsOffsetAndUnit) {
  const Axis shifted(1e9 - 3e-4, 1e9 + 3e-4, Scale::kReal);
  EXPECT_EQ(shifted.title("x"), "x − 1e+09, in units of 1e-06");
  EXPECT_THAT(labels(shifted), ElementsAre("−300", "−200", "−100", "0", "100", "200", "300"));
  EXPECT_EQ(Axis(-2e-300, 3e-300, Scale::kReal).title("x"), "x, in units of 1e-300");
  EXPECT_DOUBLE_EQ(Axis(-1.7e308, 1.7e308, Scale::kReal).share(0), 0.5);
}

TEST(ReportAxis, CountsBins) {
  EXPECT_THAT(Axis(0.1, 3.9, Scale::kReal, 4).count(Values{0, 0.99, 1, 3.5, 4, 4.01, -1, kNan}),
              ElementsAre(2, 1, 0, 2, 3));
  Values numbers(100);
  std::iota(numbers.begin(), numbers.end(), 0);
  EXPECT_THAT(Axis(0, 99, Scale::kWhole, 6).count(numbers), ElementsAre(20, 20, 20, 20, 20, 0));
  EXPECT_THAT(Axis(2, 900, Scale::kLog, 3).count(Values{2, 20, 30, 900, 0}),
              ElementsAre(1, 2, 1, 1));
}

TEST(ReportAxis, SamplingIsNotFooledByAlternation) {
  const report::Spread spread(changed(Values(400'000), [](double, auto i) { return i % 2; }));
  EXPECT_EQ(spread.q5, 0);
  EXPECT_EQ(spread.q95, 1);
}

TEST(Report, PutsWarningsFirstAndForbidsTheNetwork) {
  const Draws draws = table(4, {{"x", uniform(160)}});
  const std::string page = page_of(draws);
  EXPECT_THAT(between(page, "<h2>", "<"), ElementsAre("Warnings", "Summary", "Variables"));
  EXPECT_THAT(between(page, "class='warning'>", "<"),
              ElementsAre(HasSubstr("R-hat is above"), HasSubstr("effective sample size")));
  // R's posterior gives these ESS and R-hat.
  EXPECT_THAT(between(page, "<td><mark>", "<"), ElementsAre("199", "176", "1.019"));
  EXPECT_THAT(page, HasSubstr("Content-Security-Policy' content=\"default-src 'none';"));
  EXPECT_THAT(page,
              AllOf(Not(HasSubstr("url(")), Not(HasSubstr("http:")), Not(HasSubstr("@import"))));
}

TEST(Report, MarksNoFigureThatNoWarningIsAbout) {
  Draws draws = table(4, {{"x", uniform(160)}});
  draws.notes.push_back({MW_WARNING_WARMUP_DRAWS, "", "These are warm-up draws."});
  EXPECT_THAT(page_of(draws), Not(HasSubstr("<mark>")));
}

TEST(Report, BarsStandAsHighAsTheirCounts) {
  const Values rolls =
      changed(Values(1000), [](double, auto i) { return (i >= 100) + (i >= 400); });
  const std::vector<int> bars = numbers(paths(page_of(table(1, {{"k", rolls}})), "bars").at(0));
  ASSERT_THAT(bars, SizeIs(15));  // left, top, right, base and left again
  const double tallest = bars[13] - bars[11];
  EXPECT_NEAR((bars[3] - bars[1]) / tallest, 100 / 600.0, 0.005);
  EXPECT_NEAR((bars[8] - bars[6]) / tallest, 300 / 600.0, 0.005);
}

TEST(Report, TracesOfAMillionDrawsKeepTheirExtremes) {
  Values values = uniform(1'000'000);
  values[123'457] = 100;
  values[876'543] = -100;
  const std::string page = page_of(table(1, {{"x", values}}));
  const std::string trace = figure(page, "Trace of x");
  const auto height_of = [&](std::string_view tick) {
    const std::size_t grid = trace.rfind("class='grid'", trace.find(concat(">", tick, "</text>")));
    return numbers(trace.substr(grid, 40)).at(1);
  };
  const std::string line = paths(trace, "faint c0").at(0);
  EXPECT_THAT(line, HasSubstr(concat(" ", height_of("100"), "L")));
  EXPECT_THAT(line, HasSubstr(concat(" ", height_of("−100"), "L")));
  EXPECT_THAT(figure(page, "Histogram of x"), HasSubstr(">2 draws out of view"));
  EXPECT_LT(page.size(), 20'000U);
}

TEST(Report, TracesOfLongChainsShowTheirDrift) {
  const Values values = changed(
      Values(25'000), [](double, auto i) { return (i % 2 == 0 ? 10 : -10) + (i >= 12'400); });
  const std::string trace = figure(page_of(table(1, {{"x", values}})), "Trace of x");
  const std::vector<int> extremes = numbers(paths(trace, "faint c0").at(0));
  const std::vector<int> means = numbers(paths(trace, "line c0").at(0));
  EXPECT_NEAR(means[1], (extremes[1] + extremes[4]) / 2.0, 1);
  EXPECT_NEAR(means[1] - means.back(), (extremes[4] - extremes[1]) / 20.0, 1);
}

TEST(Report, AutocorrelationFollowsTheClosedForm) {
  Values values = normal(100'000, 1);
  for (std::size_t i = 1; i < values.size(); ++i) values[i] += 0.8 * values[i - 1];
  const std::string plot = figure(page_of(table(1, {{"x", values}})), "Autocorrelation of x");
  const std::vector<int> line = numbers(paths(plot, "line c0").at(0));
  const double zero = line.back();  // 0.8^40
  for (const std::size_t lag : {1, 2, 5}) {
    EXPECT_NEAR((zero - line[2 + 2 * lag]) / (zero - line[1]), std::pow(0.8, lag), 0.03);
  }
}

TEST(Report, PicturesAllOfAFewVariables) {
  const std::string page = page_of(table(4, {{"lp__", normal(400, 1)},
                                             {"energy__", normal(400, 2)},
                                             {"a", normal(400, 3)},
                                             {"one", Values(400, 1)},
                                             {"b", normal(400, 4)}}));
  EXPECT_THAT(pictured(page), ElementsAre("a", "b", "lp__"));
  EXPECT_THAT(between(page, "<svg", ">"), SizeIs(3 * 3 + 1));
}

TEST(Report, PicturesTheChosenAndTheWorstOfTenThousand) {
  Table columns = normals(10'000, 100);
  for (std::size_t i = 0; i < 50; ++i) {
    columns[7776].second[i] += 100;
    columns[4241].second[i] += 3;
  }
  const std::string page = page_of(table(2, columns), "b[9000], b[20]");
  const Strings names = pictured(page);
  ASSERT_THAT(names, SizeIs(2 + 12));
  EXPECT_THAT(Strings(names.begin(), names.begin() + 4),
              ElementsAre("b[9000]", "b[20]", "b[7777]", "b[4242]"));
  EXPECT_EQ(pairs(page).at(0), "b[20] against b[9000]");
  EXPECT_THAT(between(page, "<tr><th>", "<"), SizeIs(1 + 10 + 14));
  EXPECT_THAT(page, HasSubstr("9976 more elements"));
}

TEST(Report, ParametersComeBeforeHealthyDerivedValues) {
  // The derived values have the lower ESS, and are strongly correlated.
  Values slow = normal(8000, 1000);
  for (std::size_t i = 1; i < slow.size(); ++i) slow[i] += 0.3 * slow[i - 1];
  Table columns = normals(150, slow.size(), "log_lik");
  for (auto& column : columns) {
    for (std::size_t i = 0; i < slow.size(); ++i) column.second[i] += 5 * slow[i];
  }
  columns.emplace_back("mu", normal(slow.size(), 1001));
  columns.emplace_back("s", normal(slow.size(), 1002));
  const auto page = [&] {
    Draws draws = table(4, columns);
    std::vector<std::uint8_t> parameter(152);
    parameter[150] = parameter[151] = 1;
    mark(draws, {}, parameter);
    return page_of(draws);
  };
  const std::string healthy = page();
  EXPECT_THAT((Strings{pictured(healthy).at(0), pictured(healthy).at(1)}),
              testing::UnorderedElementsAre("mu", "s"));
  EXPECT_EQ(pairs(healthy).at(0), "s against mu");
  EXPECT_THAT(healthy, HasSubstr("<meta name='generator' content='Mixwell'/>"));

  for (std::size_t i = 0; i < 2000; ++i) columns[6].second[i] += 10;
  EXPECT_EQ(pictured(page()).at(0), "log_lik[7]");
}

TEST(Report, FindsTheFunnelAndMarksEachDivergence) {
  Table columns = normals(300, 2000);
  const Values tau = changed(normal(2000, 1000), [](double z, auto) { return std::exp(z); });
  const Values flags = changed(tau, [](double t, auto) { return t < 0.15; });
  columns[5].second = changed(columns[5].second, [&](double z, auto i) { return z * tau[i]; });
  columns.emplace_back("tau", tau);
  columns.emplace_back("divergent__", flags);
  const std::string page = page_of(table(4, columns));
  ASSERT_EQ(pairs(page).at(0), "tau against b[6]");
  const std::string funnel = figure(page, "tau against b[6]");
  EXPECT_THAT(funnel, AllOf(HasSubstr("tau, log scale"), HasSubstr("low")));
  EXPECT_EQ(marks(paths(funnel, "divergent").at(0)), std::ranges::count(flags, 1));
}

TEST(Report, FindsAFunnelWithoutDivergences) {
  Table columns = normals(8, 2000);
  columns[5].second = changed(
      columns[5].second, [&](double z, auto i) { return z * std::exp(-columns[2].second[i]); });
  const std::string page = page_of(table(4, columns));
  EXPECT_THAT(pairs(page), ElementsAre("b[3] against b[6]"));
  EXPECT_THAT(page, HasSubstr("b[6] narrows at high b[3]"));
}

TEST(Report, PairsTheMostCorrelatedButNoMereTransform) {
  Table columns = normals(6, 2000);
  columns[4].second =
      changed(columns[4].second, [&](double z, auto i) { return z - 2 * columns[1].second[i]; });
  columns.emplace_back("cube",
                       changed(columns[0].second, [](double z, auto) { return z * z * z; }));
  const std::string page = page_of(table(4, columns));
  ASSERT_EQ(pairs(page).at(0), "b[5] against b[2]");
  EXPECT_THAT(pairs(page), Not(Contains("cube against b[1]")));
  const std::string caption = figure(page, "b[5] against b[2]");
  EXPECT_NEAR(-std::stod(between(caption, "about −", "<").at(0)), -2 / std::sqrt(5), 0.03);
}

TEST(Report, TellsAcceptedFromRejectedProposals) {
  const Values proposals = uniform(90);
  const Values accepted = changed(proposals, [](double, auto i) { return i % 3 == 0; });
  const Values states = changed(proposals, [&](double, auto i) { return proposals[i - i % 3]; });
  const std::string page =
      page_of(table(1, {{"accepted__", accepted}, {"x", states}, {"x.proposal__", proposals}}));
  EXPECT_THAT(pictured(page), ElementsAre("x"));
  EXPECT_EQ(marks(paths(page, "accepted").at(0)), 30U);
  EXPECT_EQ(marks(paths(page, "rejected").at(0)), 60U);
}

TEST(Report, DrawsPredictionsOverObservations) {
  Table columns = normals(50, 2000, "y_rep");
  columns.emplace_back("mu", normal(2000, 99));
  const std::string page = page_of(table(4, columns), nullptr, "y_rep", normal(50, 100));
  EXPECT_THAT(pictured(page), Contains("mu"));
  EXPECT_LT(pictured(page).size(), 4U);
  EXPECT_THAT(paths(page, "replicate"), SizeIs(40));
  EXPECT_EQ(marks(paths(page, "datum").at(0)), 50U);
  const std::vector<int> outer = numbers(paths(page, "outer").at(0));
  const std::vector<int> inner = numbers(paths(page, "inner").at(0));
  EXPECT_NEAR(1.0 * (inner[1] - inner[4]) / (outer[1] - outer[4]), 0.6745 / 1.6449, 0.04);

  const std::string scalar = page_of(table(4, columns), nullptr, "mu", normal(500, 100));
  EXPECT_THAT(scalar, HasSubstr("500 observations"));
  EXPECT_THAT(paths(scalar, "expected"), SizeIs(1));
  EXPECT_THAT(paths(scalar, "replicate"), IsEmpty());
}

TEST(Report, ApproximationsAreNotTreatedAsChains) {
  Draws draws = table(1, normals(2, 100));
  draws.approximations = {{.method = "laplace", .pareto_k = 0.25, .log_evidence = -12.5}};
  const std::string page = page_of(draws);
  EXPECT_THAT(page, HasSubstr("100 draws from laplace · Pareto k 0.25 · log evidence -12.5"));
  EXPECT_THAT(between(page, "aria-label='", "'"),
              ElementsAre("Histogram of b[1]", "Histogram of b[2]", "b[2] against b[1]"));
  EXPECT_THAT(page, Not(HasSubstr("rhat")));

  Draws mode = table(1, {{"x", {1.25}}});
  mode.approximations = {{.method = "optimize"}};
  EXPECT_THAT(between(page_of(mode), "<td>", "<"), ElementsAre("value", "1.25"));
}

TEST(Report, TextStaysText) {
  const std::string name = "</svg><script>$'\"&";
  const std::string escaped = "&#60;/svg&#62;&#60;script&#62;$&#39;&#34;&#38;";
  Draws draws = table(2, {{name, normal(200, 1)}, {"σ", normal(200, 2)}});
  draws.notes.push_back({MW_WARNING_NAN, name, name});
  const std::string page = page_of(draws, nullptr, name.c_str(), {1, 2}, name.c_str());
  EXPECT_THAT(pictured(page), ElementsAre(escaped, "σ"));
  EXPECT_THAT(between(page, "<title>", "<"), ElementsAre(escaped));
  EXPECT_THAT(between(page, "class='warning'>", "<"), Contains(escaped));
  EXPECT_THAT(page, Not(HasSubstr("script>")));
}

TEST(Report, ReplacesWhatIsNotPrintableUtf8) {
  // A stray byte, a control, a long spelling of "<", a surrogate, past the last, and cut short.
  for (const char* bad :
       {"\xff", "\x1b", "\xe0\x80\xbc", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xc3"}) {
    EXPECT_EQ(report::Piece(concat("é𝜎", bad)).text, "é𝜎\ufffd");
  }
  EXPECT_EQ(report::shortened("ééééééééé[12]", 10), "éé…é[12]");
}

TEST(Report, AwkwardColumnsGiveASoundPage) {
  const std::pair<const char*, double (*)(double, std::size_t)> kinds[] = {
      {"constant", [](double, std::size_t) { return 2.5; }},
      {"nan", [](double, std::size_t) { return kNan; }},
      {"infinite", [](double z, std::size_t) { return z * kInfinity; }},
      {"holes",
       [](double z, std::size_t i) { return i % 7 == 0    ? kNan
                                            : i % 11 == 0 ? kInfinity
                                                          : z; }},
      {"integer", [](double z, std::size_t) { return std::round(z); }},
      {"rare", [](double, std::size_t i) { return i == 3 ? 1.0 : 0.0; }},
      {"heavy", [](double z, std::size_t) { return 1 / (z * z * z); }},
      {"vast", [](double z, std::size_t) { return std::exp(200 * z); }},
      {"tiny", [](double z, std::size_t) { return z * 1e-300; }},
      {"subnormal", [](double z, std::size_t) { return z * 1e-323; }},
      {"huge", [](double z, std::size_t) { return z * 1e300; }},
      {"widest", [](double z, std::size_t) { return std::tanh(z) * 1.79e308; }},
      {"shifted", [](double z, std::size_t) { return 1e9 + z * 1e-6; }},
      {"last_bit", [](double z, std::size_t) { return z > 0 ? 1 + 0x1p-52 : 1; }},
      {"even", [](double z, std::size_t) { return 0x1p53 + 2 * std::round(z); }},
  };
  for (const auto& [chains, count] : {std::pair(4, 250), {1, 2}, {8, 1}, {1, 1}, {2, 5}, {2, 0}}) {
    const Values z = normal(static_cast<std::size_t>(chains) * count, 1);
    for (const auto& [name, change] : kinds) {
      SCOPED_TRACE(concat(name, " in ", chains, " chains of ", count));
      const Values values = changed(z, change);
      const Values flags = changed(z, [](double x, auto) { return x > 0; });
      const std::string page = page_of(table(chains, {{"accepted__", flags},
                                                      {"divergent__", flags},
                                                      {"x[1]", values},
                                                      {"x[2]", values},
                                                      {"x[1].proposal__", values},
                                                      {"y", normal(z.size(), 2)}}),
                                       "x[1], y", "x[1]", values);
      EXPECT_EQ(between(page, "<table>", "<").size(), count > 0);
      EXPECT_EQ(pictured(page).empty(), z.size() < 2);
      for (const std::string& text : between(page, "<text", "<")) {
        ASSERT_THAT(text, AllOf(Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
      }
      page_of(table(chains, {{"x[1]", values}, {"x[2]", values}}), nullptr, "x", {1, kNan});
    }
  }
}

TEST(Report, StaysSmallForManyChainsObservationsAndDivergences) {
  Table columns = normals(2, 200'000);
  for (std::size_t i = 0; i < 200; ++i) columns[0].second[std::size_t{616} * 200 + i] += 5;
  columns.emplace_back("divergent__",
                       changed(Values(200'000), [](double, auto i) { return i % 2; }));
  const std::string page = page_of(table(1000, columns), nullptr, "b[2]", normal(100'000, 9));
  EXPECT_THAT(figure(page, "Trace of b[1]"), HasSubstr("</i>617<"));
  EXPECT_THAT(page, HasSubstr("500 of 100000 divergences"));
  EXPECT_EQ(marks(paths(page, "divergent").at(0)), 500U);
  page_of(table(1, normals(100'000, 4)), nullptr, "b", normal(100'000, 9));
}

TEST(Report, StaysSmallWithEverythingAtItsLimit) {
  const std::string name(20'000, '&');
  const std::size_t size = std::size_t{7} * 2600;
  Table columns = normals(40, size, name);
  for (std::size_t i = 0; i < 210; ++i) columns.emplace_back(concat(name, i), normal(size, 50 + i));
  for (std::size_t i = 0; i < 6; ++i)
    columns.emplace_back(columns[i].first + ".proposal__", normal(size, i));
  columns.emplace_back("accepted__", Values(size, 0));
  columns.emplace_back("divergent__", Values(size, 1));
  Draws draws = table(7, columns);
  draws.notes.assign(1000, {MW_WARNING_NAN, "", name});
  const std::string page = page_of(draws, name.c_str(), name.c_str(), normal(40, 0), name.c_str());
  EXPECT_THAT(pictured(page), SizeIs(24 + 12));
  EXPECT_THAT(page, HasSubstr("first 24 of the 40 chosen"));
  RecordProperty("bytes", static_cast<int>(page.size()));
}

TEST(Report, RefusesUnknownNamesAndMissingArrays) {
  const mw_draws draws(table(1, {{"sigma", uniform(10)}}));
  const auto refused = [](const mw_draws* handle, const char* names, const char* predictive,
                          size_t n) {
    return refusal(mw_draws_report, handle, "", names, predictive, nullptr, n);
  };
  EXPECT_THAT(refused(&draws, "sigm", nullptr, 0), HasSubstr("Did you mean \"sigma\""));
  EXPECT_THAT(refused(&draws, nullptr, "y_rep", 0), HasSubstr("y_rep"));
  EXPECT_THAT(refused(&draws, nullptr, "sigma", 3), HasSubstr("observed"));
  EXPECT_THAT(refused(nullptr, nullptr, nullptr, 0), HasSubstr("draws"));
}

}  // namespace
}  // namespace mixwell::test
