// A user's function, and what one call to it is given.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "mixwell.h"
#include "support/random.h"
#include "support/vector.h"

namespace mixwell {

// A Gibbs draw counts as a proposal.
enum class Caller : std::uint8_t { kLogDensity, kPrior, kProposal, kDerived };
inline constexpr std::size_t kCallers = 4;

}  // namespace mixwell

struct mw_call {
  // Ready for a call outside any chain, such as while a model loads.
  explicit mw_call(std::uint64_t seed = 0) : random({.seed = seed}) {}

  // For callbacks inside the library. Each of a chain's callbacks has its own, which starts empty
  // and stays as that callback left it. Checkpoints do not hold it.
  mixwell::Vector& workspace() { return workspaces_[static_cast<std::size_t>(caller)]; }

  std::size_t chain = 0;
  mixwell::Caller caller = mixwell::Caller::kLogDensity;
  mw_random random;
  std::string message;

 private:
  std::array<mixwell::Vector, mixwell::kCallers> workspaces_;
};

namespace mixwell {

template <class Function>
struct Callback {
  Function function = nullptr;
  void* user = nullptr;
  std::uint32_t flags = 0;

  explicit operator bool() const { return function != nullptr; }
  // A callback that is absent stands in nobody's way.
  bool allows(std::uint32_t flag) const { return function == nullptr || (flags & flag) != 0; }
};

// Thrown when a callback returns MW_ABORT. It ends a pull without being an error.
struct Aborted {
  std::string message;
};

[[noreturn]] void throw_status(mw_status status, std::string_view callback, const mw_call& call);

// True for MW_OK and false for MW_REJECT; anything else throws.
inline bool accepted(mw_status status, std::string_view callback, const mw_call& call) {
  if (status != MW_OK && status != MW_REJECT) throw_status(status, callback, call);
  return status == MW_OK;
}

}  // namespace mixwell
