#include "tools/emulator/console.h"

#include <algorithm>
#include <bit>
#include <ctime>

#include "tools/emulator/alarm.h"
#include "tools/emulator/mgba.h"
#include "tools/emulator/sentry.h"

namespace framelock::emulator {
namespace {

constexpr int stereo = 2;

mCore* make_core() {
  Sentry::take_over_log();
  mCore* core = mgba().GBACoreCreate();
  if (!core->init(core)) throw std::bad_alloc();
  mgba().mCoreInitConfig(core, nullptr);
  return core;
}

// mGBA appends its clock's offset from the host's to a save.
ByteView without_clock(ByteView save_ram) {
  constexpr std::size_t smallest_chip = 512;
  const bool has_clock = save_ram.size() > smallest_chip &&
                         save_ram.size() % smallest_chip == sizeof(GBASavedataRTCBuffer);
  return save_ram.first(save_ram.size() - (has_clock ? sizeof(GBASavedataRTCBuffer) : 0));
}

}  // namespace

// mGBA turns this time into the host's local one, so it is made from the local one.
struct Console::Clock : mRTCSource {
  explicit Clock(const Console& of) : mRTCSource{.unixTime = now}, console(of) {}

  static std::time_t now(mRTCSource* source) {
    const std::uint64_t frames = static_cast<Clock*>(source)->console.video_frame();
    std::tm local{.tm_sec = static_cast<int>(frames * gba::cycles_per_frame / cycles_per_second),
                  .tm_mday = 1,
                  .tm_year = 2020 - 1900,
                  .tm_isdst = -1};
    return std::mktime(&local);
  }

