// For rows that share their nodes b and their scale, sum w (y - X b)^2 = |R (b, -1)|^2, where R is
// the triangular factor of sqrt(w) [X y]. So the rows of R stand in for the data. A QR
// factorisation loses no more than rounding the data does, where sums of squares would lose twice
// the digits.
#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "graph/passes/groups.h"
#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

constexpr std::size_t kVariate = 0;
constexpr std::size_t kMean = 1;
constexpr std::size_t kScale = 2;

// One lane as y - sum of terms, with a scale that is a node or 1.
struct Row {
  double y = 0;
  std::vector<Term> terms;
  Real scale;
  double weight = 0;
  double multiplier = 1;  // of the residual
};

class Collapser {
 public:
  Collapser(const Graph& graph, const Instruction& normal) : graph_(graph), normal_(normal) {}

  // The instructions that replace the normal one, which come at `first_index`; or none.
  std::vector<Instruction> run(std::size_t first_index, Real& target) {
    const std::optional<Groups> groups =
        group_lanes(normal_.lanes, normal_.lanes / 3, [&](std::size_t lane, auto& words) {
          const Row& row = read(lane);
          words.push_back(row.scale.bits());
          for (const Term& term : row.terms) words.push_back(term.node.bits());
        });
    if (!groups || !ordinary_ || !worthwhile(*groups)) return {};

    std::vector<std::vector<std::uint32_t>> members(groups->first_lanes.size());
    for (std::uint32_t lane = 0; lane < normal_.lanes; ++lane)
      members[groups->of_lane[lane]].push_back(lane);
    means_index_ = first_index;
    const std::size_t width = read(0).terms.size();
    const bool even =
        std::all_of(groups->first_lanes.begin(), groups->first_lanes.end(),
                    [&](std::uint32_t lane) { return read(lane).terms.size() == width; });
    means_ = even ? Instruction::linear(width) : Instruction::rows();
    fitted_ = rest_ = normal_.with_lanes({});
    for (const auto& lanes : members) reduce(lanes);
    for (const auto& [scale, left] : left_over_) {
      // The squares that no mean explains, and then the log scales of all the rows that have gone.
      append(rest_, std::sqrt(left.squares), 0, Real::from_bits(scale), 1);
      append(rest_, 0, 0, Real::from_bits(scale), left.weight - 1);
    }
    target = target.stored() + static_cast<double>(constant_);
    return {std::move(means_), std::move(fitted_), std::move(rest_)};
  }

 private:
  struct LeftOver {
    double squares = 0;
    double weight = 0;
  };

  const Row& read(std::size_t lane) {
    const Real mean = normal_.operands[kMean][lane];
    row_.y = normal_.operands[kVariate][lane].stored();
    row_.terms.clear();
    if (mean.is_constant()) {
      row_.y -= mean.stored();
    } else if (const Instruction& source = graph_.instructions[mean.instruction()];
               source.op.is_linear()) {
      row_.y -= source.constant(mean.lane());
      source.for_each_term(mean.lane(), [&](const Term& term) { row_.terms.push_back(term); });
    } else {
      row_.terms.push_back({1, mean});
    }
    row_.scale = normal_.operands[kScale][lane];
    row_.weight = normal_.weights[lane].stored();
    row_.multiplier = row_.scale.is_constant() ? 1 / std::exchange(row_.scale, 1.0).stored() : 1;

    // Anything else is left for the density to judge.
    constexpr double kLarge = 1e100;
    ordinary_ = ordinary_ && std::abs(row_.y) < kLarge && row_.weight > 0 && row_.weight < kLarge &&
                row_.multiplier > 1 / kLarge && row_.multiplier < kLarge;
    return row_;
  }

