// Equal-length chains of named columns, and what the sampler has to say about them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "draws/columns.h"
#include "draws/warning.h"
#include "mixwell.h"

namespace mixwell {

// How a chain's draws were made, if not by a sampler. A figure that a method lacks is NaN.
struct Approximation {
  std::string method;  // "optimize", "laplace" or "pathfinder"
  double pareto_k = std::numeric_limits<double>::quiet_NaN();
  double log_evidence = std::numeric_limits<double>::quiet_NaN();
  double evaluations = std::numeric_limits<double>::quiet_NaN();

  template <class Archive>
  void serialize(Archive& archive) {
    archive(method, pareto_k, log_evidence, evaluations);
  }
};

struct Draws {
  std::shared_ptr<const Columns> columns;
  std::size_t count = 0;  // in each chain
  std::size_t chains = 0;
  std::vector<double> values;                // [column][chain][draw], draw fastest
  std::vector<std::uint64_t> chain_numbers;  // what messages call each chain

  // Empty unless warm-up is kept. Then each chain has its rows here, one after another, in these
  // columns. Their number differs between chains, and is 0 in later portions.
  std::vector<std::vector<double>> warmup;

  // Warnings that the values cannot show. They are cumulative: a later portion's note replaces an
  // earlier one's of the same code and variable.
  std::vector<Warning> notes;
  std::int32_t stop_reason = MW_STOP_DONE;
  std::uint32_t max_depth = 0;     // the limit of NUTS, or 0 if there is none
  bool expects_rejections = true;  // whether accepting nearly every proposal is a sign of trouble
  bool warmup_report = false;      // no draws are expected, so only the notes are warnings
  std::vector<Approximation> approximations;  // one for each chain, or none

  std::span<const double> column(std::size_t index) const {
    return {values.data() + index * chains * count, chains * count};
  }
  std::span<const double> series(std::size_t column_index, std::size_t chain) const {
    return column(column_index).subspan(chain * count, count);
  }
  // Fails unless there is a chain with this index.
  void require_chain(std::size_t chain) const;
};

// count x chains x columns. Fails if no array could hold that many values.
std::size_t value_count(std::size_t count, std::size_t chains, std::size_t columns);

// Copies value_count(count, chains, names.size()) values, and numbers the chains from 1.
Draws draws_from_array(std::span<const double> values, std::size_t count, std::size_t chains,
                       std::vector<std::string> names);

}  // namespace mixwell
