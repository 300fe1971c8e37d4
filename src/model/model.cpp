#include "model/model.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "model/declaration.h"
#include "support/error.h"

namespace mixwell {

Releases::~Releases() {
  for (const auto& release : releases_) release.function(release.user);
}

void Model::set_batch(Callback<mw_batch_fn> callback) {
  const auto kept = std::make_shared<Callback<mw_batch_fn>>(callback);
  const auto one_point = [](void* user, const double* x, std::size_t n, double* lp, double* grad,
                            mw_call* call) {
    const auto& vectorised = *static_cast<const Callback<mw_batch_fn>*>(user);
    return vectorised.function(vectorised.user, x, n, 1, lp, grad, call);
  };
  owner = kept;
  batch = callback;
  log_density = {one_point, kept.get(), callback.flags};
}

void Model::add_block(const char* names, UserBlock block) {
  if (names == nullptr) {
    block.names = "all the parameters";
    block.elements.resize(space->size());
    std::iota(block.elements.begin(), block.elements.end(), 0);
  } else {
    block.names = names;
    block.elements = match_names_in_order(space->element_names(), names, MW_ERROR_ARGUMENT);
    if (block.elements.empty()) {
      fail(MW_ERROR_ARGUMENT, "The block has no names. Name its parameters, or pass NULL for all.");
    }
  }
  blocks.push_back(std::move(block));
}

void Model::set_derived(std::vector<Declaration> declarations, Callback<mw_derived_fn> callback) {
  std::unordered_set<std::string_view> parameters;
  for (const std::string& element : space->element_names()) parameters.insert(variable_of(element));
  for (const Declaration& declaration : declarations) {
    if (parameters.contains(declaration.name)) {
      fail(MW_ERROR_DECLARATION, "The derived quantity \"", declaration.name,
           "\" has the name of a parameter. Rename it.");
    }
  }
  derived = Variables(std::move(declarations));
  derive = callback;
}

void Model::set_derived(std::string_view declarations, Callback<mw_derived_fn> callback) {
  if (!identity.empty()) {
    fail(MW_ERROR_ARGUMENT, "A model made from text takes its derived quantities from that text. ",
         "Add them to its generated quantities block.");
  }
  set_derived(parse_declarations(declarations, Declares::kDerived), callback);
}

bool Model::has_gradient(bool prior_only) const {
  return prior.allows(MW_HAS_GRADIENT) &&
         (prior_only || (log_density.flags & MW_HAS_GRADIENT) != 0);
}

bool Model::thread_safe() const {
  return log_density.allows(MW_THREAD_SAFE) && prior.allows(MW_THREAD_SAFE) &&
         derive.allows(MW_THREAD_SAFE) && std::ranges::all_of(blocks, [](const UserBlock& block) {
           return block.propose.allows(MW_THREAD_SAFE) && block.draw.allows(MW_THREAD_SAFE);
         });
}

Fingerprint Model::fingerprint() const {
  std::string text = concat("parameters {", space->signature(), "}");
  text += has_gradient(false) ? ", a gradient" : ", no gradient";
  if (prior) text += prior.allows(MW_HAS_GRADIENT) ? ", a prior with a gradient" : ", a prior";
  for (const UserBlock& block : blocks) {
    text += concat(block.draw ? ", a Gibbs draw of " : ", a proposal for ", block.names);
  }
  if (derived.size() > 0) text += concat(", derived {", derived.signature(), "}");
  return {identity, text};
}

std::string Model::describe_point(std::span<const double> values) const {
  constexpr std::size_t kShown = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(values.size(), kShown); ++i) {
    text += concat(i == 0 ? "" : ", ", space->element_names()[i], " = ", values[i]);
  }
  if (values.size() > kShown) text += concat(" and ", values.size() - kShown, " more");
  return values.empty() ? "the model's only point" : text;
}

}  // namespace mixwell
