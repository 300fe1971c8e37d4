#include "cli/checkpoint.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstddef>
#include <cstring>

namespace mixwell::cli {
namespace {

// The file is these two, then records: the preface, the sampler, and each portion of draws.
constexpr std::string_view kMagic = "Checkpoint of mixwell sample, ";
constexpr std::string_view kFormat = "format 2\n";

// Stored as it lies in memory, which is the same on every supported processor.
struct Preface {
  RunState state;
  std::uint64_t portions = 0;
  std::uint64_t checksum = 0;  // of the above; the other records have their own
};

std::uint64_t checksum_of(const Preface& preface) {
  return XXH32(&preface, offsetof(Preface, checksum), 0);
}

}  // namespace

bool is_checkpoint(const std::string& path) {
  return File(path, "rb").read(kMagic.size()) == kMagic;
}

void save_checkpoint(const std::string& path, const RunState& state, const mw_sampler* sampler,
                     Portions& portions) {
  Preface preface{state, portions.size()};
  preface.checksum = checksum_of(preface);
  PendingFile pending(path);
  File file = pending.open();
  file.write(kMagic);
  file.write(kFormat);
  file.write_record({reinterpret_cast<const char*>(&preface), sizeof preface});
  file.write_record(view(Bytes(call(mw_sampler_save, sampler))));
  portions.write_records(file);
  file.sync();
  file.close();
  pending.commit();
}

Checkpoint::Checkpoint(const std::string& path) : path_(path), file_(path, "rb") {
  if (file_.read(kMagic.size()) != kMagic || file_.read(kFormat.size()) != kFormat) {
    throw Failure(path + " is not a checkpoint that this version of Mixwell reads.");
  }
  const std::string record = file_.read_record();
  Preface preface;
  if (record.size() == sizeof preface) std::memcpy(&preface, record.data(), sizeof preface);
  if (preface.checksum != checksum_of(preface)) {
    throw Failure(path + " was altered: its checksum does not match.");
  }
  state_ = preface.state;
  portions_ = preface.portions;
}

Sampler Checkpoint::restore(const mw_model* model, const mw_options* options, Portions& portions) {
  try {
    const std::string saved = file_.read_record();
    Sampler sampler(call(mw_sampler_load, model, options, as_bytes(saved), saved.size()));
    for (std::uint64_t i = 0; i < portions_; ++i) portions.add(load_portion(file_.read_record()));
    return sampler;
  } catch (const Failure& failure) {
    throw Failure("Cannot resume from " + path_ + ". " + failure.what(), failure.status);
  }
}

}  // namespace mixwell::cli
