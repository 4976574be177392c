// A snapshot holds mGBA's structs as they are, and not its own state format, which leaves out much
// of the sound hardware and is restored by writes with side effects. So all is saved unless it is
// listed here, and two consoles in one state give the same bytes.

#include <array>
#include <cstddef>
#include <tuple>

#include "tools/gba/emulator/console.h"
#include "tools/gba/emulator/cpu_hooks.h"
#include "tools/gba/emulator/crc32.h"
#include "tools/gba/emulator/game_pak.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/overlay_tracker.h"
#include "tools/gba/emulator/save_chip.h"

namespace framelock::emulator {
namespace {

constexpr std::size_t work_ram_bytes = SIZE_WORKING_RAM + SIZE_WORKING_IRAM;  // in one block

// These members tie a board to its own memory and to the host. A snapshot has zeros there.
auto wiring_of(GBA& gba) {
  auto& memory = gba.memory;
  auto& chip = memory.savedata;
  auto& video = gba.video;
  auto& audio = gba.audio;
  return std::tie(
      gba.d, gba.cpu, gba.timing.root, gba.timing.relativeCycles, gba.timing.nextEvent,
      gba.irqEvent, gba.timers[0].event, gba.timers[1].event, gba.timers[2].event,
      gba.timers[3].event, gba.rtcSource, gba.mbVf, gba.coreCallbacks,  //
      memory.bios, memory.wram, memory.iwram, memory.rom, memory.hw.p, memory.hw.gpioBase,
      memory.ereader.p, memory.ereader.dots, memory.dmaEvent, memory.agbPrintBuffer,
      memory.agbPrintBufferBackup,                                                                //
      chip.data, chip.currentBank, chip.vf, chip.gpio, chip.timing, chip.dust,                    //
      video.p, video.renderer, video.vram, video.event, video.frameskip, video.frameskipCounter,  //
      audio.p, audio.sampleEvent, audio.lastLeft, audio.lastRight, audio.clock, audio.psg.timing,
      audio.psg.left, audio.psg.right, audio.psg.nr52, audio.psg.frameEvent,
      audio.psg.sampleEvent,  //
      gba.sio.p, gba.sio.drivers, gba.sio.activeDriver, gba.sio.gbp);
}

// These pointers change as a game runs, so they are state.
template <class Visitor>
void visit_pointers(GBA& gba, Visitor visit) {
  visit(gba.cpu->memory.activeRegion);
  visit(gba.video.event.callback);
  visit(gba.memory.savedata.data);
  visit(gba.memory.savedata.currentBank);
}

template <class Visitor>
void visit_plain_parts(GBA& gba, Visitor visit) {
  const auto bytes = [](void* first, std::size_t size) {
    return std::span(static_cast<std::uint8_t*>(first), size);
  };
  visit(bytes(gba.memory.wram, work_ram_bytes));
  visit(bytes(gba.video.vram, SIZE_VRAM));
  visit(bytes(gba.cpu, offsetof(ARMCore, memory)));
  visit(bytes(&gba.cpu->memory.activeMask, offsetof(ARMMemory, activeNonseqCycles16) +
                                               sizeof(std::uint32_t) -
                                               offsetof(ARMMemory, activeMask)));
}

// Turns a pointer into a block of a console's memory and an offset, and back for any other console.
class Blocks {
 public:
  struct Place {
    std::size_t block = 0;
    std::uintptr_t offset = 0;
  };

  static constexpr std::size_t board = 1;

  Blocks(const GBA& gba, const GamePak& pak, const SaveChip& chip)
      : blocks_{{{nullptr, 1},
                 {&gba, sizeof gba},
                 {gba.memory.wram, work_ram_bytes},
                 {gba.video.vram, SIZE_VRAM},
                 {pak.rom().data(), pak.rom().size()},
                 {chip.memory().data(), chip.memory().size()},
                 // Anything else is one of mGBA's functions or constants.
                 {reinterpret_cast<const void*>(GBACreate), SIZE_MAX}}} {}

