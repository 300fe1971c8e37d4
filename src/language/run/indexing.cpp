#include "language/run/indexing.h"

#include <optional>

namespace mixwell::language {

void fault_index(std::int64_t index, std::size_t size, std::string_view name) {
  fault("the index ", index, name.empty() ? "" : " of ", name, " is out of range: ",
        size == 0 ? std::string("there are no elements") : concat("it must be from 1 to ", size));
}

void Selection::pick_one(Real index) {
  picks_.push_back({checked_index(index, next_size(), name_), 1, true});
}

void Selection::pick_range(Real first, Real last) {
  if (known(last, "an index") < known(first, "an index")) {
    picks_.push_back({0, 0});
    return;
  }
  const std::size_t begin = checked_index(first, next_size(), name_);
  picks_.push_back({begin, checked_index(last, next_size(), name_) + 1 - begin});
}

void Selection::pick_list(const Value& indices) {
  Pick pick = {0, indices.size(), false, std::vector<std::size_t>(indices.size())};
  for (std::size_t i = 0; i < pick.count; ++i)
    pick.list[i] = checked_index(indices[i], next_size(), name_);
  picks_.push_back(std::move(pick));
}

// Returns the sizes of what is picked.
Sizes Selection::complete() {
  while (picks_.size() < sizes_.size()) picks_.push_back({0, next_size()});
  Sizes picked;
  for (const Pick& pick : picks_) {
    if (!pick.single) picked.push_back(pick.count);
  }
  return picked;
}

template <class Visit>
void Selection::for_each_position(std::size_t count, Visit visit) const {
  Sizes counters(picks_.size(), 0);
  for (std::size_t i = 0; i < count; ++i) {
    std::size_t position = 0;
    for (std::size_t d = picks_.size(); d-- > 0;)
      position = position * sizes_[d] + picks_[d][counters[d]];
    visit(i, position);
    for (std::size_t d = 0; d < picks_.size() && ++counters[d] == picks_[d].count; ++d)
      counters[d] = 0;
  }
}

Value Selection::read(const Value& from) {
  Sizes picked = complete();
  // A view will do if each range starts over just where the one before it would have gone on.
  std::size_t first = 0;
  std::size_t stride = 1;
  std::optional<std::size_t> step;
  std::size_t reach = 0;
  bool even = true;
  for (std::size_t d = 0; d < picks_.size(); stride *= sizes_[d++]) {
    const Pick& pick = picks_[d];
    first += pick.first * stride;
    if (pick.single) continue;
    even = even && pick.list.empty() && (!step || reach == stride);
    step = step.value_or(stride);
    reach = stride * pick.count;
  }
  if (even) return from.view(first, step.value_or(1), std::move(picked));
  Value result(std::move(picked));
  for_each_position(result.size(),
                    [&](std::size_t i, std::size_t position) { result.set(i, from[position]); });
  return result;
}

void Selection::write(Value& to, Value elements, Real guard) {
  const Sizes picked = complete();
  // An empty array has lost the sizes of its items.
  if (picked != elements.sizes() && (picked[0] != 0 || elements.sizes()[0] != 0)) {
    fault("a value of size ", sizes_text(elements.sizes()), " cannot be assigned to ", name_,
          ", where the size is ", sizes_text(picked));
  }
  if (elements.shares_elements_with(to)) elements = elements.copy();
  for_each_position(elements.size(), [&](std::size_t i, std::size_t position) {
    to.set(position, graph::select(guard, elements[i], to[position]));
  });
}

}  // namespace mixwell::language