  bool worthwhile(const Groups& groups) {
    constexpr std::size_t kWidest = 500;  // factorising costs as much as this many gradients
    std::size_t rows = 0;
    for (const std::uint32_t lane : groups.first_lanes) {
      const std::size_t width = read(lane).terms.size();
      if (width > kWidest) return false;
      rows += width;
    }
    // Observations with one mean and one scale are left to a prepared likelihood.
    const bool prepared = normal_.operands[kMean].is_uniform() &&
                          normal_.operands[kScale].is_uniform() && normal_.weights.is_uniform();
    return !prepared && 2 * (rows + 2) <= normal_.lanes;
  }

  // Factorises a few hundred rows at a time, under the R of those before.
  void reduce(std::span<const std::uint32_t> lanes) {
    const Row shape = read(lanes[0]);
    const auto width = static_cast<Eigen::Index>(shape.terms.size());
    const Eigen::Index batch = std::max<Eigen::Index>(256, 4 * width);
    LeftOver& left = left_over_[shape.scale.bits()];
    Eigen::MatrixXd r = Eigen::MatrixXd::Zero(width + 1, width + 1);
    while (!lanes.empty()) {
      const Eigen::Index count = std::min<Eigen::Index>(batch, lanes.size());
      Eigen::MatrixXd stacked(width + 1 + count, width + 1);
      stacked.topRows(width + 1) = r;
      for (Eigen::Index i = 0; i < count; ++i) {
        const Row& row = read(lanes[i]);
        const double factor = std::sqrt(row.weight) * row.multiplier;
        for (Eigen::Index k = 0; k < width; ++k)
          stacked(width + 1 + i, k) = factor * row.terms[k].coefficient;
        stacked(width + 1 + i, width) = factor * row.y;
        left.weight += row.weight;
        if (row.multiplier != 1) constant_ += row.weight * std::log(row.multiplier);
      }
      const Eigen::HouseholderQR<Eigen::Ref<Eigen::MatrixXd>> in_place(stacked);
      r = stacked.topRows(width + 1).triangularView<Eigen::Upper>();
      lanes = lanes.subspan(count);
    }
    std::vector<Term> terms = shape.terms;
    for (Eigen::Index i = 0; i < width; ++i) {
      for (Eigen::Index k = 0; k < width; ++k) terms[k] = {r(i, k), terms[k].node};
      append(fitted_, r(i, width), Real::node(means_index_, means_.lanes), shape.scale, 1);
      means_.append_row(0, terms);
      left.weight -= 1;
    }
    left.squares += r(width, width) * r(width, width);
  }

  static void append(Instruction& normal, double y, Real mean, Real scale, double weight) {
    normal.operands[kVariate].append(y);
    normal.operands[kMean].append(mean);
    normal.operands[kScale].append(scale);
    normal.weights.append(weight);
    ++normal.lanes;
  }

  const Graph& graph_;
  const Instruction& normal_;
  Row row_;
  bool ordinary_ = true;
  std::size_t means_index_ = 0;
  Instruction means_;
  Instruction fitted_;
  Instruction rest_;
  std::map<std::uint64_t, LeftOver> left_over_;  // by scale
  long double constant_ = 0;
};

}  // namespace

bool collapse_normals(Graph& graph) {
  const std::size_t count = graph.instructions.size();
  std::vector<bool> is_read(count);
  const auto mark = [&](std::size_t source) { is_read[source] = true; };
  for (const Instruction& instruction : graph.instructions) instruction.for_each_source(mark);
  graph.outputs.for_each_source(mark);

  const Op normal = Op::of(OpKind::kDensity, distributions::family_named("normal"));
  for (std::size_t i = 0; i < count; ++i) {
    const Instruction& instruction = graph.instructions[i];
    if (instruction.op != normal || is_read[i] || instruction.weights.empty() ||
        !instruction.operands[kVariate].is_constant())
      continue;
    std::vector<Instruction> replacement =
        Collapser(graph, instruction).run(graph.instructions.size(), graph.target);
    if (replacement.empty()) continue;
    graph.instructions[i] = instruction.with_lanes({});
    std::move(replacement.begin(), replacement.end(), std::back_inserter(graph.instructions));
  }
  return graph.instructions.size() > count;
}

}  // namespace mixwell::graph
