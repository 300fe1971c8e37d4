// A sampler as bytes: its model's fingerprint, its options and its chains.
#pragma once

#include <memory>

#include "samplers/sampler.h"
#include "support/bytes.h"

namespace mixwell {

Bytes save_checkpoint(const Sampler& sampler);

// `changes` may set the options that do not affect the draws, and repeat the others.
std::unique_ptr<Sampler> load_checkpoint(const Model& model, const Options& changes,
                                         ByteView bytes);

}  // namespace mixwell
