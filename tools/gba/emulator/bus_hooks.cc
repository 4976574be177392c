#include "tools/gba/emulator/bus_hooks.h"

#include <array>
#include <bit>

namespace framelock::emulator {

std::uint32_t without_mirror(std::uint32_t address) {
  constexpr std::uint32_t sprite_tiles = BASE_VRAM + 0x1'0000;
  switch (address >> BASE_OFFSET) {
    case REGION_WORKING_RAM: return BASE_WORKING_RAM + address % SIZE_WORKING_RAM;
    case REGION_WORKING_IRAM: return BASE_WORKING_IRAM + address % SIZE_WORKING_IRAM;
    case REGION_PALETTE_RAM: return BASE_PALETTE_RAM + address % SIZE_PALETTE_RAM;
    case REGION_OAM: return BASE_OAM + address % SIZE_OAM;
    case REGION_VRAM:
      return address % 0x2'0000 < SIZE_VRAM ? BASE_VRAM + address % 0x2'0000
                                            : sprite_tiles + address % 0x8000;
    default: return address;
  }
}

BusHooks::BusHooks(ARMCore& cpu, ARMMemory& bus, Handler handler)
    : mCPUComponent{}, cpu_(cpu), usual_(bus), handler_(std::move(handler)) {
  cpu.components[CPU_COMPONENT_MISC_1] = this;
  bus.load32 = on_load<&ARMMemory::load32, 4>;
  bus.load16 = on_load<&ARMMemory::load16, 2>;
  bus.load8 = on_load<&ARMMemory::load8, 1>;
  bus.store32 = on_store<&ARMMemory::store32>;
  bus.store16 = on_store<&ARMMemory::store16>;
  bus.store8 = on_store<&ARMMemory::store8>;
  bus.loadMultiple = on_many<&ARMMemory::loadMultiple, false>;
  bus.storeMultiple = on_many<&ARMMemory::storeMultiple, true>;
}

BusHooks::~BusHooks() { cpu_.components[CPU_COMPONENT_MISC_1] = nullptr; }

const ARMMemory& BusHooks::report(ARMCore* cpu, BusAccess access) {
  const BusHooks& hooks = *static_cast<BusHooks*>(cpu->components[CPU_COMPONENT_MISC_1]);
  // The bus ignores the low bits of an address that is not aligned.
  access.address = without_mirror(access.address) & ~((access.size - 1) % 4);
  const GBA& gba = *reinterpret_cast<const GBA*>(cpu->master);
  if (gba.performingDMA != 0) access.dma_channel = gba.performingDMA >> 1;
  hooks.handler_(access);
  return hooks.usual_;
}

// The BIOS's RegisterRamReset blanks the screen over the bus, and then clears memory without it.
void BusHooks::report_ram_reset(ARMCore* cpu) {
  constexpr std::uint32_t kept_by_bios = 0x200;
  constexpr std::array<BusAccess, 5> cleared{
      {{BASE_WORKING_RAM, SIZE_WORKING_RAM, true},
       {BASE_WORKING_IRAM, SIZE_WORKING_IRAM - kept_by_bios, true},
       {BASE_PALETTE_RAM, SIZE_PALETTE_RAM, true},
       {BASE_VRAM, SIZE_VRAM, true},
       {BASE_OAM, SIZE_OAM, true}}};
  const std::uint32_t opcode = opcode_at(*cpu, running_address(*cpu), is_in_thumb(*cpu));
  if (is_in_thumb(*cpu) ? opcode != 0xDF01 : (opcode >> 16 & 0xFFF) != 0xF01) return;
  for (std::size_t bit = 0; bit < cleared.size(); ++bit) {
    if ((cpu->gprs[0] >> bit & 1) != 0) report(cpu, cleared[bit]);
  }
}

template <auto Usual, std::uint32_t Size>
std::uint32_t BusHooks::on_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  return (report(cpu, {address, Size}).*Usual)(cpu, address, cycles);
}

template <auto Usual, class Number>
void BusHooks::on_store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles) {
  if (address - BASE_IO == REG_DISPCNT) report_ram_reset(cpu);
  (report(cpu, {address, sizeof value, true}).*Usual)(cpu, address, value, cycles);
}

template <auto Usual, bool IsStore>
std::uint32_t BusHooks::on_many(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                                int* cycles) {
  const std::uint32_t size = 4 * std::popcount(static_cast<unsigned>(mask));
  const std::uint32_t lowest = lowest_address(base, mask, direction);
  return (report(cpu, {lowest, size, IsStore}).*Usual)(cpu, base, mask, direction, cycles);
}

}  // namespace framelock::emulator
