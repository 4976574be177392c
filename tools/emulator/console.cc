#include "tools/emulator/console.h"

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>

#include <cstdlib>
#include <mutex>
#include <stdexcept>

namespace framelock::emulator {
namespace {

constexpr int stereo = 2;

// mGBA reports each BIOS call and much else on standard output.
void silence_log() {
  static mLogger logger{.log = [](mLogger*, int, mLogLevel, const char*, va_list) {}};
  static std::once_flag once;
  std::call_once(once, mLogSetDefaultLogger, &logger);
}

mCore* make_core() {
  silence_log();
  mCore* core = GBACoreCreate();
  if (!core->init(core)) throw std::bad_alloc();
  mCoreInitConfig(core, nullptr);
  return core;
}

}  // namespace

void Console::Release::operator()(mCore* core) const {
  mCoreConfigDeinit(&core->config);
  core->deinit(core);
}

Console::Console(Bytes rom, Options options) : rom_(std::move(rom)), core_(make_core()) {
  mCore* core = core_.get();
  if (options.draws) {
    picture_.resize(std::size_t{width} * height);
    core->setVideoBuffer(core, picture_.data(), width);
  }
  if (!core->loadROM(core, VFileFromConstMemory(rom_.data(), rom_.size()))) {
    throw std::runtime_error("mGBA refused the ROM");
  }
  if (!options.save_ram.empty()) {
    core->loadSave(core, VFileMemChunk(options.save_ram.data(), options.save_ram.size()));
  }
  for (int side = 0; side < stereo; ++side) {
    blip_set_rates(core->getAudioChannel(core, side), cycles_per_second, samples_per_second);
  }
  mCoreCallbacks callbacks{.context = this, .keysRead = [](void* context) {
                             auto& console = *static_cast<Console*>(context);
                             if (console.keypad_) console.hold(console.keypad_());
                           }};
  core->addCoreCallbacks(core, &callbacks);
  core->reset(core);
  std::size_t size = 0;
  probe_ = static_cast<const gba::Probe*>(mCoreGetMemoryBlock(core, gba::probe_address, &size));
}

void Console::run_frame() { core_->runFrame(core_.get()); }

void Console::hold(sim::Pad pad) { core_->setKeys(core_.get(), pad.bits); }

std::vector<std::int16_t> Console::take_sound() {
  const int count = blip_samples_avail(core_->getAudioChannel(core_.get(), 0));
  std::vector<std::int16_t> samples(static_cast<std::size_t>(count) * stereo);
  for (int side = 0; side < stereo && count > 0; ++side) {
    blip_read_samples(core_->getAudioChannel(core_.get(), side), &samples[side], count, 1);
  }
  return samples;
}

Bytes Console::save_ram() const {
  void* copy = nullptr;
  const std::size_t size = core_->savedataClone(core_.get(), &copy);
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> owned(static_cast<std::uint8_t*>(copy),
                                                                  std::free);
  return {owned.get(), owned.get() + size};
}

void Console::poke(std::uint32_t address, std::uint8_t value) {
  core_->busWrite8(core_.get(), address, value);
}

}  // namespace framelock::emulator
