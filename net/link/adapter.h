#pragma once

// The adapter replaces the other consoles on the cable, so that a ROM can play over a network. It
// answers every transfer at once, and speaks for each other seat with what is known so far.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "net/link/linked_game.h"
#include "net/link/packets.h"
#include "net/link/pad_log.h"
#include "net/link/port.h"
#include "net/link/stream.h"

namespace framelock::link {

// This is the network's view of the game. The adapter fills in the local seat, its owner the rest.
struct Table {
  Terms terms;
  std::uint32_t digest = 0;  // the `game_digest` of the ROM's first pack
  bool started = false;
  std::optional<Ending> ending;
  Seats seats{};
};

class Adapter {
 public:
  explicit Adapter(Table& table) : table_(table) {}

  // Call before each frame of the console, to pass on what the table has gained.
  void speak();

  // Performs one transfer, in which the console sends `word`.
  Words exchange(Word word);

  // Returns whether the console has left a game that it had begun.
  bool console_left() const { return left_; }

 private:
  struct Sender {
    Outbox outbox;
    PadSender sender;
    std::uint32_t heard = 0;  // how many of the seat's pads the console has
  };

  Packet next_packet(std::size_t seat);
  void hear(const Packet& packet);

  Table& table_;
  std::array<Sender, sim::max_players> senders_{};
  WordReader reader_;
  bool playing_ = false;
  bool left_ = false;
};

}  // namespace framelock::link
