#include "tools/formats/movies/movie.h"

#include <sha1.h>

#include <algorithm>
#include <array>

namespace framelock::formats {

bool Movie::may_be_of(std::span<const std::uint8_t> rom) const {
  constexpr std::size_t title_at = 0xA0;
  std::array<char, SHA1_DIGEST_STRING_LENGTH> sha1{};
  if (!rom_sha1.empty()) return rom_sha1 == SHA1Data(rom.data(), rom.size(), sha1.data());
  return rom.size() >= title_at + title_and_code.size() &&
         std::ranges::equal(title_and_code, rom.subspan(title_at, title_and_code.size()), {},
                            [](char letter) { return static_cast<std::uint8_t>(letter); });
}

}  // namespace framelock::formats
