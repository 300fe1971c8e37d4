#include <cstdlib>
#include <new>

#include "client.h"
#include "reference_rows.h"

namespace {
thread_local std::size_t allocations = 0;
}

// Out of line, or GCC sees free() called on what `new` returned and warns.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + 1)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace client {
namespace {

constexpr std::size_t kSize = 1000;

void expect_no_allocation(const Likelihood& likelihood, const Columns& args) {
  const std::size_t at_start = allocations;
  const Arrays arrays(args);
  Values out(kSize);
  const std::size_t before = allocations;
  ASSERT_GT(before, at_start) << "allocations are not being counted";
  mw_error* error = nullptr;
  mw_likelihood_evaluate(likelihood.get(), arrays.values.data(), arrays.sizes.data(),
                         arrays.partials.data(), &error);
  mw_likelihood_pointwise(likelihood.get(), arrays.values.data(), arrays.sizes.data(), out.data(),
                          &error);
  EXPECT_EQ(allocations, before);
  check(error);
}

TEST(Evaluation, AllocatesNothing) {
  for (const std::string& family : family_names()) {
    SCOPED_TRACE(family);
    const Values typical = reference_rows(family).at(0).args;
    Columns operands = {Values(kSize, typical[0])};
    for (std::size_t k = 1; k < typical.size(); ++k) operands.push_back({typical[k]});
    const Likelihood likelihood = prepare(family, operands[0]);

    // Collapsed, for each observation, on the slow path, and invalid.
    for (const Values& last : {operands.back(), Values(kSize, typical.back()), {1e-200}, {kNaN}}) {
      operands.back() = last;
      Columns args = operands;
      args[0] = {1};
      expect_no_allocation(mix({likelihood}), args);
      expect_no_allocation(likelihood, {args.begin() + 1, args.end()});

      const Arrays arrays(operands);
      const std::size_t before = allocations;
      mw_family_log_density(family.c_str(), arrays.values.data(), arrays.sizes.data(),
                            arrays.partials.data(), nullptr);
      EXPECT_EQ(allocations, before);
    }
  }
}

}  // namespace
}  // namespace client
