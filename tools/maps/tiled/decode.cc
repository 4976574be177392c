// The encodings of a layer's data.

#include <fmt/core.h>
#include <google/protobuf/stubs/strutil.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

Gids from_csv(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  Gids gids;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::size_t comma = std::min(rest.find(','), rest.size());
    const std::string_view cell = trim(rest.substr(0, comma));
    const auto gid = parse_integer(cell);
    if (!gid) throw InputError(fmt::format("{} is not a tile id", quote(cell)));
    gids.push_back(to_gid(static_cast<double>(*gid)));
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  return gids;
}

// Each fills `out` exactly or fails, so a small file cannot swell past its stated size.
bool inflate_into(std::string_view packed, std::span<std::byte> out) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  const bool ended =
      inflateInit2(&stream, zlib_or_gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return ended && stream.avail_out == 0;
}

bool unpack_into(std::string_view packed, std::string_view compression, std::span<std::byte> out) {
  if (compression == "zlib" || compression == "gzip") return inflate_into(packed, out);
  if (compression == "zstd") {
    return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == out.size();
  }
  if (!compression.empty())
    throw InputError(fmt::format("unknown compression {}", quote(compression)));
  if (packed.size() == out.size()) std::memcpy(out.data(), packed.data(), out.size());
  return packed.size() == out.size();
}

Gids from_base64(const Chunk& chunk, std::size_t count) {
  std::string packed;
  if (!google::protobuf::Base64Unescape(chunk.text, &packed))
    throw InputError("its data is not base64");
  Gids gids(count);
  if (!unpack_into(packed, chunk.compression, std::as_writable_bytes(std::span(gids)))) {
    throw InputError(
        fmt::format("its data is damaged, or is not {} by {} tiles", chunk.width, chunk.height));
  }
  return gids;
}

Gids decode(const Chunk& chunk) {
  const auto count = static_cast<std::size_t>(chunk.width * chunk.height);
  if (chunk.encoding == "base64") return from_base64(chunk, count);
  if (!chunk.encoding.empty() && chunk.encoding != "csv") {
    throw InputError(fmt::format("unknown encoding {}", quote(chunk.encoding)));
  }
  Gids gids = chunk.encoding.empty() ? chunk.gids : from_csv(chunk.text);
  if (gids.size() != count) {
    throw InputError(fmt::format("it has {}, not {} by {}", counted(gids.size(), "tile"),
                                 chunk.width, chunk.height));
  }
  return gids;
}

}  // namespace

std::uint32_t to_gid(double value) {
  if (value != std::floor(value) || value < 0 ||
      value > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError(fmt::format("{} is not a tile id", value));
  }
  return static_cast<std::uint32_t>(value);
}

Patch patch_of(Chunk chunk, std::int64_t column, std::int64_t row, std::size_t line) {
  Patch patch{column, row, chunk.width, chunk.height, {}, line};
  patch.decode = [encoded = std::move(chunk)] { return decode(encoded); };
  return patch;
}

}  // namespace framelock::maps::tiled
