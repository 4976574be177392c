#pragma once

// Consoles exchange these packets. Each lists its fields once, with their widths in bits, for both
// writing and reading.

#include <array>
#include <cstdint>
#include <optional>
#include <variant>

#include "net/link/words.h"
#include "sim/pad.h"

namespace framelock::link {

// Rises when a packet's layout or meaning changes. It stays the first field of a Hello.
inline constexpr std::uint8_t cable_version = 1;

inline constexpr int min_players = 2;
inline constexpr int max_input_delay = 10;  // frames

// A stamp is the low bits of a frame count. Both ends know the count to well within half its range.
using Stamp = std::uint8_t;
inline constexpr int stamp_bits = 7;

constexpr Stamp stamp_of(std::uint32_t frames) { return frames & ((1U << stamp_bits) - 1); }

// Returns how far the count behind `stamp` lies past `near`.
constexpr int distance(Stamp stamp, std::uint32_t near) {
  constexpr int half = 1 << (stamp_bits - 1);
  return stamp_of(stamp - near + half) - half;
}

// A lead is how far a console's inputs run ahead of those it has from others, in quarter frames.
using Lead = std::uint8_t;
inline constexpr Lead max_lead = 127;

// A console sends this every frame in the lobby.
struct Hello {
  std::uint8_t version = cable_version;
  std::uint16_t choice = 0;       // which of the ROM's packs
  std::uint32_t digest = 0;       // of that pack, or 0 if the ROM has no such pack
  std::uint8_t player_count = 0;  // anything but 0 tells the others to start
  std::uint8_t input_delay = 0;
  bool refereed = false;  // a server starts the game, and not the parent

  constexpr void fields(auto&& field) {
    field(version, 6);
    field(choice, 16);
    field(digest, 32);
    field(player_count, 3);
    field(input_delay, 4);
    field(refereed, 1);
  }
};

// A console sends this every frame of a game.
struct Inputs {
  static constexpr std::size_t max_pads = 5;

  Stamp after = 0;  // the frame before that of the first pad
  std::uint8_t count = 0;
  bool dropped = false;  // the player has gone, and the server speaks for the seat
  Lead lead = 0;
  std::array<Stamp, sim::max_players> heard{};  // how many pads the sender has of each seat
  std::array<sim::Pad, max_pads> pads{};

  constexpr void fields(auto&& field) {
    field(after, stamp_bits);
    field(count, 3);
    field(dropped, 1);
    field(lead, 7);
    for (Stamp& stamp : heard) field(stamp, stamp_bits);
    if (count > max_pads) count = max_pads;
    for (std::size_t i = 0; i < count; ++i) field(pads[i].bits, 10);
  }
};

// Carries the hash of a confirmed state.
struct Check {
  static constexpr std::uint32_t interval = 32;  // frames
  static constexpr int number_bits = 5;

  std::uint8_t number = 0;  // the low bits of frame / interval
  std::uint32_t hash = 0;

  constexpr void fields(auto&& field) {
    field(number, number_bits);
    field(hash, 32);
  }
};

enum class Ending : std::uint8_t { left, unplugged, desync };

// A console sends this every frame once its game is over, so that nobody waits for it.
struct Farewell {
  Ending ending = Ending::left;

  constexpr void fields(auto&& field) { field(ending, 2); }
};

using Packet = std::variant<Hello, Inputs, Check, Farewell>;

Payload encode(Packet packet);

// Returns nothing if the payload is too short for its kind.
std::optional<Packet> decode(const Payload& payload);

}  // namespace framelock::link
