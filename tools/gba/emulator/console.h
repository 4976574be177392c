#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/emulator/bad_access.h"
#include "tools/gba/emulator/hardware.h"
#include "tools/gba/emulator/observer.h"
#include "tools/gba/emulator/rom_image.h"
#include "tools/gba/emulator/snapshot.h"
#include "tools/gba/emulator/sync_rule.h"
#include "tools/gba/emulator/target.h"
#include "tools/gba/emulator/version.h"

struct mCore;

namespace framelock::emulator {

class GamePak;
class OverlayTracker;
class SaveChip;
class BusHooks;
class CpuHooks;

// One emulated Game Boy Advance, just switched on. Its RAM is zeroed, and its cartridge's clock
// starts at midnight on 1 January 2020 in every time zone.
class Console final : public Target {
 public:
  static constexpr int samples_per_second = 48'000;

  struct Options {
    bool draws = false;  // which makes it several times slower
    ByteView save_ram = {};
    bool is_multiboot = false;
    SyncRule sync = {};
    std::vector<Overlay> overlays = {};
  };

  Console(const RomImage& rom, const Options& options);
  Console(ByteView rom, const Options& options) : Console(RomImage(rom), options) {}
  ~Console() override;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // Runs to the start of the next vertical blank. Returns false if it stopped at a sync point or a
  // crash.
  bool run_frame();

  // Runs to the time `end`, or to an earlier vertical blank if `heeds_frames` is set.
  bool run_until(std::uint32_t end, bool heeds_frames = false);

  // Returns the cycles since power-on. The count wraps, so only differences mean anything.
  std::uint32_t time() const;
  std::uint32_t video_frame() const;

  // These count from power-on, and wrap. The CPU is idle while it is halted or waits by polling.
  struct Cycles {
    std::uint32_t all = 0;
    std::uint32_t idle = 0;
    std::uint32_t halted = 0;
  };
  Cycles cycles() const;

  // Returns the count since power-on.
  std::uint32_t bad_accesses(Accesses kind = Accesses::all) const;
  // Returns the first one of the last tick that had any.
  std::optional<BadAccess> first_bad_access(Accesses kind = Accesses::all) const;

  // Returns the instruction that last enabled that channel.
  std::uint32_t starter_of_dma(std::size_t channel) const;

  // `handler` is called at each sync point, between two instructions. If it returns false the
  // console stops there, and it is called again when the console next runs. It must not throw.
  void on_sync(std::function<bool()> handler) { on_sync_ = std::move(handler); }

  // Crashes are looked for only under a sync rule.
  const std::optional<Crash>& crash() const;

  // Returns the last lines of the game's debug prints.
  std::string_view log() const;

  // Null ends it. An observer must outlive its time here. This may be called at a sync point.
  void observe(Observer* observer);
  // Counts those that an observer of runs has been shown since it came, or since the last `load`.
  // During an access, the count includes the instruction that is under way.
  std::uint64_t instructions() const;
  // The console pauses just before the next instruction after so many, until the next `load`. It
  // needs an observer of runs.
  void pause_after(std::uint64_t instructions);
  // Makes the CPU lose so many cycles, which changes the game. An observer may call it after a run.
  void stall(std::uint32_t cycles);
  bool is_paused() const { return is_paused_; }
  bool can_run() const { return !is_paused_ && !crash(); }

  void hold(Buttons buttons);
  ByteView work_ram() const;
  ByteView internal_ram() const;

  // Returns rows of 0x??BBGGRR pixels.
  std::span<const std::uint32_t> picture() const { return picture_; }

  // Draws a whole frame of what the game has set up so far, however fast its code is. The program
  // stops for good where it stands, and only its interrupts and DMAs go on.
  void draw_still();

  // The game cannot tell whether it is drawn.
  void skip_drawing(bool skips);

  // Returns the samples since the last call, left and right in turn. It is muted until the first
  // call.
  std::vector<std::int16_t> take_sound();

  // Returns the bytes that a save file would hold.
  Bytes save_ram() const;

  std::uint32_t read(std::uint32_t address, std::uint32_t size) const override;
  Registers registers() const override;
  bool has_loaded(const Overlay& overlay) const override;

  // Writes one byte to any memory, even the ROM or the save chip, and changes no other byte.
  void poke(std::uint32_t address, std::uint8_t value);
  void poke(std::uint32_t address, ByteView bytes) {
    for (const std::uint8_t byte : bytes) poke(address++, byte);
  }

  // A snapshot holds all but the ROM, the picture and whatever is plugged in. Any console of
  // the same ROM and save can load it.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

  // The checksum covers work RAM and the registers.
  std::uint32_t checksum() const;

  // This is for devices that plug into the console.
  mCore& core() { return *core_; }

 private:
  struct Release {
    void operator()(mCore* core) const;
  };
  struct Clock;

  template <class GoesOn>
  bool run_while(GoesOn goes_on);
  void hook_bus();

  // The core points into these.
  std::vector<std::uint32_t> picture_;
  std::unique_ptr<Clock> clock_;

  std::function<bool()> on_sync_ = [] { return true; };
  std::unique_ptr<mCore, Release> core_;
  std::unique_ptr<GamePak> pak_;
  std::unique_ptr<SaveChip> chip_;
  std::unique_ptr<CpuHooks> cpu_hooks_;
  std::unique_ptr<OverlayTracker> overlays_;  // null if the ROM has none
  std::unique_ptr<BusHooks> bus_hooks_;       // null until something needs them
  Observer* observer_ = nullptr;
  Observer::Needs needs_;
  std::optional<Overlay> sync_overlay_;
  bool is_paused_ = false;
};

}  // namespace framelock::emulator
