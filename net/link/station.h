#pragma once

// A station runs one console's side of link play, from the lobby to the end of a game. The serial
// interrupt calls `port().exchange`, and the frame loop calls everything else.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "net/link/linked_game.h"
#include "net/link/lobby.h"
#include "net/link/port.h"
#include "net/link/words.h"
#include "sim/rules.h"

namespace framelock::link {

// This covers the cable's own latency, so that a game on it seldom rolls back.
inline constexpr std::uint32_t cable_input_delay = 2;

class Station {
 public:
  Station() = default;
  // Every game begins from `start`, unless that is null. It must outlive the station.
  explicit Station(const sim::AnyWorld* start) : start_(start) {}

  Port& port() { return port_; }

  // Sets the pack to play, in the lobby. The parent picks, and the others follow
  // `lobby().choice()`, with null if they have no such pack. `rules` must outlive the game.
  void select(std::uint16_t choice, const sim::Rules* rules);

  // Only the parent calls this. It does nothing unless everyone in the lobby is ready.
  void start(std::uint32_t input_delay);

  // Call once for each frame of the display. With no pad a game stays linked but does not go on,
  // as during a countdown.
  void update(std::optional<sim::Pad> pad);

  // Goes back to the lobby, which also ends the game for the others.
  void return_to_lobby();

  // Returns nothing until the first transfer. The parent's seat is 0.
  std::optional<std::size_t> seat() const { return seat_; }

  const Lobby& lobby() const { return lobby_; }

  // Returns null in the lobby.
  const LinkedGame* game() const { return game_ ? &*game_ : nullptr; }

 private:
  void receive();
  void hear(std::size_t seat, const Packet& packet);
  void answer(const Hello& call);

  Port port_;
  std::array<WordReader, sim::max_players> readers_{};
  std::optional<std::size_t> seat_;
  const sim::Rules* rules_ = nullptr;
  const sim::AnyWorld* start_ = nullptr;
  Hello hello_;
  Lobby lobby_;
  std::optional<LinkedGame> game_;
};

}  // namespace framelock::link
