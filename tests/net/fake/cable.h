#pragma once

#include <cstddef>
#include <deque>
#include <functional>

#include "tests/net/fake/random.h"
#include "tests/net/fake/scripted_console.h"

namespace framelock::testing {

// Consoles on a cable that may garble what each of them hears, independently.
class Cable {
 public:
  struct Faults {
    int lost_percent = 0;      // transfers that a console misses
    int repeated_percent = 0;  // transfers for which a console is too late to load a new word
    int corrupt_percent = 0;   // words
  };

  struct Socket {
    Socket(const formats::OwnedPack& game, const PadScript& script) : player(game, script) {}

    ScriptedConsole player;
    int boot_frame = 0;
    int period = 1000;  // thousandths of a frame between its updates
    bool plugged = true;
    int due = 0;
    link::Word last_sent = link::idle_word;
  };

  explicit Cable(Faults faults = {0, 0, 0}, std::uint32_t seed = 1)
      : faults_(faults), random_(seed) {}

  Socket& plug(const formats::OwnedPack& game, const PadScript& script = {});

  void run(int frames);

  // Returns whether `is_done` came true in time.
  bool run_until(const std::function<bool()>& is_done, int most_frames);

  // Runs until the parent sees everyone, and has it start the game.
  bool start(std::uint32_t input_delay);

  bool play_to(std::size_t confirmed_frames, int most_frames);

  ScriptedConsole& operator[](std::size_t seat) { return sockets[seat].player; }

  std::deque<Socket> sockets;

 private:
  bool is_live(const Socket& socket) const { return socket.plugged && frame_ >= socket.boot_frame; }
  void transfer();

  Faults faults_;
  Random random_;
  int frame_ = 0;
};

}  // namespace framelock::testing
