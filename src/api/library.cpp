#include "api/barrier.h"
#include "simd/isa.h"

using namespace mixwell;

const char* mw_version(void) { return MIXWELL_VERSION; }

const char* mw_instruction_set(mw_error** err) {
  return api::guarded(err, [] { return simd::name_of(simd::active_instruction_set()); });
}

const uint8_t* mw_bytes_data(const mw_bytes* bytes) {
  return bytes ? bytes->bytes.data() : nullptr;
}

size_t mw_bytes_size(const mw_bytes* bytes) { return bytes ? bytes->bytes.size() : 0; }

void mw_bytes_free(mw_bytes* bytes) { delete bytes; }
