// Draws as bytes, exactly, with their notes and kept warm-up.
#pragma once

#include "draws/draws.h"
#include "support/bytes.h"

namespace mixwell {

Bytes save_draws(const Draws& draws);

// Fails with MW_ERROR_BYTES unless the bytes are whole and their parts fit together.
Draws load_draws(ByteView bytes);

}  // namespace mixwell
