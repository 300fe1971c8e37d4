// The figures of every reported column, and which columns the page dwells on.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "draws/draws.h"
#include "draws/table.h"

namespace mixwell::report {

struct Row {
  std::size_t column = 0;
  std::array<double, kUsualStatistics.size()> figures{};
  bool varies = false;  // it has two different finite values

  // One of the usual statistics.
  double operator[](std::string_view statistic) const;
  std::string text(std::string_view statistic) const;
};

// Approximations are no Markov chains: order means nothing in them, nor do R-hat and ESS.
inline bool is_markov(const Draws& draws) { return draws.approximations.empty(); }

// One draw, such as a mode, is all in the table.
inline bool has_pictures(const Draws& draws) { return draws.count * draws.chains > 1; }

struct Overview {
  static constexpr std::size_t kFew = 24;
  static constexpr std::size_t kWorst = 12;
  static constexpr std::size_t kMostChosen = 24;

  // A predictive array has a section of its own, so its elements are pictured only if they are
  // in trouble.
  Overview(const Draws& all_draws, std::span<const Warning> all_warnings,
           std::span<const std::size_t> chosen_columns, const ColumnRun& predictive_run);

  // As the page shows it.
  std::string name(std::size_t column) const;
  // Whether the statistic means anything for these draws.
  bool shows(std::string_view statistic) const;
  // Whether this figure is among those that a warning is about.
  bool is_poor(const Row& row, std::string_view statistic) const;
  // A derived value that is neither chosen nor in trouble. It yields to the parameters.
  bool is_minor(const Row& row) const;
  bool is_pictured(std::size_t column) const { return place_of(column) < pictured.size(); }
  bool is_chosen(std::size_t column) const { return place_of(column) < chosen; }
  bool is_predictive(std::size_t column) const {
    return predictive.count > 1 && column - predictive.first < predictive.count;
  }

  const Draws& draws;
  std::span<const Warning> warnings;
  const ColumnRun& predictive;
  std::vector<Row> rows;
  std::vector<Row> pictured;           // the chosen; then all others, or else the worst first
  std::size_t chosen = 0;              // how many of those are the chosen
  std::size_t named = 0;               // how many were asked for
  bool is_complete = true;             // no other was left out
  std::vector<std::size_t> divergent;  // places in a column

 private:
  std::size_t place_of(std::size_t column) const;

  bool has_parameters_ = false;  // draws from elsewhere do not say which they are
};

}  // namespace mixwell::report
