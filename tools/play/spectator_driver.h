#pragma once

#include "net/client/watcher.h"
#include "tools/play/room_driver.h"

namespace framelock::play {

// A spectator plays a room's games as their matches come, a little behind the players, and checks
// each frame against the match's hashes.
struct SpectatorOptions {
  RoomOptions room;
  client::WatchRequest request;
};

std::unique_ptr<Driver> make_driver(SessionState& state, SpectatorOptions options);

}  // namespace framelock::play
