#include "tools/cartridge/rom_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cartridge/art/title.h"
#include "tools/cartridge/program.h"

namespace framelock::cartridge {

using Bytes = std::vector<std::uint8_t>;

Bytes assemble_rom(gba::ContentsHeader header, std::span<const formats::OwnedPack> games,
                   std::span<const std::uint8_t> attachment, const art::Art& art) {
  if (games.size() > gba::max_packs) {
    throw InputError(
        fmt::format("a ROM holds {} pairs of level and tuning, not {}; --tuning picks just one",
                    gba::max_packs, games.size()));
  }
  header.pack_count = games.size();
  for (const formats::OwnedPack& game : games) header.packs_size += game.bytes().size();
  header.attachment_size = attachment.size();
  header.art_size = art.block.size();
  header.art_checksum = sim::Hash{}.add_bytes(art.block).value();
  header.checksum = header.expected_checksum();
  const std::size_t art_at = gba::contents_offset + sizeof header + header.art_offset();
  const std::size_t size = art_at + art.block.size();
  if (size > gba::max_rom_size) {
    throw InputError(fmt::format("the ROM would take {} bytes, and a cartridge holds {}", size,
                                 gba::max_rom_size));
  }

  Bytes rom(embedded::gba_program().begin(), embedded::gba_program().end());
  rom.reserve(size);
  rom.resize(gba::contents_offset);
  const auto append = [&](std::span<const std::uint8_t> bytes) {
    rom.insert(rom.end(), bytes.begin(), bytes.end());
  };
  append(sim::bytes_of(header));
  for (const formats::OwnedPack& game : games) append(game.bytes());
  append(attachment);
  if (!art.block.empty()) rom.resize(art_at);
  append(art.block);
  if (!art.title.empty()) art::name_cartridge(rom, art.title);
  return rom;
}

Bytes game_rom(std::span<const formats::OwnedPack> games, gba::Boot boot, std::size_t first_game,
               const art::Art& art) {
  return assemble_rom({.boot = boot, .first_pack = static_cast<std::uint32_t>(first_game)}, games,
                      {}, art);
}

Bytes error_rom(std::string_view message) {
  return assemble_rom({.boot = gba::Boot::message}, {}, Bytes(message.begin(), message.end()));
}

}  // namespace framelock::cartridge
