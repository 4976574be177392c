#include <zlib.h>

#include <algorithm>
#include <utility>

#include "tools/emulator/console.h"
#include "tools/emulator/mgba.h"
#include "tools/emulator/sentry.h"

namespace framelock::emulator {
namespace {

// What mGBA's own state leaves out or restores inexactly, such as the word that waits to be sent.
template <class Visit>
void visit_unsaved(GBA& gba, Sentry& sentry, Visit visit) {
  visit(sentry.state, gba.memory.io, gba.memory.hw.rtc, gba.sio.siocnt, gba.sio.rcnt, gba.sio.mode,
        gba.keysActive, gba.lastJump, gba.bus, gba.video.shouldStall, gba.debug, gba.debugFlags,
        gba.debugString);
}

std::span<std::uint8_t> save_chip(const GBA& gba) {
  const GBASavedata& chip = gba.memory.savedata;
  return {chip.data, chip.data == nullptr ? 0 : mgba().GBASavedataSize(&chip)};
}

// The clock's pins lie over the ROM's bytes, which may be code. mGBA 0.10.5 zeroes them on loading.
std::span<std::uint16_t> clock_pins(const GBA& gba) {
  return {gba.memory.hw.gpioBase, gba.memory.rom == nullptr ? 0U : 3U};
}

}  // namespace

void Console::save(Bytes& snapshot) const {
  const Sentry::Duty nobody(nullptr);
  GBA& gba = board_of(*core_);
  mgba_state_.resize(core_->stateSize(core_.get()));
  core_->saveState(core_.get(), mgba_state_.data());
  put_all<std::uint8_t>(snapshot, mgba_state_);
  visit_unsaved(gba, *sentry_, [&](const auto&... parts) { put(snapshot, parts...); });
  put_all<std::uint16_t>(snapshot, clock_pins(gba));
  put_all<std::uint8_t>(snapshot, save_chip(gba));
}

void Console::load(ByteView& snapshot) {
  const Sentry::Duty nobody(nullptr);
  GBA& gba = board_of(*core_);
  const bool had_chip = !save_chip(gba).empty();
  mgba_state_.resize(core_->stateSize(core_.get()));
  take_all(snapshot, std::span(mgba_state_));
  // Loading writes to the port's registers, which must start no transfer.
  const GBASIODriverSet drivers = std::exchange(gba.sio.drivers, {});
  gba.sio.activeDriver = nullptr;
  core_->loadState(core_.get(), mgba_state_.data());
  visit_unsaved(gba, *sentry_, [&](auto&... parts) { take(snapshot, parts...); });
  take_all(snapshot, clock_pins(gba));
  gba.sio.drivers = drivers;
  gba.sio.activeDriver = driver_for_mode(gba.sio);
  // The chip is only fitted when the game first reaches for it.
  if (had_chip && save_chip(gba).empty()) insert_save_ram();
  take_all(snapshot, save_chip(gba));
}

std::uint32_t Console::checksum() const {
  const GBA& gba = board_of(*core_);
  uLong sum = crc32(0, reinterpret_cast<const Bytef*>(gba.cpu->gprs), sizeof gba.cpu->gprs);
  sum = crc32(sum, reinterpret_cast<const Bytef*>(gba.memory.iwram), SIZE_WORKING_IRAM);
  return crc32(sum, reinterpret_cast<const Bytef*>(gba.memory.wram), SIZE_WORKING_RAM);
}

}  // namespace framelock::emulator
