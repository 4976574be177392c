#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "client-gba/format/probe.h"
#include "sim/pad.h"

struct mCore;

namespace framelock::emulator {

using Bytes = std::vector<std::uint8_t>;

// One emulated Game Boy Advance, just switched on.
class Console {
 public:
  static constexpr int width = 240;
  static constexpr int height = 160;
  static constexpr int cycles_per_second = 1 << 24;
  static constexpr int samples_per_second = 48'000;

  struct Options {
    bool draws = false;  // which makes it several times slower
    std::span<const std::uint8_t> save_ram = {};
  };

  Console(Bytes rom, Options options);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // Runs to the start of the next vertical blank.
  void run_frame();

  void hold(sim::Pad pad);

  // Asks `keypad` each time the ROM reads its buttons, which stays in step even if the ROM lags.
  void feed_keypad(std::function<sim::Pad()> keypad) { keypad_ = std::move(keypad); }

  const gba::Probe& probe() const { return *probe_; }

  // Rows of 0x??BBGGRR pixels.
  std::span<const std::uint32_t> picture() const { return picture_; }

  // Left and right in turn, since the last call.
  std::vector<std::int16_t> take_sound();

  Bytes save_ram() const;

  void poke(std::uint32_t address, std::uint8_t value);

  // For what plugs into it.
  mCore& core() { return *core_; }

 private:
  struct Release {
    void operator()(mCore* core) const;
  };

  // The core points into these.
  Bytes rom_;
  std::vector<std::uint32_t> picture_;
  std::function<sim::Pad()> keypad_;

  std::unique_ptr<mCore, Release> core_;
  const gba::Probe* probe_ = nullptr;
};

}  // namespace framelock::emulator
