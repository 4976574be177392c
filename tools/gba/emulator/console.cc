#include "tools/gba/emulator/console.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include "tools/gba/emulator/bus_hooks.h"
#include "tools/gba/emulator/cpu_hooks.h"
#include "tools/gba/emulator/game_pak.h"
#include "tools/gba/emulator/mgba.h"
#include "tools/gba/emulator/overlay_tracker.h"
#include "tools/gba/emulator/save_chip.h"
#include "tools/gba/emulator/sound.h"
#include "tools/gba/emulator/timer.h"

namespace framelock::emulator {
namespace {

mCore* make_core() {
  CpuHooks::take_over_log();
  mCore* core = GBACoreCreate();
  core->init(core);
  mCoreInitConfig(core, nullptr);
  return core;
}

// For the link port, mGBA's view has what was last written, and not what the game would read.
std::uint8_t io_byte(const GBA& gba, std::uint32_t address) {
  const std::uint32_t offset = (address - BASE_IO) & ~1U;
  const std::uint16_t half = offset == REG_SIOCNT ? gba.sio.siocnt
                             : offset == REG_RCNT ? gba.sio.rcnt
                                                  : GBAView16(gba.cpu, address);
  return static_cast<std::uint8_t>(half >> address % 2 * 8);
}

}  // namespace

struct Console::Clock : mRTCSource {
  explicit Clock(const Console& of) : mRTCSource{.unixTime = now}, console(of) {}

  static std::time_t now(mRTCSource* source) {
    const std::uint64_t frames = static_cast<Clock*>(source)->console.video_frame();
    constexpr std::time_t start_of_2020 = 1'577'836'800;
    return start_of_2020 + static_cast<std::time_t>(frames * cycles_per_frame / cycles_per_second);
  }

