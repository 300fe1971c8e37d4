#include "io/stan_csv_reader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "draws/join.h"
#include "io/characters.h"
#include "io/csv_records.h"
#include "io/file.h"
#include "io/number.h"
#include "io/stan_csv_format.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

class ChainFile {
 public:
  ChainFile(std::string_view text, std::string_view origin) : origin_(origin) {
    for (std::size_t number = 1; !text.empty(); ++number) {
      const std::size_t end = text.find('\n');
      if (end == std::string_view::npos) refuse("it is cut short, inside line ", number, ".");
      read_line(trimmed(text.substr(0, end)), number);
      text.remove_prefix(end + 1);
    }
    if (names_.empty()) refuse("it has no line of column names.");
  }

  std::string_view setting(std::string_view key, std::string_view otherwise = "") const {
    const auto found = settings_.find(key);
    return found == settings_.end() ? otherwise : found->second;
  }

  Draws draws() const {
    const std::size_t warmup = checked_warmup();
    Draws draws;
    draws.columns = columns();
    draws.count = rows() - warmup;
    draws.chains = 1;
    draws.chain_numbers = {whole_setting("id", 1)};
    draws.values.reserve(draws.count * names_.size());
    for (std::size_t column = 0; column < names_.size(); ++column) {
      for (std::size_t row = warmup; row < warmup + draws.count; ++row) {
        draws.values.push_back(values_[row * names_.size() + column]);
      }
    }
    draws.max_depth = static_cast<std::uint32_t>(whole_setting("max_depth", 0));
    draws.expects_rejections = whole_setting("expects_rejections", 1) != 0;
    draws.stop_reason =
        std::min<std::uint64_t>(whole_setting("stop_reason", 0), MW_STOP_TIME_LIMIT);
    draws.notes = notes_;
    draws.approximations = approximations();
    if (draws.stop_reason != MW_STOP_DONE) {
      const char* why = draws.stop_reason == MW_STOP_TIME_LIMIT   ? "at its time limit"
                        : draws.stop_reason == MW_STOP_DRAW_LIMIT ? "at its limit on draws"
                                                                  : "early";
      draws.notes.push_back({MW_WARNING_STOPPED, "",
                             concat("Sampling stopped ", why, ", after ",
                                    counted(draws.count, "draw"), " of each chain.")});
    }
    return draws;
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... reason) const {
    fail(MW_ERROR_DATA, "Cannot read ", origin_, " as Stan CSV: ", reason...);
  }

  std::size_t rows() const { return names_.empty() ? 0 : values_.size() / names_.size(); }

  void read_line(std::string_view line, std::size_t number) {
    if (line.starts_with('#')) return read_comment(line);
    if (!Records(line, ',').next(record_)) return;
    if (names_.empty()) return read_names();
    if (record_.cells.size() != names_.size()) {
      refuse("line ", number, " has ", counted(record_.cells.size(), "value"), ", but there are ",
             counted(names_.size(), "column"), ".");
    }
    for (const std::string_view cell : record_.cells) {
      const std::optional<double> value = parse_number(cell);
      if (!value) refuse("line ", number, " has ", excerpt(cell), ", which is not a number.");
      values_.push_back(*value);
    }
  }

  void read_names() {
    std::set<std::string> seen;
    for (const std::string_view cell : record_.cells) {
      if (std::isfinite(parse_number(cell).value_or(NAN))) {
        refuse("it has no line of column names.");
      }
      names_.push_back(element_from_csv(cell));
      if (!seen.insert(names_.back()).second) refuse("two columns are named ", excerpt(cell), ".");
    }
  }

