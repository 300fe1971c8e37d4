#include "samplers/blocks/plan.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "support/error.h"
#include "support/trimmed.h"

namespace mixwell {
namespace {

bool is_users(const Block& block) {
  return block.algorithm == Algorithm::kUserProposal || block.algorithm == Algorithm::kGibbs;
}

}  // namespace

Algorithm update_named(std::string_view name) {
  using enum Algorithm;
  std::vector<std::string_view> names;
  for (const Algorithm algorithm : {kNuts, kHmc, kAdaptiveMetropolis, kSlice, kDiscrete}) {
    if (name == name_of(algorithm)) return algorithm;
    names.emplace_back(name_of(algorithm));
  }
  fail(MW_ERROR_OPTION, "\"blocks\" asks for the update \"", name,
       "\". The updates are nuts, hmc, metropolis, slice and discrete.", suggestion(name, names));
}

Plan::Plan(const ParameterSpace& space)
    : space_(space), pieces_(space.pieces_by_element()), covered_(space.size()) {}

void Plan::add_user_blocks(const Model& model) {
  for (std::size_t i = 0; i < model.blocks.size(); ++i) {
    const UserBlock& block = model.blocks[i];
    add({.algorithm = block.draw ? Algorithm::kGibbs : Algorithm::kUserProposal,
         .names = block.names,
         .user_block = i},
        block.elements);
  }
}

void Plan::add_listed(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(';'), text.size());
    const std::string_view entry = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (entry.empty()) continue;
    const std::size_t colon = entry.find(':');
    const std::string_view names = trimmed(entry.substr(0, colon));
    const bool well_formed = colon != std::string_view::npos && colon == entry.rfind(':');
    const std::vector<std::size_t> elements =
        match_names(space_.element_names(), well_formed ? names : "", MW_ERROR_OPTION);
    if (elements.empty()) {
      fail(MW_ERROR_OPTION, "\"blocks\" has \"", entry, "\". Write parameters, a colon and an ",
           "update, with semicolons between blocks, as in \"mu, sigma: nuts; tau: slice\".");
    }
    Block block{update_named(trimmed(entry.substr(colon + 1))), std::string(names)};
    require_right_kind(block, elements);
    add(std::move(block), elements);
  }
}

void Plan::add_remaining(Algorithm for_reals) {
  std::vector<std::size_t> integers;
  std::vector<std::size_t> reals;
  // Of an ordered vector that the user's blocks cover in part, all remains.
  std::vector<bool> open(space_.dimension());
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (!covered_[i] && !space_.is_constant(i)) open[pieces_[i].coordinate] = true;
  }
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    if (space_.is_constant(i) || !open[pieces_[i].coordinate]) continue;
    (pieces_[i].declaration->type->is_integer() ? integers : reals).push_back(i);
  }
  add({Algorithm::kDiscrete, "the integers"}, integers);
  add({for_reals, "the remaining reals"}, reals);
}

void Plan::add(Block block, const std::vector<std::size_t>& elements) {
  require_whole_values(block, elements);
  std::vector<bool> taken(space_.dimension());
  for (const std::size_t i : elements) {
    covered_[i] = true;
    const ParameterSpace::Piece& piece = pieces_[i];
    if (space_.is_constant(i) || taken[piece.coordinate]) continue;
    taken[piece.coordinate] = true;
    for (std::size_t k = 0; k < piece.transform->dimension(); ++k) {
      block.coordinates.push_back(piece.coordinate + k);
    }
    if (block.algorithm == Algorithm::kDiscrete) block.ranges.push_back(piece.declaration->range);
  }
  if (!block.coordinates.empty()) blocks_.push_back(std::move(block));
}

// A structured value's elements share their coordinates. Callbacks work on the elements, and so may
// take them apart unless an equality ties them.
void Plan::require_whole_values(const Block& block,
                                const std::vector<std::size_t>& elements) const {
  std::unordered_map<std::size_t, std::size_t> named;  // by first coordinate
  for (const std::size_t i : elements) {
    const ParameterSpace::Piece& piece = pieces_[i];
    if (space_.is_constant(i) || piece.transform->size() == 1) continue;
    if (!is_users(block) || piece.transform->has_equality()) ++named[piece.coordinate];
  }
  for (const std::size_t i : elements) {
    const ParameterSpace::Piece& piece = pieces_[i];
    const auto found = named.find(piece.coordinate);
    if (space_.is_constant(i) || found == named.end() || found->second == piece.free) continue;
    fail(is_users(block) ? MW_ERROR_ARGUMENT : MW_ERROR_OPTION, "The block \"", block.names,
         "\" has only part of the ", piece.declaration->type->name, " ",
         space_.coordinate_name(piece.coordinate),
         ", whose elements must move together. Name all of it.");
  }
}

void Plan::require_right_kind(const Block& block, const std::vector<std::size_t>& elements) const {
  for (const std::size_t i : elements) {
    const bool integer = pieces_[i].declaration->type->is_integer();
    if (integer == (block.algorithm == Algorithm::kDiscrete)) continue;
    fail(MW_ERROR_OPTION, "\"blocks\" gives ", space_.element_names()[i], " to ",
         name_of(block.algorithm), ", but it is ",
         integer ? "an int. Give it to discrete."
                 : "real. Give it to nuts, hmc, metropolis or slice.");
  }
}

}  // namespace mixwell
