// The C interface with owning pointers, and exceptions in place of mw_error.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <type_traits>

#include "cli/failure.h"
#include "mixwell.h"

namespace mixwell::cli {

template <class T, void (*free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(free), free>>;

using Bytes = Owned<mw_bytes, mw_bytes_free>;
using Data = Owned<mw_data, mw_data_free>;
using Draws = Owned<mw_draws, mw_draws_free>;
using Loo = Owned<mw_loo, mw_loo_free>;
using Model = Owned<mw_model, mw_model_free>;
using Options = Owned<mw_options, mw_options_free>;
using Program = Owned<mw_program, mw_program_free>;
using Random = Owned<mw_random, mw_random_free>;
using Sampler = Owned<mw_sampler, mw_sampler_free>;

// Throws a Failure if there is an error. A bad option is bad usage.
void throw_if(mw_error* error);

// Calls a function whose last parameter is `mw_error **`.
template <class Result, class... Parameters, class... Arguments>
Result call(Result (*function)(Parameters...), Arguments... arguments) {
  mw_error* error = nullptr;
  if constexpr (std::is_void_v<Result>) {
    function(arguments..., &error);
    throw_if(error);
  } else {
    Result result = function(arguments..., &error);
    throw_if(error);
    return result;
  }
}

inline std::string_view view(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(mw_bytes_data(bytes.get())), mw_bytes_size(bytes.get())};
}

inline const std::uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

}  // namespace mixwell::cli
