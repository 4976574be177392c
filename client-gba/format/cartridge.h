#pragma once

// In a ROM image the program is followed by this header, the packs end to end, an attachment and
// any art. They always travel with the program that reads them, so they have no version.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/engine/any_world.h"
#include "sim/hash.h"
#include "sim/log/bytes.h"

namespace framelock::gba {

// mGBA may take an image of no more than this for a multiboot program.
inline constexpr std::size_t contents_offset = 256 * std::size_t{1024};
inline constexpr std::size_t max_rom_size = 32 * std::size_t{1024} * 1024;
inline constexpr std::size_t max_packs = 256;

// Says what the ROM does when it is switched on.
enum class Boot : std::uint32_t {
  menu,
  play,           // the first pack, at once
  scripted,       // as `play`, but every button goes to the core and the game never ends
  replay,         // the attachment, which is a save log
  message,        // shows the attachment, which is text
  link,           // the lobby, with no way out to the menu
  link_scripted,  // as `link`, with no countdown, and every button of a game goes to the core
};

struct ContentsHeader {
  std::array<char, 4> magic{'F', 'L', 'C', 'T'};
  Boot boot = Boot::menu;
  std::uint32_t pack_count = 0;
  std::uint32_t first_pack = 0;  // the one to start with
  std::uint32_t packs_size = 0;
  std::uint32_t attachment_size = 0;
  std::uint32_t art_size = 0;
  std::uint32_t art_checksum = 0;
  sim::AnyWorld start{};  // of a replay, which may set it; with no players, each level has its own
  std::uint32_t checksum = 0;  // of the above; packs and logs have their own

  // Returns the offset from the end of this header, which is aligned to a word.
  std::uint64_t art_offset() const {
    return (std::uint64_t{packs_size} + attachment_size + 3) / 4 * 4;
  }

  std::uint32_t expected_checksum() const {
    return sim::Hash{}
        .add_bytes(sim::bytes_of(*this).first(offsetof(ContentsHeader, checksum)))
        .value();
  }
};

}  // namespace framelock::gba
