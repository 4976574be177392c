#include "tools/gba/emulator/bad_access_counter.h"

#include <algorithm>
#include <span>
#include <utility>

namespace framelock::emulator {
namespace {

// The BIOS keeps this much on the supervisor's stack during a call.
constexpr std::uint32_t bios_frame_bytes = 16;

bool is_cartridge(std::uint32_t address) {
  return address >= BASE_CART0 && address < BASE_CART_SRAM;
}

// Games write to these on purpose, whether or not the cartridge has the device.
bool is_cartridge_port(std::uint32_t address) {
  struct Port {
    std::uint32_t first;
    std::uint32_t bytes;
  };
  static constexpr std::array<Port, 3> ports{{
      {0x0800'00C4, 6},                   // the pins of a clock, a sensor or a rumble motor
      {0x09FC'0000, 0x4'0000},            // AGBPrint, and the registers of flash carts
      {BASE_CART2_EX, 1 << BASE_OFFSET},  // an EEPROM
  }};
  return std::ranges::any_of(ports, [&](Port port) { return address - port.first < port.bytes; });
}

// A flash cart takes commands at these places in a sector. They hide the ROM, so the code that
// gives them runs from RAM.
bool is_flash_command(const GBA& gba, std::uint32_t address, std::uint32_t size) {
  static constexpr std::array<std::uint32_t, 6> offsets{0, 2, 0xAA, 0x554, 0x555, 0xAAA};
  const int code = gba.memory.activeRegion;
  return size <= 2 && gba.performingDMA == 0 &&
         (code == REGION_WORKING_RAM || code == REGION_WORKING_IRAM) &&
         std::ranges::find(offsets, address % 0x1000) != offsets.end();
}

// If maxmod mixes before its first vertical blank, as it does in many games, it writes that frame's
// silence through a null pointer. Its mixer is known by the instructions that store a sample.
bool is_maxmod_starting(const GBA& gba, std::uint32_t address) {
  constexpr std::uint32_t join_samples = 0xE185'5407;  // orr r5, r5, r7, lsl #8
  constexpr std::uint32_t store_left = 0xE0C2'50B2;    // strh r5, [r2], #2
  constexpr std::uint32_t store_right = 0xE0C3'50B2;   // strh r5, [r3], #2
  if (address >= SIZE_BIOS || gba.performingDMA != 0 || is_in_thumb(*gba.cpu)) return false;
  const std::uint32_t pc = running_address(*gba.cpu);
  const std::uint32_t store = opcode_at(*gba.cpu, pc, false);
  return (store == store_left || store == store_right) &&
         opcode_at(*gba.cpu, pc - WORD_SIZE_ARM, false) == join_samples;
}

bool is_excused(const GBA& gba, std::uint32_t address, std::uint32_t size, bool is_store) {
  if (is_in_save_region(address)) return true;
  if (!is_cartridge(address)) return is_store && is_maxmod_starting(gba, address);
  // What lies past the end of a ROM depends on the cartridge, and on how the file was padded.
  return !is_store || is_cartridge_port(address) || is_flash_command(gba, address, size);
}

}  // namespace

void BadAccessCounter::note_log(int category, mLogLevel level, const char* format,
                                va_list arguments) {
  static const int memory = mLogCategoryById("gba.memory");
  static const int bios = mLogCategoryById("gba.bios");
  static const int dma = mLogCategoryById("gba.dma");
  if (category == memory && (level == mLOG_GAME_ERROR || level == mLOG_STUB)) {
    note_memory_error(format, arguments);
  } else if (category == bios && level == mLOG_GAME_ERROR) {
    note_bios_error(format);
  } else if (category == bios && level == mLOG_DEBUG) {
    bios_calls_[bios_depth(0)] = running_instruction();
  } else if (category == dma && level == mLOG_INFO) {
    note_dma_start(va_arg(arguments, int));
  }
}

// The messages are like "Bad memory Store16: 0x%08X" and "Cannot Store8 to OAM: 0x%08X".
void BadAccessCounter::note_memory_error(std::string_view format, va_list arguments) {
  const bool is_store = format.find(" Store") != std::string_view::npos;
  if (!is_store && format.find(" Load") == std::string_view::npos) return;
  const char bits = format[format.find_first_of("138")];
  const std::uint32_t size = bits == '8' ? 1 : bits == '1' ? 2 : 4;
  const std::uint32_t address = va_arg(arguments, std::uint32_t);
  if (!is_excused(gba_, address, size, is_store)) add(address, size, is_store);
}

// The BIOS refuses to copy or unpack from its own region, and so from a null pointer.
void BadAccessCounter::note_bios_error(std::string_view format) {
  const bool is_refused = format.starts_with("Cannot CpuSet") ||
                          (format.starts_with("Bad ") && format.ends_with(" source"));
  if (is_refused) add(gba_.cpu->gprs[0], 4, false);
}

// mGBA turns a source that the channel cannot reach into null, and then reads nothing.
void BadAccessCounter::note_dma_start(int channel) {
  dma_starts_[channel] = culprit();
  const GBADMA& dma = gba_.memory.dma[channel];
  // Sound drivers start their channels before they have a buffer.
  const bool feeds_sound = GBADMARegisterGetTiming(dma.reg) == GBA_DMA_TIMING_CUSTOM;
  if (dma.nextSource == 0 && !feeds_sound) add(0, 2 << GBADMARegisterGetWidth(dma.reg), false);
}

void BadAccessCounter::add(std::uint32_t address, std::uint32_t size, bool is_store) {
  for (Tally& tally : std::span(tallies_).first(is_store ? 2 : 1)) {
    if (tally.count < UINT32_MAX) ++tally.count;
    if (!std::exchange(tally.is_first_of_tick, false)) continue;
    const auto [pc, lr] = culprit();
    tally.first = {address, size, is_store, pc, lr};
    for (std::uint32_t at = gba_.cpu->gprs[ARM_SP] & ~3U;
         std::uint32_t & word : tally.first.stack) {
      if (is_work_ram(at)) word = GBAView32(gba_.cpu, at);
      at += sizeof word;
    }
  }
}

BadAccessCounter::Culprit BadAccessCounter::culprit() const {
  if (gba_.performingDMA != 0) return dma_starts_[gba_.performingDMA >> 1];
  const bool is_in_call =
      gba_.memory.activeRegion == REGION_BIOS && gba_.cpu->privilegeMode == MODE_SYSTEM;
  return is_in_call ? bios_calls_[bios_depth(bios_frame_bytes)] : running_instruction();
}

BadAccessCounter::Culprit BadAccessCounter::running_instruction() const {
  const ARMCore& cpu = *gba_.cpu;
  return {running_address(cpu), static_cast<std::uint32_t>(cpu.gprs[ARM_LR])};
}

std::size_t BadAccessCounter::bios_depth(std::uint32_t pushed_bytes) const {
  const ARMCore& cpu = *gba_.cpu;
  const std::uint32_t stack_pointer = cpu.privilegeMode == MODE_SUPERVISOR
                                          ? cpu.gprs[ARM_SP]
                                          : cpu.bankedRegisters[BANK_SUPERVISOR][0];
  return (stack_pointer + pushed_bytes) / bios_frame_bytes % bios_calls_.size();
}

void BadAccessCounter::save(Bytes& snapshot) const {
  for (const auto& [count, first, is_first_of_tick] : tallies_) {
    put(snapshot, count, first.address, first.size, first.is_store, first.pc, first.lr, first.stack,
        is_first_of_tick);
  }
  put(snapshot, dma_starts_, bios_calls_);
}

void BadAccessCounter::load(ByteView& snapshot) {
  for (auto& [count, first, is_first_of_tick] : tallies_) {
    take(snapshot, count, first.address, first.size, first.is_store, first.pc, first.lr,
         first.stack, is_first_of_tick);
  }
  take(snapshot, dma_starts_, bios_calls_);
}

}  // namespace framelock::emulator
