// The run-time choice of instruction set.
//
// A *.simd.cpp file is compiled once for each set. It offers a table of function pointers as
//   template <class Isa> const Table& table_for(Isa);
// instantiated there for simd::Target alone, and other code picks one with
//   simd::dispatch([](auto isa) -> const Table& { return table_for(isa); })
#pragma once

#include <cstdint>

namespace mixwell::simd {

struct Sse2 {};
struct Avx2 {};
struct Avx512 {};
struct Neon {};

enum class InstructionSet : std::uint8_t { kSse2, kAvx2, kAvx512, kNeon };

// Fails if MIXWELL_ISA names a set that this processor cannot run.
InstructionSet active_instruction_set();

const char* name_of(InstructionSet set);

template <class Visitor>
decltype(auto) dispatch(Visitor visit) {
  [[maybe_unused]] const InstructionSet set = active_instruction_set();
#if defined(__x86_64__)
  if (set == InstructionSet::kAvx512) return visit(Avx512{});
  if (set == InstructionSet::kAvx2) return visit(Avx2{});
  return visit(Sse2{});
#else
  return visit(Neon{});
#endif
}

}  // namespace mixwell::simd
