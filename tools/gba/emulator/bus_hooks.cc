#include "tools/gba/emulator/bus_hooks.h"

#include <bit>

namespace framelock::emulator {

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

const ARMMemory& BusHooks::report(ARMCore* cpu, const BusAccess& access) {
  const BusHooks& hooks = *static_cast<BusHooks*>(cpu->components[CPU_COMPONENT_MISC_1]);
  hooks.handler_(access);
  return hooks.usual_;
}

template <auto Usual, std::uint32_t Size>
std::uint32_t BusHooks::on_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  return (report(cpu, {address, Size}).*Usual)(cpu, address, cycles);
}

template <auto Usual, class Number>
void BusHooks::on_store(ARMCore* cpu, std::uint32_t address, Number value, int* cycles) {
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
