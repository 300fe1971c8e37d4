#include "samplers/checkpoint.h"

#include <cereal/types/map.hpp>
#include <cereal/types/variant.hpp>
#include <string>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

void require_same_model(const Fingerprint& saved, const Fingerprint& given) {
  constexpr const char* kCure = " To carry a run over to a changed model, use a warm start.";
  if (saved.identity != given.identity) {
    fail(MW_ERROR_BYTES, "The checkpoint is for another model: its text or data differ.", kCure);
  }
  if (saved.outline == given.outline) return;
  constexpr std::size_t kShown = 300;
  const auto brief = [](const std::string& text) {
    return text.size() <= kShown ? text : text.substr(0, kShown) + "...";
  };
  fail(MW_ERROR_BYTES, "The checkpoint is for another model. That one has ", brief(saved.outline),
       "; this one has ", brief(given.outline), ".", kCure);
}

Options read_options(Reader& reader, const Options& changes) {
  Options::Given given;
  std::vector<Init> inits;
  reader(given, inits);
  Options options;
  for (auto& [key, value] : given) options.set(key, std::move(value));
  for (Init& init : inits) options.add_init(std::move(init));

  const auto refuse = [](std::string_view what) {
    fail(MW_ERROR_OPTION, "A checkpoint fixes ", what, ", and the given options differ. Only ",
         "\"threads\" and \"progress_interval\" may change.");
  };
  for (const auto& [key, value] : changes.given()) {
    if (key == "threads" || key == "progress_interval") {
      options.set(key, value);
    } else if (value != options.value(key)) {
      refuse(concat("\"", key, "\""));
    }
  }
  if (!changes.inits().empty() && changes.inits() != options.inits()) refuse("the starting values");
  return options;
}

}  // namespace

Bytes save_checkpoint(const Sampler& sampler) {
  return seal(Saved::kCheckpoint, [&](Writer& writer) {
    writer(sampler.model().fingerprint(), sampler.options().given(), sampler.options().inits());
    sampler.save_chains(writer);
  });
}

std::unique_ptr<Sampler> load_checkpoint(const Model& model, const Options& changes,
                                         ByteView bytes) {
  std::unique_ptr<Sampler> sampler;
  unseal(Saved::kCheckpoint, bytes, [&](Reader& reader) {
    Fingerprint fingerprint;
    reader(fingerprint);
    require_same_model(fingerprint, model.fingerprint());
    sampler = std::make_unique<Sampler>(model, read_options(reader, changes));
    sampler->load_chains(reader);
  });
  return sampler;
}

}  // namespace mixwell
