#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "tools/gba/emulator/cable.h"
#include "tools/gba/emulator/console.h"

namespace framelock::emulator {

// One console, or up to four on a cable, just switched on. It counts each console's ticks, which
// are the sync points at which it has taken buttons.
class ConsoleGroup {
 public:
  // Gives the buttons for a console that stands at a sync point. Giving none stops it there, which
  // only a lone console allows. It must not throw.
  using Keypad = std::function<std::optional<Buttons>(std::size_t seat)>;

  // An intro may play for two minutes before it reads the keys.
  static constexpr std::uint32_t max_frames_before_first_tick = 7200;
  struct Hang {
    std::uint32_t frames = 0;  // the limit that was passed
  };
  struct UncarriedMode {
    std::string_view name;
  };
  struct Failure {
    std::size_t seat = 0;
    std::variant<Crash, Hang, UncarriedMode> cause;
  };

  struct Seat {
    RomImage rom;
    Console::Options options = {};
    std::uint32_t frames_per_tick = 1;  // the video frames that a tick may take with no lag
    std::uint32_t max_frames_without_tick = 600;
  };

  // With no cable, each console's port is left free for a VirtualCable.
  explicit ConsoleGroup(std::span<const Seat> seats, bool has_cable = true);
  ConsoleGroup(const ConsoleGroup&) = delete;

  std::size_t size() const { return consoles_.size(); }
  Console& operator[](std::size_t seat) { return consoles_[seat]; }
  const Console& operator[](std::size_t seat) const { return consoles_[seat]; }
  Cable& cable() { return cable_.value(); }

  // Runs to the first console's next vertical blank. Returns false after a crash or a pause, or if
  // the keypad stopped it. With no keypad, each console keeps the buttons that it holds.
  bool run_frame(const Keypad& keypad = {});

  // A linked console may run a little way into the next video frame. If early ticks are refused, it
  // waits for that frame before it takes buttons, so that each frame's buttons are its own.
  void allow_early_ticks(bool allows) { allows_early_ticks_ = allows; }

  std::uint32_t ticks(std::size_t seat) const { return counts_[seat].ticks; }
  std::uint32_t frames_per_tick(std::size_t seat) const { return frames_per_tick_[seat]; }
  // Returns the video frames by which ticks have overrun `frames_per_tick`, since the first tick.
  std::uint32_t lag_frames(std::size_t seat) const;

  // At a sync point, these are of the tick that has just ended, or at the first one of the time
  // since power-on. The CPU is busy unless it is halted or waits by polling.
  std::uint32_t tick_cycles(std::size_t seat) const;
  std::uint32_t busy_cycles(std::size_t seat) const;

  // Returns the count since power-on.
  std::uint32_t bad_accesses(std::size_t seat) const { return consoles_[seat].bad_accesses(); }
  // Returns the first one of the last tick that had any.
  std::optional<BadAccess> first_bad_access(std::size_t seat) const {
    return consoles_[seat].first_bad_access();
  }

  // After a crash only `load` lets the group go on. After any other failure it can run on.
  bool has_crashed() const;
  std::optional<Failure> failure() const;

  // A snapshot is exact, also in the middle of a transfer. It takes about 400 KB for each console.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  struct Count {
    std::uint32_t ticks = 0;
    std::uint32_t frame_of_last_tick = 0;
    std::uint32_t lag_frames = 0;
    Console::Cycles cycles_at_last_tick;
  };

  bool sync(std::size_t seat);

  std::deque<Console> consoles_;
  std::optional<Cable> cable_;
  std::array<Count, max_consoles> counts_{};
  std::vector<std::uint32_t> frames_per_tick_;
  std::vector<std::uint32_t> max_frames_without_tick_;
  std::uint32_t frames_uncarried_ = 0;
  bool allows_early_ticks_ = true;
  // These two hold during a run.
  const Keypad* keypad_ = nullptr;
  std::uint32_t video_frame_ = 0;
};

}  // namespace framelock::emulator
