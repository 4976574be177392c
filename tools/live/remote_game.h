#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "net/client/sockets.h"
#include "tools/cartridge/rom_image.h"
#include "tools/cartridge/selection.h"
#include "tools/emulator/console.h"
#include "tools/emulator/virtual_cable.h"
#include "tools/emulator/world_feed.h"
#include "tools/live/real_time.h"
#include "tools/live/recorder.h"

namespace framelock::live {

struct RemoteSetup {
  protocol::Address server;
  client::Wish wish;
  cartridge::Shelf::Origin origin = {};        // of the host's game, for the recording
  std::optional<cartridge::Reel> script = {};  // to play the seat's column of, in place of the keys
  std::filesystem::path record = {};
};

// A console whose cable leads to the server. It prints the room's news as it comes.
class RemoteGame {
 public:
  // Returns once it has a seat, and throws if it gets none. `setup` must outlive it.
  explicit RemoteGame(const RemoteSetup& setup);

  // Waits until the next frame is due, and plays it. A script takes the place of `pad`.
  void run_frame(sim::Pad pad);

  // Leaves if it is still playing, and writes the recording. Returns what went wrong, if anything.
  std::optional<std::string> finish();

  const client::Client& client() const { return client_; }
  emulator::Console& console() { return console_; }

  // Such as "ping 48 ms, rollback 3 (deepest 5), stalls 0".
  std::string status() const;

 private:
  cartridge::Shelf take_seat();
  void wait();

  const RemoteSetup& setup_;
  FrameClock clock_;
  client::SocketClient sockets_;
  client::Client& client_ = sockets_.client();
  cartridge::Shelf shelf_ = take_seat();
  emulator::Console console_;
  emulator::VirtualCable cable_;
  emulator::WorldFeed feed_;
  Recorder recorder_;
  std::uint32_t deepest_rollback_ = 0;
};

// Plays the script with no window. Returns what went wrong, if anything.
std::optional<std::string> play_script(const RemoteSetup& setup);

}  // namespace framelock::live
