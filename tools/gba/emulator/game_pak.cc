#include "tools/gba/emulator/game_pak.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace framelock::emulator {
namespace {

constexpr std::size_t megabyte = 1 << 20;

// AGBPrint may lay its buffer and registers over this part of each 16 MB of the ROM.
constexpr std::size_t print_window_bytes = 2 * SIZE_AGB_PRINT;
constexpr std::size_t print_window_period = 16 * megabyte;

void set_allocated(std::uint16_t*& buffer, bool is_wanted) {
  if (is_wanted == (buffer != nullptr)) return;
  mappedMemoryFree(std::exchange(buffer, nullptr), SIZE_AGB_PRINT);
  if (is_wanted) buffer = static_cast<std::uint16_t*>(anonymousMemoryMap(SIZE_AGB_PRINT));
}

}  // namespace

GamePak::GamePak(GBA& gba, RomImage image, bool is_multiboot)
    : gba_(gba), image_(std::move(image)) {
  const ByteView bytes = image_.bytes();
  if (is_multiboot) {
    GBALoadMB(&gba, VFileFromConstMemory(bytes.data(), bytes.size()));
    return;
  }
  // As in mGBA, a ROM of 1 MB shows four times, and one of no chip's size is on a flash cart.
  const std::size_t copies = bytes.size() == megabyte ? 4 : 1;
  const std::size_t size =
      std::has_single_bit(bytes.size()) ? copies * bytes.size() : std::size_t{SIZE_CART0};
  mapping_ = image_.map(size, copies);
  GBAMemory& memory = gba.memory;
  memory.rom = reinterpret_cast<std::uint32_t*>(mapping_.get());
  memory.romSize = size;
  memory.romMask = static_cast<std::uint32_t>(size - 1);
  gba.pristineRomSize = bytes.size();
  gba.romCrc32 = image_.crc32();
  GBAHardwareInit(&memory.hw, reinterpret_cast<std::uint16_t*>(clock_pins().data()));
  GBAVFameDetect(&memory.vfame, memory.rom, size);
}

// mGBA would otherwise free this memory.
GamePak::~GamePak() { gba_.memory.rom = nullptr; }

std::span<std::uint8_t> GamePak::clock_pins() const {
  if (!mapping_) return {};
  return {mapping_.get() + GPIO_REG_DATA, 3 * sizeof(std::uint16_t)};
}

std::vector<std::span<std::uint8_t>> GamePak::print_memory() const {
  std::vector<std::span<std::uint8_t>> parts;
  for (std::uint16_t* buffer : {gba_.memory.agbPrintBuffer, gba_.memory.agbPrintBufferBackup}) {
    if (buffer != nullptr)
      parts.emplace_back(reinterpret_cast<std::uint8_t*>(buffer), SIZE_AGB_PRINT);
  }
  if (parts.empty()) return parts;
  for (std::size_t at = AGB_PRINT_BASE; at < rom().size(); at += print_window_period) {
    parts.push_back(rom().subspan(at, print_window_bytes));
  }
  return parts;
}

void GamePak::restore_under_print_memory() {
  const ByteView bytes = image_.bytes();
  for (std::size_t at = AGB_PRINT_BASE; at < rom().size(); at += print_window_period) {
    for (std::size_t i = at; i < at + print_window_bytes; ++i) {
      rom()[i] = i < bytes.size() ? bytes[i] : 0;
    }
  }
}

void GamePak::save(Bytes& snapshot) const {
  put_all<std::uint8_t>(snapshot, clock_pins());
  put(snapshot, gba_.memory.agbPrintBuffer != nullptr, gba_.memory.agbPrintBufferBackup != nullptr);
  for (const ByteView part : print_memory()) put_all(snapshot, part);
}

void GamePak::load(ByteView& snapshot) {
  take_all(snapshot, clock_pins());
  bool has_buffer = false;
  bool has_backup = false;
  take(snapshot, has_buffer, has_backup);
  if (gba_.memory.agbPrintBuffer != nullptr && !has_buffer) restore_under_print_memory();
  set_allocated(gba_.memory.agbPrintBuffer, has_buffer);
  set_allocated(gba_.memory.agbPrintBufferBackup, has_backup);
  for (const std::span<std::uint8_t> part : print_memory()) take_all(snapshot, part);
}

}  // namespace framelock::emulator
