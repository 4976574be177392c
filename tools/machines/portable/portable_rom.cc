#include "tools/machines/portable/portable_rom.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/protocol.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/provenance.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/machines/portable/cartridge_image.h"

namespace framelock::machines {
namespace {

emulator::ByteView checked_image(std::string_view name, emulator::ByteView bytes) {
  if (bytes.size() > emulator::max_rom_bytes) {
    throw InputError(fmt::format("{} is over {} MiB, which no GBA cartridge holds", quote(name),
                                 emulator::max_rom_bytes >> 20));
  }
  if (!has_cartridge_header(bytes)) {
    throw InputError(
        fmt::format("{} is not a GBA ROM; choose a .gba file, and unzip it first if it is zipped",
                    quote(name)));
  }
  return bytes;
}

// A replay can name only a file that ends in .gba, and that has none of these characters.
std::string name_for_replay(std::string_view name) {
  std::string usable(name);
  std::ranges::replace_if(
      usable, [](char c) { return (c >= 0 && c < ' ') || c == '"' || c == '/' || c == '\\'; }, '_');
  return lowered(usable).ends_with(".gba") ? usable : usable + ".gba";
}

Startup bare_startup(std::string_view name, emulator::ByteView image) {
  const TickRule tick{{emulator::SyncRule::Kind::frame}};
  return {.start = start_digest(settings_digest(tick, 0, ""), formats::InputSummary().digest()),
          .is_multiboot = needs_multiboot(image),
          .tick = tick,
          .game_file = name_for_replay(name)};
}

}  // namespace

PortableRom::PortableRom(std::string_view name, emulator::ByteView bytes)
    : PortableRom(name, bytes, bare_startup(name, checked_image(name, bytes))) {}

PortableRom::PortableRom(std::string_view name, emulator::ByteView bytes, Startup how)
    : image(checked_image(name, bytes)),
      startup(std::move(how)),
      identity{
          .name = std::string(name),
          .digest = formats::digest_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()}),
          .emulator = emulator::emulator_version(),
          .cable_version = emulator::cable_version,
          .start = startup.start} {}

std::string startup_for_room(const Startup& startup) {
  std::string bytes = startup.bytes();
  if (bytes.size() <= protocol::max_startup_bytes) return bytes;
  throw InputError(
      fmt::format("the game's set-up takes {} KiB, and a room gives a browser at most {}",
                  bytes.size() >> 10, protocol::max_startup_bytes >> 10));
}

formats::Scenario PortableRom::scenario_with(std::span<const std::string> saves) const {
  formats::Scenario scenario{.game_path = startup.game_file, .keys = startup.key_lines};
  scenario.seat(saves);
  return scenario;
}

}  // namespace framelock::machines
