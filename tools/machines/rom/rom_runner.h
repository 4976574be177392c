#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/gba/emulator/console_group.h"
#include "tools/machines/rom/loaded_rom.h"
#include "tools/machines/rom/rom_row.h"

namespace framelock::machines {

// A ROM's consoles, just switched on, with the count of each one's ticks. It holds their keys to
// the values that they were given.
class RomRunner {
 public:
  using Row = RomRow;

  // The buttons for a console that stands at a sync point. None stops it there, which only a lone
  // one may do. It must not throw.
  using Keypad = std::function<std::optional<sim::Pad>(std::size_t seat)>;

  RomRunner(TunedPointer game, bool draws);
  RomRunner(const RomRunner&) = delete;
  RomRunner& operator=(const RomRunner&) = delete;

  const TunedPointer& game() const { return game_; }
  const LoadedRom& rom() const { return *game_->rom; }
  std::size_t seats() const { return consoles_.size(); }
  emulator::Console& console(std::size_t seat) { return consoles_[seat]; }
  const emulator::Console& console(std::size_t seat) const { return consoles_[seat]; }

  // False if the keypad stopped it. Throws a Fault at a crash.
  bool run_frame(const Keypad& keypad);

  // Throws a Fault if a console has gone too long without a tick, or the cable cannot serve it.
  void check_progress() const;

  // The sync points that it has left behind.
  std::uint32_t ticks(std::size_t seat) const { return counts_[seat].ticks; }

  // These two are for a console that stands at a sync point. The second returns why it could not.
  void read(std::size_t seat, Row& row) const;
  std::optional<std::string> write(std::size_t seat, std::size_t column, std::int64_t raw);

  std::optional<std::int64_t> read_key(std::size_t key) const;
  std::vector<std::string> warnings_of_keys() const;

  void save(emulator::Bytes& snapshot) const;
  void load(emulator::ByteView& snapshot);

 private:
  struct Count {
    std::uint32_t ticks = 0;
    std::uint32_t frame_of_last_tick = 0;
    std::uint32_t lag_frames = 0;
  };

  // What became of a key since this was made.
  struct KeyFate {
    bool was_found = false;
    std::uint32_t times_put_back = 0;
  };

  bool sync(std::size_t seat);
  std::uint32_t lag_frames(std::size_t seat) const;
  void apply_tuning(std::size_t seat, bool only_in_rom);
  [[noreturn]] void fail(std::size_t seat, std::string_view what, bool is_slow) const;

  TunedPointer game_;
  emulator::ConsoleGroup consoles_;
  std::array<Count, sim::max_players> counts_{};
  std::uint32_t frames_uncarried_ = 0;
  std::optional<emulator::Cable::Complaint> complaint_;
  std::vector<KeyFate> key_fates_;
  const Keypad* keypad_ = nullptr;  // during a run
};

}  // namespace framelock::machines
