#include "draws/saved.h"

#include <algorithm>
#include <type_traits>
#include <unordered_set>
#include <utility>

#include "support/archive.h"

namespace mixwell {
namespace {

// Reads what cereal wrote, but believes no length that the bytes could not hold. Cereal's own
// readers allocate first.
class BoundedReader {
 public:
  BoundedReader(Reader& reader, std::size_t bytes) : reader_(reader), bytes_left_(bytes) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (read(fields), ...);
  }

 private:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void read(Number& number) {
    reader_(number);
  }

  // Any byte may arrive here, and only two are valid in a bool.
  void read(bool& flag) {
    std::uint8_t byte = 0;
    read(byte);
    require_consistent(byte <= 1);
    flag = byte == 1;
  }

  void read(ColumnTraits::Role& role) {
    reader_(role);
    require_consistent(role <= ColumnTraits::Role::kInteger);
  }
  void read(ColumnTraits& traits) { traits.serialize(*this); }
  void read(Warning& warning) { warning.serialize(*this); }
  void read(Approximation& approximation) { approximation.serialize(*this); }

  template <class Sequence, class Item = typename Sequence::value_type>
  void read(Sequence& items) {
    constexpr std::size_t kLeastBytes =
        std::is_arithmetic_v<Item> ? sizeof(Item) : sizeof(cereal::size_type);
    cereal::size_type size = 0;
    read(size);
    require_consistent(size <= bytes_left_ / kLeastBytes);
    bytes_left_ -= size * kLeastBytes;
    items.resize(size);
    if constexpr (std::is_arithmetic_v<Item>) {
      reader_(cereal::binary_data(items.data(), size * sizeof(Item)));
    } else {
      for (Item& item : items) read(item);
    }
  }

  Reader& reader_;
  std::size_t bytes_left_;
};

template <class Archive, class MaybeConstDraws>
void transfer_body(Archive& archive, MaybeConstDraws& draws) {
  archive(draws.count, draws.chains, draws.values, draws.chain_numbers, draws.warmup, draws.notes,
          draws.stop_reason, draws.max_depth, draws.expects_rejections, draws.warmup_report,
          draws.approximations);
}

template <class Key, class Items>
bool all_distinct(const Items& items) {
  return std::unordered_set<Key>(items.begin(), items.end()).size() == items.size();
}

std::shared_ptr<const Columns> read_columns(BoundedReader& reader) {
  std::vector<std::string> names;
  std::vector<ColumnTraits> traits;
  reader(names, traits);
  require_consistent(all_distinct<std::string_view>(names) && traits.size() == names.size());
  return std::make_shared<const Columns>(std::move(names), std::move(traits));
}

bool parts_fit(const Draws& draws) {
  const std::size_t width = draws.columns->size();
  const std::size_t series = width * draws.chain_numbers.size();
  const auto has_whole_rows = [&](const auto& rows) { return rows.size() % width == 0; };
  return series > 0 && draws.chain_numbers.size() == draws.chains &&
         all_distinct<std::uint64_t>(draws.chain_numbers) && draws.values.size() % series == 0 &&
         draws.values.size() / series == draws.count &&
         (draws.warmup.empty() || draws.warmup.size() == draws.chains) &&
         (draws.approximations.empty() || draws.approximations.size() == draws.chains) &&
         std::ranges::all_of(draws.warmup, has_whole_rows) &&
         std::ranges::all_of(draws.notes, [](const Warning& note) { return note.code > 0; }) &&
         draws.stop_reason >= MW_STOP_DONE && draws.stop_reason <= MW_STOP_TIME_LIMIT;
}

}  // namespace

Bytes save_draws(const Draws& draws) {
  return seal(Saved::kDraws, [&](Writer& writer) {
    const Columns& columns = *draws.columns;
    writer(columns.names(), columns.traits());
    transfer_body(writer, draws);
  });
}

Draws load_draws(ByteView bytes) {
  Draws draws;
  unseal(Saved::kDraws, bytes, [&](Reader& unbounded) {
    BoundedReader reader(unbounded, bytes.size());
    draws.columns = read_columns(reader);
    transfer_body(reader, draws);
  });
  require_consistent(parts_fit(draws));
  return draws;
}

}  // namespace mixwell
