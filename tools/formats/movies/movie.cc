#include "tools/formats/movies/movie.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/uuid/detail/sha1.hpp>

namespace framelock::formats {
namespace {

std::string sha1_of(std::span<const std::uint8_t> bytes) {
  boost::uuids::detail::sha1 hash;
  hash.process_bytes(bytes.data(), bytes.size());
  boost::uuids::detail::sha1::digest_type digest;
  hash.get_digest(digest);
  std::string text;
  for (const auto part : digest) text += fmt::format("{:0{}x}", part, 2 * sizeof part);
  return text;
}

}  // namespace

bool Movie::may_be_of(std::span<const std::uint8_t> rom) const {
  constexpr std::size_t title_at = 0xA0;
  if (!rom_sha1.empty()) return rom_sha1 == sha1_of(rom);
  return rom.size() >= title_at + title_and_code.size() &&
         std::ranges::equal(title_and_code, rom.subspan(title_at, title_and_code.size()), {},
                            [](char letter) { return static_cast<std::uint8_t>(letter); });
}

}  // namespace framelock::formats
