#include "support/archive.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <boost/interprocess/streams/bufferstream.hpp>
#include <sstream>
#include <string_view>

#include "support/error.h"

namespace mixwell {
namespace {

// "Mixwell", the kind (1 byte), the version (4), the body's size (8), the body, an XXH32 of all
// that.
constexpr std::string_view kMagic = "Mixwell";
constexpr std::size_t kKindAt = 7;
constexpr std::size_t kVersionAt = 8;
constexpr std::size_t kSizeAt = 12;
constexpr std::size_t kBodyAt = 20;
constexpr std::size_t kChecksumSize = 4;
constexpr std::uint32_t kFormatVersion = 1;

std::string_view describe(Saved kind) {
  switch (kind) {
    case Saved::kCheckpoint: return "a checkpoint";
    case Saved::kWarmStart: return "a warm start";
    case Saved::kDraws: return "draws";
  }
  return "something unknown";
}

std::uint32_t checksum(ByteView bytes) {
  return XXH32(bytes.data(), bytes.size() - kChecksumSize, 0);
}

ByteView checked_body(Saved kind, ByteView bytes) {
  if (bytes.size() < kMagic.size() || !std::equal(kMagic.begin(), kMagic.end(), bytes.begin())) {
    fail(MW_ERROR_BYTES, "These bytes are not ", describe(kind), " saved by Mixwell.");
  }
  if (bytes.size() < kBodyAt + kChecksumSize)
    fail(MW_ERROR_BYTES, "The saved bytes are truncated.");
  const ByteView body = bytes.subspan(kBodyAt, bytes.size() - kBodyAt - kChecksumSize);
  const std::uint64_t size = boost::endian::load_little_u64(&bytes[kSizeAt]);
  if (size != body.size()) {
    fail(MW_ERROR_BYTES, "The saved bytes are ", size > body.size() ? "truncated" : "too long",
         ": their body has ", counted(body.size(), "byte"), " and should have ", size, ".");
  }
  if (checksum(bytes) != boost::endian::load_little_u32(bytes.last(kChecksumSize).data())) {
    fail(MW_ERROR_BYTES, "The saved bytes were altered: their checksum does not match.");
  }
  if (const auto found = static_cast<Saved>(bytes[kKindAt]); found != kind) {
    fail(MW_ERROR_BYTES, "These bytes hold ", describe(found), ", not ", describe(kind), ".");
  }
  if (const std::uint32_t version = boost::endian::load_little_u32(&bytes[kVersionAt]);
      version != kFormatVersion) {
    fail(MW_ERROR_BYTES, "These bytes have format version ", version, " and this Mixwell reads ",
         kFormatVersion, ". Use a newer Mixwell.");
  }
  return body;
}

}  // namespace

Bytes seal(Saved kind, const std::function<void(Writer&)>& write) {
  std::ostringstream stream;
  Writer writer(stream, Writer::Options::LittleEndian());
  write(writer);
  const std::string_view body = stream.view();

  Bytes bytes(kBodyAt + body.size() + kChecksumSize);
  std::copy(kMagic.begin(), kMagic.end(), bytes.data());
  bytes[kKindAt] = static_cast<std::uint8_t>(kind);
  boost::endian::store_little_u32(&bytes[kVersionAt], kFormatVersion);
  boost::endian::store_little_u64(&bytes[kSizeAt], body.size());
  std::copy(body.begin(), body.end(), &bytes[kBodyAt]);
  boost::endian::store_little_u32(&bytes[kBodyAt + body.size()], checksum(bytes));
  return bytes;
}

void unseal(Saved kind, ByteView bytes, const std::function<void(Reader&)>& read) {
  const ByteView body = checked_body(kind, bytes);
  boost::interprocess::ibufferstream stream(reinterpret_cast<const char*>(body.data()),
                                            body.size());
  try {
    Reader reader(stream);
    read(reader);
  } catch (const cereal::Exception&) {
    require_consistent(false);
  }
}

void require_consistent(bool condition) {
  if (!condition) fail(MW_ERROR_BYTES, "The saved bytes are damaged: their parts do not fit.");
}

}  // namespace mixwell
