#include "draws/join.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>
#include <unordered_set>

#include "support/error.h"

namespace mixwell {
namespace {

using Parts = std::span<const Draws* const>;

template <class Items, class More>
void extend(Items& items, const More& more) {
  items.insert(items.end(), more.begin(), more.end());
}

template <class Value>
void require_same(const Value& first, const Value& other, std::size_t part, std::string_view what,
                  std::string_view cure) {
  if (first == other) return;
  fail(MW_ERROR_ARGUMENT, "These draws cannot be joined: ", what, " is ", first,
       " in parts[0] but ", other, " in parts[", part, "]. ", cure);
}

void require_same_columns(const Columns& first, const Columns& other, std::size_t part) {
  if (&first == &other || first.names() == other.names()) return;
  const auto [here, there] = std::ranges::mismatch(first.names(), other.names());
  const auto describe = [](auto name, const Columns& columns) {
    return name == columns.names().end() ? "missing" : concat("\"", *name, "\"");
  };
  require_same(describe(here, first), describe(there, other), part,
               concat("the column with index ", here - first.names().begin()),
               "Select the same variables in each.");
}

void require_same_chains(const Draws& first, const Draws& other, std::size_t part) {
  constexpr std::string_view kCure = "To put different chains side by side, join chains instead.";
  require_same(first.chains, other.chains, part, "the number of chains", kCure);
  const auto [here, there] = std::ranges::mismatch(first.chain_numbers, other.chain_numbers);
  if (here == first.chain_numbers.end()) return;
  require_same(concat("chain ", *here), concat("chain ", *there), part,
               concat("the chain with index ", here - first.chain_numbers.begin()), kCure);
}

void add_note(std::vector<Warning>& notes, const Warning& note) {
  const auto earlier = std::ranges::find_if(notes, [&](const Warning& other) {
    return other.code == note.code && other.variable == note.variable;
  });
  if (earlier == notes.end()) {
    notes.push_back(note);
  } else {
    *earlier = note;
  }
}

// All that does not depend on the direction of the join.
Draws merge_descriptions(Parts parts) {
  if (parts.empty()) fail(MW_ERROR_ARGUMENT, "A join needs at least one part.");
  Draws joined;
  joined.columns = parts[0]->columns;
  joined.expects_rejections = false;
  joined.warmup_report = true;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Draws& part = *parts[i];
    require_same_columns(*joined.columns, *part.columns, i);
    for (const Warning& note : part.notes) add_note(joined.notes, note);
    // Of different limits the lowest is kept, so that no saturated trajectory goes unreported.
    if (joined.max_depth == 0 || (part.max_depth != 0 && part.max_depth < joined.max_depth)) {
      joined.max_depth = part.max_depth;
    }
    joined.expects_rejections |= part.expects_rejections;
    joined.warmup_report &= part.warmup_report;
  }
  return joined;
}

bool all_approximate(Parts parts) {
  return std::ranges::none_of(parts,
                              [](const Draws* part) { return part->approximations.empty(); });
}

// Draws are no better than their worst part, so each chain keeps the figures of that one.
std::vector<Approximation> worst_approximations(Parts parts) {
  std::vector<Approximation> worst = parts[0]->approximations;
  for (const Draws* part : parts) {
    for (std::size_t chain = 0; chain < worst.size(); ++chain) {
      const Approximation& other = part->approximations[chain];
      if (other.pareto_k > worst[chain].pareto_k) worst[chain] = other;
    }
  }
  return worst;
}

void reserve_values(Draws& draws) {
  draws.values.reserve(value_count(draws.count, draws.chains, draws.columns->size()));
}

// Two runs with one seed make the same chains, which would count every draw twice.
void refuse_twins(const Draws& draws) {
  std::unordered_map<std::uint64_t, std::size_t> first_with_number;
  for (std::size_t chain = 0; chain < draws.chains && draws.count > 1 && !draws.values.empty();
       ++chain) {
    const std::size_t first =
        first_with_number.emplace(draws.chain_numbers[chain], chain).first->second;
    bool same = first != chain;
    for (std::size_t column = 0; same && column < draws.columns->size(); ++column) {
      same = std::memcmp(draws.series(column, first).data(), draws.series(column, chain).data(),
                         draws.count * sizeof(double)) == 0;
    }
    if (!same) continue;
    fail(MW_ERROR_ARGUMENT, "Chain ", draws.chain_numbers[chain],
         " is given twice, with the same draws. ",
         "Give each run its own \"first_chain\" or \"seed\".");
  }
}

void renumber_clashes(std::vector<std::uint64_t>& numbers) {
  const std::unordered_set<std::uint64_t> taken(numbers.begin(), numbers.end());
  std::unordered_set<std::uint64_t> seen;
  std::uint64_t next = 1;
  for (std::uint64_t& number : numbers) {
    if (seen.insert(number).second) continue;
    while (taken.contains(next)) ++next;
    number = next++;
  }
}

}  // namespace

Draws join_portions(Parts parts) {
  Draws joined = merge_descriptions(parts);
  joined.chains = parts[0]->chains;
  joined.chain_numbers = parts[0]->chain_numbers;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    require_same_chains(*parts[0], *parts[i], i);
    joined.count += parts[i]->count;
    if (parts[i]->warmup.empty()) continue;
    joined.warmup.resize(joined.chains);
    for (std::size_t chain = 0; chain < joined.chains; ++chain) {
      extend(joined.warmup[chain], parts[i]->warmup[chain]);
    }
  }

  if (all_approximate(parts)) joined.approximations = worst_approximations(parts);

  // A run that went on after stopping has not stopped.
  const auto is_stop = [](const Warning& note) { return note.code == MW_WARNING_STOPPED; };
  std::erase_if(joined.notes, is_stop);
  std::ranges::copy_if(parts.back()->notes, std::back_inserter(joined.notes), is_stop);
  joined.stop_reason = parts.back()->stop_reason;

  reserve_values(joined);
  for (std::size_t column = 0; column < joined.columns->size(); ++column) {
    for (std::size_t chain = 0; chain < joined.chains; ++chain) {
      for (const Draws* part : parts) extend(joined.values, part->series(column, chain));
    }
  }
  return joined;
}

Draws join_chains(Parts parts) {
  Draws joined = merge_descriptions(parts);
  joined.count = parts[0]->count;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Draws& part = *parts[i];
    require_same(joined.count, part.count, i, "the length of the chains",
                 "Slice them to one length first.");
    if (!part.warmup.empty()) {
      joined.warmup.resize(joined.chains);
      extend(joined.warmup, part.warmup);
    }
    joined.chains += part.chains;
    extend(joined.chain_numbers, part.chain_numbers);
    extend(joined.approximations, part.approximations);
    if (joined.stop_reason == MW_STOP_DONE) joined.stop_reason = part.stop_reason;
  }
  if (!joined.warmup.empty()) joined.warmup.resize(joined.chains);
  if (!all_approximate(parts)) joined.approximations.clear();

  reserve_values(joined);
  for (std::size_t column = 0; column < joined.columns->size(); ++column) {
    for (const Draws* part : parts) extend(joined.values, part->column(column));
  }
  refuse_twins(joined);
  renumber_clashes(joined.chain_numbers);
  return joined;
}

}  // namespace mixwell
