#include "tools/cartridge/art/title.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "client-gba/format/art.h"
#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::art {

std::string checked_title(std::string_view typed) {
  std::string title(trim(typed));
  for (std::size_t i = 0; i < title.size(); ++i) {
    const int capital = std::toupper(static_cast<unsigned char>(title[i]));
    if (capital < ' ' || capital > '_') {
      throw InputError(
          fmt::format("--title: the ROM's font lacks character {} of {}; it has A to Z, digits and "
                      "ASCII's punctuation, except `{{|}}~",
                      i + 1, quote(trim(typed))));
    }
    title[i] = static_cast<char>(capital);
  }
  if (title.size() > gba::ArtHeader::max_title) {
    throw InputError(fmt::format("--title has {} characters, and the menu has room for {}",
                                 title.size(), gba::ArtHeader::max_title));
  }
  return title;
}

void name_cartridge(std::span<std::uint8_t> rom, std::string_view title) {
  constexpr std::size_t title_at = 0xA0;
  constexpr std::size_t title_room = 12;
  constexpr std::size_t checksum_at = 0xBD;
  std::ranges::fill(rom.subspan(title_at, title_room), 0);
  std::ranges::copy(title.substr(0, title_room), &rom[title_at]);
  rom[checksum_at] =
      static_cast<std::uint8_t>(-std::accumulate(&rom[title_at], &rom[checksum_at], 0x19));
}

}  // namespace framelock::art
