#pragma once

#include <span>
#include <string>
#include <string_view>

#include "net/protocol/rom.h"
#include "tools/gba/emulator/rom_image.h"
#include "tools/machines/portable/startup.h"

namespace framelock::machines {

// A user's ROM as a browser knows it. It is to a browser what a LinkedRom is to a window.
struct PortableRom {
  // These throw InputError unless the image is a GBA ROM. The first plays it as a bare .gba.
  PortableRom(std::string_view name, emulator::ByteView bytes);
  PortableRom(std::string_view name, emulator::ByteView bytes, Startup how);

  // Returns what a replay must name, with a console for each save.
  formats::Scenario scenario_with(std::span<const std::string> saves) const;

  emulator::RomImage image;
  Startup startup;
  protocol::RomIdentity identity;
};

// Returns the start-up's bytes. Throws InputError if they are more than a room holds.
std::string startup_for_room(const Startup& startup);

}  // namespace framelock::machines
