#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/gba/emulator/console.h"

namespace framelock::emulator {

class SerialPort;

// Any change to what the cable does gives other hashes, so peers must have the same.
inline constexpr std::uint32_t cable_version = 2;

// Joins 2 to 4 consoles, of which the first is the parent, in multi-player mode and in normal 8-
// and 32-bit mode. Transfers take as long as real ones, and all of it runs on the caller's thread,
// so the same inputs give the same game every time. The consoles must outlive it.
class Cable {
 public:
  struct UncarriedPort {
    std::size_t seat = 0;
    std::string_view mode;
  };

  explicit Cable(std::span<Console* const> consoles);
  ~Cable();

  // Runs the parent to its next vertical blank, and the others for as long. Returns false after a
  // crash or a pause. A console that waits at its sync point makes up that time in the next call.
  bool run_frame();

  // A console that is pulled out runs on by itself.
  void set_plugged(std::size_t seat, bool plugged);

  // That share of the transfers brings all ones, and in multi-player mode the error bit. The seed
  // is fixed.
  void set_drop_percent(std::uint32_t percent) { drop_percent_ = percent; }

  // Makes the error bit stay set until the game resets its port, as it may on a real console.
  void keep_errors();

  // Returns a console whose port is in a mode that this cable does not carry, if there is one.
  std::optional<UncarriedPort> uncarried_port() const;

  // Call these after the consoles' own.
  void save(Bytes& snapshot) const;
  void load(ByteView& snapshot);

 private:
  bool is_plugged(std::size_t seat) const { return (state_.unplugged >> seat & 1) == 0; }
  std::size_t next_leader() const;
  const SerialPort* feeder_of(std::size_t seat) const;
  bool catch_up(std::size_t seat);
  void end_slice();
  void show_lines();
  bool drops_transfer();
  void transfer_multi_player();
  void transfer_normal(std::size_t master);

  struct State {
    std::uint32_t unplugged = 0;  // a bit for each seat
    std::uint32_t random = 1;
    std::uint32_t unfinished_leader = 0;  // 1 more than the seat that another has yet to reach
  };

  std::vector<std::unique_ptr<SerialPort>> ports_;
  std::size_t leader_ = 0;
  std::uint32_t drop_percent_ = 0;
  State state_;
};

}  // namespace framelock::emulator
