#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/rom_image.h"

namespace framelock::emulator {

// One console's ROM, in its cartridge slot or sent to its RAM by multiboot. mGBA's own loader would
// copy the ROM for each console, and takes some small cartridges for multiboot images.
class GamePak {
 public:
  // Make this before the board is reset. The board must outlive it.
  GamePak(GBA& gba, RomImage image, bool is_multiboot);
  ~GamePak();
  GamePak(const GamePak&) = delete;
  GamePak& operator=(const GamePak&) = delete;

  // Returns all of the ROM that the bus can reach, which is nothing for multiboot.
  std::span<std::uint8_t> rom() const { return {mapping_.get(), gba_.memory.romSize}; }

  // A snapshot holds what a game can change: the pins of the clock, and AGBPrint's buffers.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  std::span<std::uint8_t> clock_pins() const;
  std::vector<std::span<std::uint8_t>> print_memory() const;
  void restore_under_print_memory();

  GBA& gba_;
  RomImage image_;
  RomImage::Mapping mapping_;
};

}  // namespace framelock::emulator
