// Counter-based random streams: any stream can be opened by name, so none needs saving.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

namespace mixwell {

enum class Purpose : std::uint64_t { kUser, kSampler, kCallback };

struct StreamName {
  std::uint64_t seed = 0;
  std::uint64_t chain = 0;
  Purpose purpose = Purpose::kUser;
  std::uint64_t step = 0;
  std::uint64_t call = 0;
};

// Philox4x64-10, as a UniformRandomBitGenerator.
class Random {
 public:
  using result_type = std::uint64_t;

  explicit Random(const StreamName& name = {}) : name_(name) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
  result_type operator()() {
    if (unread_ == 0) refill();
    return block_[--unread_];
  }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>((*this)() >> 12) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }
  double normal();
  void fill_normal(std::span<double> out);

 private:
  void refill();

  StreamName name_;
  std::uint64_t blocks_ = 0;
  std::array<result_type, 4> block_{};
  std::size_t unread_ = 0;
};

}  // namespace mixwell

struct mw_random : mixwell::Random {
  using Random::Random;
};
