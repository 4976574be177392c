#include "client-gba/hardware/save_ram.h"

#include <array>

#include "client-gba/hardware/registers.h"

namespace framelock::gba {
namespace {

// Save RAM's bus is 8 bits wide, and code that runs from the cartridge cannot read it.
volatile std::uint8_t* cells() { return memory_at<volatile std::uint8_t>(save_ram_address); }

constinit std::array<std::uint8_t, sim::save_ram_size> copy{};

}  // namespace

std::span<const std::uint8_t> SaveRam::read() {
  for (std::size_t i = 0; i < copy.size(); ++i) copy[i] = cells()[i];
  return copy;
}

bool SaveRam::may_hold_log() { return cells()[0] == sim::LogHeader{}.magic[0]; }

void SaveRam::write(std::size_t offset, std::span<const std::uint8_t> bytes) {
  // mGBA may take the memory for Flash if the first access is a write.
  [[maybe_unused]] const std::uint8_t first = cells()[0];
  for (const std::uint8_t byte : bytes) cells()[offset++] = byte;
}

}  // namespace framelock::gba