  void read_comment(std::string_view line) {
    if (line.starts_with(kWarningLine)) return read_warning(line.substr(kWarningLine.size()));
    if (line.starts_with(kAdaptedLine)) rows_before_adapted_ = rows();
    ended_ = ended_ || line.ends_with(kLastWords);
    if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
      const std::string_view value = line.substr(equals + 1);
      settings_.emplace(trimmed(line.substr(1, equals - 1)),
                        trimmed(value.substr(0, value.find("(Default)"))));
    }
  }

  // "3 (beta[1]): message"
  void read_warning(std::string_view text) {
    const std::size_t open = text.find(" (");
    const std::size_t close = text.find("): ", open);
    const double code = parse_number(text.substr(0, open)).value_or(0);
    if (close == std::string_view::npos || std::isnan(code) || code < 1 || code > 1e9) return;
    notes_.push_back({static_cast<std::int32_t>(code),
                      std::string(text.substr(open + 2, close - open - 2)),
                      std::string(text.substr(close + 3))});
  }

  std::uint64_t whole_setting(std::string_view key, std::uint64_t otherwise) const {
    if (setting(key).empty()) return otherwise;
    const double value = parse_cell(setting(key), '.').value_or(-1);
    if (std::isnan(value) || value < 0 || value > 0x1p53) {
      refuse("its ", key, " is ", excerpt(setting(key)), ".");
    }
    return static_cast<std::uint64_t>(value);
  }

  std::size_t thinned(std::string_view key) const {
    const std::uint64_t thin = std::max<std::uint64_t>(whole_setting("thin", 1), 1);
    return (whole_setting(key, 0) + thin - 1) / thin;
  }

  // The rows of warm-up, once it is sure that all the draws follow them.
  std::size_t checked_warmup() const {
    const std::string_view method = setting("method", "sample");
    if (is_any_of(method, {"optimize", "variational", "diagnose"})) {
      refuse("its method is ", method, ", whose rows are not all draws.");
    }
    const bool saved =
        whole_setting("save_warmup", 0) != 0 && setting("algorithm") != "fixed_param";
    const std::size_t warmup = rows_before_adapted_.value_or(saved ? thinned("num_warmup") : 0);
    const std::size_t count = rows() - std::min(warmup, rows());
    const bool announced = !setting("num_samples").empty();
    if (warmup > rows() || (announced && count != thinned("num_samples"))) {
      refuse("it ", count > thinned("num_samples") ? "is too long" : "is cut short", ", with ",
             counted(count, "draw"), " where it announces ", thinned("num_samples"), ".");
    }
    if (!ended_ && !setting("mixwell_version").empty()) refuse("it is cut short, at its end.");
    return warmup;
  }

  std::vector<Approximation> approximations() const {
    Approximation approximation{std::string(setting("approximation"))};
    if (approximation.method.empty()) return {};
    for (const auto& [key, figure] : kFigures) {
      approximation.*figure = parse_number(setting(key)).value_or(NAN);
    }
    return {approximation};
  }

  std::shared_ptr<const Columns> columns() const {
    std::vector<ColumnTraits> traits(names_.size());
    if (const std::string_view kinds = setting("column_kinds"); kinds.size() == names_.size()) {
      for (std::size_t column = 0; column < kinds.size(); ++column) {
        const std::size_t kind = kColumnKinds.find(kinds[column]);
        if (kind == std::string_view::npos) refuse("its column_kinds are ", excerpt(kinds), ".");
        traits[column] = {kind >= kRoles, static_cast<ColumnTraits::Role>(kind % kRoles)};
      }
      read_bounds(traits);
    }
    return std::make_shared<const Columns>(names_, std::move(traits));
  }

  void read_bounds(std::vector<ColumnTraits>& traits) const {
    std::string_view rest = setting("bounds");
    const auto number_before = [&](char mark) {
      const std::string_view cell = rest.substr(0, rest.find(mark));
      rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
      const double number = parse_number(cell).value_or(NAN);
      if (!std::isfinite(number)) refuse("its bounds have ", excerpt(cell), ".");
      return number;
    };
    while (!rest.empty()) {
      const double column = number_before(':');
      if (column < 1 || column > static_cast<double>(traits.size()))
        refuse("its bounds name column ", column, ".");
      ColumnTraits& bounded = traits[static_cast<std::size_t>(column) - 1];
      bounded.lower = number_before(':');
      bounded.upper = number_before(' ');
    }
  }

  std::string_view origin_;
  std::map<std::string_view, std::string_view> settings_;
  std::vector<std::string> names_;
  std::vector<double> values_;  // row after row
  std::vector<Warning> notes_;
  std::optional<std::size_t> rows_before_adapted_;
  bool ended_ = false;
  Record record_;
};

struct Chain {
  const char* path;
  std::string model;
  Draws draws;
};

void require_matching(const Chain& first, const Chain& other) {
  const auto refuse = [&](const auto&... difference) {
    fail(MW_ERROR_DATA, first.path, " and ", other.path,
         " do not belong together: ", difference...);
  };
  if (first.model != other.model) {
    refuse("their models are ", excerpt(first.model), " and ", excerpt(other.model), ".");
  }
  const std::vector<std::string>& names = first.draws.columns->names();
  const std::vector<std::string>& other_names = other.draws.columns->names();
  if (names != other_names) {
    const auto [here, there] = std::ranges::mismatch(names, other_names);
    refuse("column ", here - names.begin() + 1, " is ", here == names.end() ? "missing" : *here,
           " in one and ", there == other_names.end() ? "missing" : *there, " in the other.");
  }
  if (first.draws.count != other.draws.count) {
    refuse("they have ", first.draws.count, " and ", other.draws.count, " draws.");
  }
}

// A chain that is counted twice would flatter R-hat and ESS.
void require_new(const Chain& chain, std::span<const Chain> earlier) {
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  for (const Chain& other : earlier) {
    if (other.draws.chain_numbers == chain.draws.chain_numbers &&
        std::ranges::equal(other.draws.values, chain.draws.values, same)) {
      fail(MW_ERROR_DATA, other.path, " and ", chain.path, " hold the same chain. Leave one out.");
    }
  }
}

}  // namespace

Draws read_stan_csv(std::string_view text, std::string_view origin) {
  return ChainFile(text, origin).draws();
}

Draws read_stan_csv_files(std::span<const char* const> paths) {
  std::vector<Chain> chains;
  for (const char* path : paths) {
    const std::string text = to_utf8(read_file(path), path);
    const ChainFile file(text, path);
    Chain chain{path, std::string(file.setting("model")), file.draws()};
    if (!chains.empty()) require_matching(chains.front(), chain);
    require_new(chain, chains);
    chains.push_back(std::move(chain));
  }
  std::vector<const Draws*> parts;
  parts.reserve(chains.size());
  for (const Chain& chain : chains) parts.push_back(&chain.draws);
  return join_chains(parts);
}

}  // namespace mixwell::io