  template <class Pointer>
  Place place_of(Pointer pointer) const {
    for (std::size_t block = 0;; ++block) {
      const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(pointer) - start_of(block);
      if (offset < blocks_.at(block).size) return {block, offset};
    }
  }

  template <class Pointer>
  void point(Pointer& pointer, Place place) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    pointer = reinterpret_cast<Pointer>(start_of(place.block) + place.offset);
  }

 private:
  struct Block {
    const void* first;
    std::size_t size;
  };

  std::uintptr_t start_of(std::size_t block) const {
    return reinterpret_cast<std::uintptr_t>(blocks_.at(block).first);
  }

  std::array<Block, 7> blocks_;
};

// Events are saved in the order in which they are due. A plugged-in device restores its own.
void save_events(const GBA& gba, const Blocks& blocks, Bytes& snapshot) {
  for (const mTimingEvent* event = gba.timing.root; event != nullptr; event = event->next) {
    const Blocks::Place place = blocks.place_of(event);
    if (place.block == Blocks::board) put(snapshot, place, event->when);
  }
  put(snapshot, Blocks::Place());
}

void load_events(GBA& gba, const Blocks& blocks, ByteView& snapshot) {
  for (mTimingEvent** link = &gba.timing.root;; link = &(*link)->next) {
    Blocks::Place place;
    take(snapshot, place);
    blocks.point(*link, place);
    if (*link == nullptr) return;
    take(snapshot, (*link)->when);
  }
}

// The renderer keeps its own copy of the registers, and caches of video memory.
void refresh_renderer(GBA& gba) {
  GBAVideoRenderer* const renderer = gba.video.renderer;
  renderer->reset(renderer);
  for (std::uint32_t address = REG_DISPCNT; address <= REG_BLDY; address += 2) {
    if (address == REG_DISPSTAT || address == REG_VCOUNT) continue;
    renderer->writeVideoRegister(renderer, address, gba.memory.io[address / 2]);
  }
}

}  // namespace

void Console::save(Bytes& snapshot) const {
  GBA& gba = board_of(*core_);
  visit_plain_parts(gba, [&](ByteView part) { put_all(snapshot, part); });

  static GBA unwired;
  GBA board;
  std::memcpy(&board, &gba, sizeof board);
  wiring_of(board) = wiring_of(unwired);
  pak_->save(snapshot);
  chip_->save(snapshot);
  put(snapshot, board);

  const Blocks blocks(gba, *pak_, *chip_);
  visit_pointers(gba, [&](auto pointer) { put(snapshot, blocks.place_of(pointer)); });
  save_events(gba, blocks, snapshot);
  cpu_hooks_->save(snapshot);
  if (overlays_) overlays_->save(snapshot);
}

void Console::load(ByteView& snapshot) {
  is_paused_ = false;
  GBA& gba = board_of(*core_);
  visit_plain_parts(gba, [&](std::span<std::uint8_t> part) { take_all(snapshot, part); });

  pak_->load(snapshot);
  chip_->load(snapshot);
  GBA board;
  take(snapshot, board);
  wiring_of(board) = wiring_of(gba);
  std::memcpy(&gba, &board, sizeof gba);

  const Blocks blocks(gba, *pak_, *chip_);
  visit_pointers(gba, [&](auto& pointer) {
    Blocks::Place place;
    take(snapshot, place);
    blocks.point(pointer, place);
  });
  load_events(gba, blocks, snapshot);
  cpu_hooks_->load(snapshot);
  if (overlays_) overlays_->load(snapshot);

  gba.sio.activeDriver = driver_for_mode(gba.sio);
  refresh_renderer(gba);
}

// Matches hold these, so it stays a CRC-32.
std::uint32_t Console::checksum() const {
  const GBA& gba = board_of(*core_);
  const ByteView registers(reinterpret_cast<const std::uint8_t*>(gba.cpu->gprs),
                           sizeof gba.cpu->gprs);
  return add_to_crc32(add_to_crc32(add_to_crc32(0, registers), internal_ram()), work_ram());
}

}  // namespace framelock::emulator
