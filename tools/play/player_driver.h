#pragma once

#include "net/client/client.h"
#include "tools/play/room_driver.h"

namespace framelock::play {

// Pads for each frame of a room. The seat's column is played in place of the keys.
struct RoomScript {
  std::vector<sim::Pads> pads;
  int player_count = 0;
  std::optional<std::uint32_t> pack_digest = {};  // that it was made for
};

// A seat in a room, for game after game.
struct PlayerOptions {
  RoomOptions room;
  client::RoomRequest request;
  std::vector<cartridge::GameList::Origin> origins = {};  // of the host's packs, for the recording
  std::optional<RoomScript> script = {};
  bool keeps_progress = false;
};

// Gives a new room its packs, which it plays in turn. Returns how many it could hold, which is at
// least one.
std::size_t add_packs(std::span<const formats::OwnedPack> packs, client::Host& host);

std::unique_ptr<Driver> make_driver(SessionState& state, PlayerOptions options);

}  // namespace framelock::play
