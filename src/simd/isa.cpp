#include "simd/isa.h"

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.h"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Mixwell relies on IEEE infinities, NaNs and subnormals: build it without -ffast-math."
#endif

namespace mixwell::simd {
namespace {

// Narrowest first. The compiler's builtin, unlike xsimd 8, asks whether the OS saves AVX state.
std::vector<InstructionSet> supported_sets() {
#if defined(__x86_64__)
  std::vector sets = {InstructionSet::kSse2};
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return sets;
  sets.push_back(InstructionSet::kAvx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl")) {
    sets.push_back(InstructionSet::kAvx512);
  }
  return sets;
#else
  return {InstructionSet::kNeon};
#endif
}

InstructionSet choose() {
  const std::vector<InstructionSet> sets = supported_sets();
  const char* wanted = std::getenv("MIXWELL_ISA");
  if (wanted == nullptr || *wanted == '\0') return sets.back();
  std::string names;
  for (const InstructionSet set : sets) {
    if (std::string_view(wanted) == name_of(set)) return set;
    names += concat(names.empty() ? "" : ", ", name_of(set));
  }
  fail(MW_ERROR_OPTION, "MIXWELL_ISA is \"", wanted, "\", but this processor runs only ", names,
       ". Name one of those, or unset it.");
}

}  // namespace

InstructionSet active_instruction_set() {
  static const InstructionSet set = choose();
  return set;
}

const char* name_of(InstructionSet set) {
  switch (set) {
    case InstructionSet::kSse2: return "sse2";
    case InstructionSet::kAvx2: return "avx2";
    case InstructionSet::kAvx512: return "avx512";
    case InstructionSet::kNeon: return "neon";
  }
  return "";
}

}  // namespace mixwell::simd