  const Console& console;
};

std::string emulator_version() { return std::string("mGBA ") + *mgba().projectVersion; }

void Console::Release::operator()(mCore* core) const {
  // mGBA closes only a save that is not temporary.
  GBASavedata& chip = board_of(*core).memory.savedata;
  chip.realVf = chip.vf;
  mgba().mCoreConfigDeinit(&core->config);
  core->deinit(core);
}

Console::Console(ByteView rom, const Options& options)
    : clock_(std::make_unique<Clock>(*this)), core_(make_core()) {
  const Sentry::Duty nobody(nullptr);
  mCore* core = core_.get();
  GBA& gba = board_of(*core);
  if (options.draws) {
    picture_.resize(std::size_t{width} * height);
    core->setVideoBuffer(core, picture_.data(), width);
  }
  // mGBA copies any other ROM. It writes the clock's pins into the bytes that it plays from.
  if (options.is_multiboot || std::has_single_bit(rom.size())) {
    rom_.assign(rom.begin(), rom.end());
    rom = rom_;
  }
  // Not by the core's own loadROM, which takes some small cartridges for multiboot images.
  const auto load_rom = options.is_multiboot ? mgba().GBALoadMB : mgba().GBALoadROM;
  if (!load_rom(&gba, mgba().VFileFromConstMemory(rom.data(), rom.size()))) throw std::bad_alloc();
  const ByteView save_ram = without_clock(options.save_ram);
  first_save_ram_.assign(save_ram.begin(), save_ram.end());
  insert_save_ram();
  for (int side = 0; side < stereo; ++side) {
    mgba().blip_set_rates(core->getAudioChannel(core, side), cycles_per_second, samples_per_second);
  }
  core->reset(core);
  gba.rtcSource = clock_.get();
  if (!options.is_multiboot) mgba().GBAHardwareInitRTC(&gba.memory.hw);
  sentry_ = std::make_unique<Sentry>(*core, options.sync, options.is_multiboot ? 0 : rom.size());
}

Console::~Console() = default;

void Console::insert_save_ram() {
  if (first_save_ram_.empty()) return;
  // mGBA would keep the save before, to go back to.
  GBASavedata& chip = board_of(*core_).memory.savedata;
  if (chip.vf != nullptr) chip.vf->close(chip.vf);
  chip.vf = chip.realVf = nullptr;
  core_->loadTemporarySave(core_.get(),
                           mgba().VFileMemChunk(first_save_ram_.data(), first_save_ram_.size()));
}

template <class GoesOn>
bool Console::run_while(GoesOn goes_on) {
  const Sentry::Duty duty(sentry_.get());
  const Sentry::State& state = sentry_->state;
  const GBA& gba = board_of(*core_);
  ARMCore& cpu = *gba.cpu;
  // mGBA moves the clock of a sleeping CPU on to its next event. Between runs it is moved back, so
  // that a cable sees the true time.
  const auto sleeps = [&] { return cpu.halted != 0 || gba.cpuBlocked; };
  if (sleeps()) cpu.cycles = std::max(cpu.cycles, cpu.nextEvent);
  while (goes_on() && !state.crash) {
    if (state.is_at_sync) [[unlikely]] {
      if (!on_sync_()) break;
      sentry_->leave_sync();
      if (sleeps()) cpu.cycles = std::max(cpu.nextEvent, 0);
    }
    sentry_->run_a_while();
  }
  if (sleeps()) cpu.cycles = 0;
  return !goes_on() && !state.crash;
}

bool Console::run_frame() {
  const std::uint32_t& frame = board_of(*core_).video.frameCounter;
  return run_while([&frame, first = frame] { return frame == first; });
}

bool Console::run_until(std::uint32_t end, bool heeds_frames) {
  const auto cycles = static_cast<std::int32_t>(end - time());
  if (cycles <= 0) return true;
  GBA& gba = board_of(*core_);
  bool is_time = false;
  Alarm alarm(gba.timing, [&](std::int32_t) { gba.earlyExit = is_time = true; });
  alarm.set(cycles);
  return run_while([&, first = video_frame()] {
    return !is_time && (!heeds_frames || gba.video.frameCounter == first);
  });
}

std::uint32_t Console::time() const { return mgba().mTimingCurrentTime(&board_of(*core_).timing); }
std::uint32_t Console::video_frame() const { return board_of(*core_).video.frameCounter; }
bool Console::is_in_vertical_blank() const { return board_of(*core_).video.vcount >= height; }

const std::optional<Crash>& Console::crash() const { return sentry_->state.crash; }

std::string_view Console::log() const {
  const std::string_view log(sentry_->state.log.data(), sentry_->state.log.size());
  // The first line may have lost its start.
  return log.substr(log.find('\n'));
}

void Console::hold(sim::Pad pad) { core_->setKeys(core_.get(), pad.bits); }

void Console::feed_keypad(std::function<sim::Pad()> keypad) {
  sentry_->set_rule({keypad ? SyncRule::Kind::keys : SyncRule::Kind::none});
  on_sync([this, keypad = std::move(keypad)] {
    if (keypad) hold(keypad());
    return true;
  });
}

const gba::Probe& Console::probe() const {
  static_assert(gba::probe_address == BASE_WORKING_RAM);
  return *reinterpret_cast<const gba::Probe*>(board_of(*core_).memory.wram);
}

void Console::skip_drawing(bool skips) {
  GBAVideo& video = board_of(*core_).video;
  video.frameskip = video.frameskipCounter = skips ? INT32_MAX : 0;
}

std::vector<std::int16_t> Console::take_sound() {
  const int count = mgba().blip_samples_avail(core_->getAudioChannel(core_.get(), 0));
  std::vector<std::int16_t> samples(static_cast<std::size_t>(count) * stereo);
  for (int side = 0; side < stereo && count > 0; ++side) {
    mgba().blip_read_samples(core_->getAudioChannel(core_.get(), side), &samples[side], count, 1);
  }
  return samples;
}

Bytes Console::save_ram() const {
  const GBASavedata& chip = board_of(*core_).memory.savedata;
  if (chip.data == nullptr) return first_save_ram_;
  return {chip.data, chip.data + mgba().GBASavedataSize(&chip)};
}

std::uint32_t Console::read(std::uint32_t address, std::uint32_t size) const {
  mCore* core = core_.get();
  if (size == 1) return core->rawRead8(core, address, -1);
  return size == 2 ? core->rawRead16(core, address, -1) : core->rawRead32(core, address, -1);
}

symbols::Registers Console::registers() const {
  const ARMCore& cpu = *board_of(*core_).cpu;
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

void Console::poke(std::uint32_t address, std::uint8_t value) {
  const GBAMemory& memory = board_of(*core_).memory;
  if (address - BASE_CART0 < memory.romSize) {
    reinterpret_cast<std::uint8_t*>(memory.rom)[address - BASE_CART0] = value;
  } else {
    core_->busWrite8(core_.get(), address, value);
  }
}

}  // namespace framelock::emulator
