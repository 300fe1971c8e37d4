#include "api/barrier.h"
#include "api/draws.h"
#include "api/sampler.h"
#include "io/characters.h"
#include "io/stan_csv_reader.h"
#include "io/stan_csv_writer.h"

using namespace mixwell;
using namespace mixwell::api;

mw_bytes* mw_draws_to_csv(const mw_draws* draws, size_t chain, uint32_t parts, size_t total,
                          const mw_sampler* sampler, const char* model_name, mw_error** err) {
  const auto write = [&](const Sampler* run) {
    const Draws& contents = required_draws(draws);
    contents.require_chain(chain);
    if (parts > MW_CSV_ALL) fail(MW_ERROR_ARGUMENT, "The parts must be made of MW_CSV_ flags.");
    if (parts == MW_CSV_ALL ? total != contents.count : total < contents.count) {
      fail(MW_ERROR_ARGUMENT, "The total is ", total, ", but the chain has ",
           counted(contents.count, "draw"), ".");
    }
    std::string text;
    if (parts & MW_CSV_HEAD) {
      text = io::csv_head(contents, chain, total, run, model_name ? model_name : "model");
    }
    if (parts & MW_CSV_ROWS) text += io::csv_rows(contents, chain);
    if (parts & MW_CSV_END) text += io::csv_end(contents);
    return new mw_bytes{{text.begin(), text.end()}};
  };
  if (sampler == nullptr) return guarded(err, [&] { return write(nullptr); });
  return exclusively(sampler, err, [&](const Sampler& run) { return write(&run); });
}

mw_draws* mw_draws_from_csv(const char* text, size_t size, mw_error** err) {
  return guarded(err, [&] {
    constexpr std::string_view kOrigin = "the text";
    const std::string utf8 =
        io::to_utf8({required_array(text, size, "text").data(), size}, kOrigin);
    return new mw_draws(io::read_stan_csv(utf8, kOrigin));
  });
}

mw_draws* mw_draws_from_csv_files(const char* const* paths, size_t count, mw_error** err) {
  return guarded(err, [&] {
    return new mw_draws(io::read_stan_csv_files(required_pointers(paths, count, "paths")));
  });
}
