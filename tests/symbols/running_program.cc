#include "tests/symbols/running_program.h"

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>

#include <algorithm>
#include <stdexcept>

namespace framelock::testing {

RunningProgram::RunningProgram(const symbols::Symbols& symbols)
    : symbols_(symbols), rom_(symbols.image().cartridge()), core_(GBACoreCreate()) {
  static mLogger silent{.log = [](mLogger*, int, mLogLevel, const char*, va_list) {}};
  mLogSetDefaultLogger(&silent);
  // mGBA guesses that a small ROM may be a multiboot image.
  rom_.resize(1 << 19);
  core_->init(core_);
  mCoreInitConfig(core_, nullptr);
  core_->loadROM(core_, VFileFromConstMemory(rom_.data(), rom_.size()));
  core_->reset(core_);
}

RunningProgram::~RunningProgram() {
  mCoreConfigDeinit(&core_->config);
  core_->deinit(core_);
}

std::uint32_t RunningProgram::read(std::uint32_t address, std::uint32_t size) const {
  if (size == 1) return core_->rawRead8(core_, address, -1);
  return size == 2 ? core_->rawRead16(core_, address, -1) : core_->rawRead32(core_, address, -1);
}

symbols::Registers RunningProgram::registers() const {
  const auto& cpu = *static_cast<const ARMCore*>(core_->cpu);
  const auto bank = [&](RegisterBank which) {
    return symbols::Bank{static_cast<std::uint32_t>(cpu.bankedRegisters[which][0]),
                         static_cast<std::uint32_t>(cpu.bankedRegisters[which][1]),
                         static_cast<std::uint32_t>(cpu.bankedSPSRs[which])};
  };
  symbols::Registers registers{.cpsr = static_cast<std::uint32_t>(cpu.cpsr.packed),
                               .spsr = static_cast<std::uint32_t>(cpu.spsr.packed),
                               .system = bank(BANK_NONE),
                               .irq = bank(BANK_IRQ),
                               .supervisor = bank(BANK_SUPERVISOR)};
  std::copy_n(cpu.gprs, registers.r.size(), registers.r.begin());
  registers.r[ARM_PC] -= cpu.executionMode == MODE_THUMB ? WORD_SIZE_THUMB : WORD_SIZE_ARM;
  return registers;
}

void RunningProgram::step() { core_->step(core_); }

void RunningProgram::run_to_tick(int tick) {
  const symbols::Watch ticks = symbols_.watch({.symbol = "ticks", .type = "s32"});
  for (int count = 0; raw(ticks) != tick; ++count) {
    if (count == 100'000) throw std::runtime_error("the program does not tick");
    step();
  }
}

void RunningProgram::write(const symbols::Patch& patch) {
  std::uint32_t address = patch.address;
  for (const std::uint8_t byte : patch.bytes) core_->rawWrite8(core_, address++, -1, byte);
}

std::optional<std::int64_t> RunningProgram::raw(const symbols::Watch& watch) const {
  return symbols::Reader(*this).read(watch);
}

std::optional<double> RunningProgram::number(const std::string& path) const {
  const symbols::Watch watch = symbols_.watch({.path = path});
  const auto value = raw(watch);
  return value ? std::optional(watch.format().number(*value)) : std::nullopt;
}

}  // namespace framelock::testing