  const Console& console;
};

void Console::Release::operator()(mCore* core) const {
  mCoreConfigDeinit(&core->config);
  core->deinit(core);
}

Console::Console(const RomImage& rom, const Options& options)
    : clock_(std::make_unique<Clock>(*this)),
      core_(make_core()),
      sync_overlay_(options.sync.overlay) {
  const CpuHooks::Scope nobody(nullptr);
  mCore* core = core_.get();
  GBA& gba = board_of(*core);
  if (options.draws) {
    picture_.resize(std::size_t{screen_width} * screen_height);
    core->setVideoBuffer(core, picture_.data(), screen_width);
  }
  pak_ = std::make_unique<GamePak>(gba, rom, options.is_multiboot);
  chip_ = std::make_unique<SaveChip>(gba, options.save_ram);
  core->reset(core);
  // A reset sets the queue of events aside until the first run, where no snapshot would find it.
  gba.timing.root = std::exchange(gba.timing.reroot, nullptr);
  mute(gba.audio);
  gba.rtcSource = clock_.get();
  if (!options.is_multiboot) GBAHardwareInitRTC(&gba.memory.hw);
  cpu_hooks_ = std::make_unique<CpuHooks>(*core, options.sync,
                                          options.is_multiboot ? 0 : rom.bytes().size());
  if (options.overlays.empty()) return;
  overlays_ = std::make_unique<OverlayTracker>(options.overlays);
  hook_bus();
}

void Console::hook_bus() {
  if (bus_hooks_) return;
  bus_hooks_ = std::make_unique<BusHooks>(*board_of(*core_).cpu, cpu_hooks_->waits().inner_bus(),
                                          [this](const BusAccess& access) {
                                            if (overlays_) overlays_->note(access);
                                            if (needs_.accesses) observer_->on_access(access);
                                          });
}

void Console::observe(Observer* observer) {
  observer_ = observer;
  needs_ = observer != nullptr ? observer->needs() : Observer::Needs();
  if (needs_.accesses) hook_bus();
  cpu_hooks_->stepper().restart();
}

std::uint64_t Console::instructions() const { return cpu_hooks_->stepper().instructions(); }

void Console::pause_after(std::uint64_t instructions) {
  cpu_hooks_->stepper().set_limit(instructions);
}

void Console::stall(std::uint32_t cycles) {
  board_of(*core_).cpu->cycles += static_cast<std::int32_t>(cycles);
}

Console::~Console() = default;

template <class GoesOn>
bool Console::run_while(GoesOn goes_on) {
  const CpuHooks::Scope scope(cpu_hooks_.get());
  const CpuHooks::State& state = cpu_hooks_->state;
  const GBA& gba = board_of(*core_);
  ARMCore& cpu = *gba.cpu;
  // mGBA moves the clock of a sleeping CPU on to its next event. Between runs it is moved back, so
  // that a cable sees the true time.
  const auto sleeps = [&] { return cpu.halted != 0 || gba.cpuBlocked; };
  if (sleeps()) cpu.cycles = std::max(cpu.cycles, cpu.nextEvent);
  while (goes_on() && !state.crash && !is_paused_) {
    if (state.is_at_sync) [[unlikely]] {
      const bool is_tick = !sync_overlay_ || has_loaded(*sync_overlay_);
      if (is_tick && !on_sync_()) break;
      if (is_tick) cpu_hooks_->bad_accesses().begin_tick();
      cpu_hooks_->leave_sync();
      if (sleeps()) cpu.cycles = std::max(cpu.nextEvent, 0);
    }
    if (needs_.runs) {
      is_paused_ = !cpu_hooks_->step_a_while(*observer_, !needs_.every_iteration);
    } else {
      cpu_hooks_->run_a_while();
    }
  }
  if (sleeps()) cpu.cycles = 0;
  return !goes_on() && can_run();
}

bool Console::run_frame() {
  const std::uint32_t& frame = board_of(*core_).video.frameCounter;
  return run_while([&frame, first = frame] { return frame == first; });
}

bool Console::run_until(std::uint32_t end, bool heeds_frames) {
  const auto cycles_left = static_cast<std::int32_t>(end - time());
  if (cycles_left <= 0) return true;
  GBA& gba = board_of(*core_);
  bool is_time = false;
  Timer timer(gba.timing, [&](std::int32_t) { gba.earlyExit = is_time = true; });
  timer.set(cycles_left);
  return run_while([&, first = video_frame()] {
    return !is_time && (!heeds_frames || gba.video.frameCounter == first);
  });
}

std::uint32_t Console::time() const { return mTimingCurrentTime(&board_of(*core_).timing); }
std::uint32_t Console::video_frame() const { return board_of(*core_).video.frameCounter; }

Console::Cycles Console::cycles() const {
  const CpuClock& clock = cpu_hooks_->clock();
  return {clock.all_cycles(), clock.halted_cycles() + cpu_hooks_->waits().waited_cycles(),
          clock.halted_cycles()};
}

std::uint32_t Console::bad_accesses(Accesses kind) const {
  return cpu_hooks_->bad_accesses().count(kind);
}
std::optional<BadAccess> Console::first_bad_access(Accesses kind) const {
  return cpu_hooks_->bad_accesses().first(kind);
}

std::uint32_t Console::starter_of_dma(std::size_t channel) const {
  return cpu_hooks_->bad_accesses().starter_of_dma(channel);
}

const std::optional<Crash>& Console::crash() const { return cpu_hooks_->state.crash; }

std::string_view Console::log() const {
  const std::string_view log(cpu_hooks_->state.log.data(), cpu_hooks_->state.log.size());
  // The first line may have lost its start.
  return log.substr(log.find('\n'));
}

void Console::hold(Buttons buttons) { core_->setKeys(core_.get(), buttons); }

ByteView Console::work_ram() const {
  return {reinterpret_cast<const std::uint8_t*>(board_of(*core_).memory.wram), SIZE_WORKING_RAM};
}

ByteView Console::internal_ram() const {
  return {reinterpret_cast<const std::uint8_t*>(board_of(*core_).memory.iwram), SIZE_WORKING_IRAM};
}

void Console::skip_drawing(bool skips) {
  GBAVideo& video = board_of(*core_).video;
  video.frameskip = video.frameskipCounter = skips ? INT32_MAX : 0;
}

std::vector<std::int16_t> Console::take_sound() {
  return take_samples(board_of(*core_).audio, samples_per_second);
}

Bytes Console::save_ram() const { return chip_->file(); }

std::uint32_t Console::read(std::uint32_t address, std::uint32_t size) const {
  // A bad access by the host is not the game's.
  const CpuHooks::Scope nobody(nullptr);
  const GBA& gba = board_of(*core_);
  if (address >> BASE_OFFSET == REGION_IO || is_in_save_region(address)) [[unlikely]] {
    std::uint32_t value = 0;
    for (std::uint32_t at = address + size; at-- > address;) {
      value = value << 8 | (is_in_save_region(at) ? chip_->read(at) : io_byte(gba, at));
    }
    return value;
  }
  if (size == 1) return GBAView8(gba.cpu, address);
  return size == 2 ? GBAView16(gba.cpu, address) : GBAView32(gba.cpu, address);
}

Registers Console::registers() const {
  const ARMCore& cpu = *board_of(*core_).cpu;
  const auto bank = [&](RegisterBank which) {
    return Bank{static_cast<std::uint32_t>(cpu.bankedRegisters[which][0]),
                static_cast<std::uint32_t>(cpu.bankedRegisters[which][1]),
                static_cast<std::uint32_t>(cpu.bankedSPSRs[which])};
  };
  Registers registers{.cpsr = static_cast<std::uint32_t>(cpu.cpsr.packed),
                      .spsr = static_cast<std::uint32_t>(cpu.spsr.packed),
                      .system = bank(BANK_NONE),
                      .irq = bank(BANK_IRQ),
                      .supervisor = bank(BANK_SUPERVISOR)};
  std::copy_n(cpu.gprs, registers.r.size(), registers.r.begin());
  registers.r[ARM_PC] -= instruction_bytes(cpu);
  return registers;
}

bool Console::has_loaded(const Overlay& overlay) const {
  return overlays_ && overlays_->has_loaded(overlay);
}

void Console::poke(std::uint32_t address, std::uint8_t value) {
  const CpuHooks::Scope nobody(nullptr);
  ARMCore* const cpu = board_of(*core_).cpu;
  if (address - BASE_CART0 < pak_->rom().size()) {
    pak_->rom()[address - BASE_CART0] = value;
  } else if (is_in_save_region(address)) {
    chip_->write(address, value);
  } else if (address >= BASE_PALETTE_RAM && address < BASE_CART0) {
    // Video memory doubles a lone byte, or ignores it.
    const std::uint32_t shift = address % 2 * 8;
    const std::uint32_t other_byte = GBAView16(cpu, address) & 0xFF00U >> shift;
    GBAStore16(cpu, address & ~1U, static_cast<std::int16_t>(other_byte | value << shift), nullptr);
  } else {
    GBAStore8(cpu, address, static_cast<std::int8_t>(value), nullptr);
  }
}

}  // namespace framelock::emulator
