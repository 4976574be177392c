#include "tools/gba/emulator/bad_access_counter.h"

#include <algorithm>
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
  const bool is_save_chip = address - BASE_CART_SRAM < 2U << BASE_OFFSET;
  // What lies past the end of a ROM depends on the cartridge, and on how the file was padded.
  if (is_save_chip || (is_cartridge(address) && (!is_store || is_cartridge_port(address)))) return;
  add(address, size, is_store);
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
  if (dma.nextSource == 0) add(0, 2 << GBADMARegisterGetWidth(dma.reg), false);
}

void BadAccessCounter::add(std::uint32_t address, std::uint32_t size, bool is_store) {
  if (count_ < UINT32_MAX) ++count_;
  if (!std::exchange(is_first_of_tick_, false)) return;
  const auto [pc, lr] = culprit();
  first_ = {address, size, is_store, pc, lr};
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
  put(snapshot, count_, first_.address, first_.size, first_.is_store, first_.pc, first_.lr,
      is_first_of_tick_, dma_starts_, bios_calls_);
}

void BadAccessCounter::load(ByteView& snapshot) {
  take(snapshot, count_, first_.address, first_.size, first_.is_store, first_.pc, first_.lr,
       is_first_of_tick_, dma_starts_, bios_calls_);
}

}  // namespace framelock::emulator
