// Saved bytes: a header that names the kind and format version, cereal's portable binary encoding,
// and a checksum. A type takes part through `template <class Archive> void serialize(Archive&)`.
#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <cstdint>
#include <functional>

#include "support/bytes.h"

namespace mixwell {

using Writer = cereal::PortableBinaryOutputArchive;
using Reader = cereal::PortableBinaryInputArchive;

enum class Saved : std::uint8_t { kCheckpoint = 1, kWarmStart = 2, kDraws = 3 };

Bytes seal(Saved kind, const std::function<void(Writer&)>& write);

// Fails with MW_ERROR_BYTES, naming the cause, unless `bytes` are whole and of this kind.
void unseal(Saved kind, ByteView bytes, const std::function<void(Reader&)>& read);

// For readers: what was read must fit together, even when the checksum is right.
void require_consistent(bool condition);

}  // namespace mixwell
