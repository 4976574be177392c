#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "net/client/sockets.h"
#include "tools/emulator/console.h"
#include "tools/emulator/real_time.h"
#include "tools/emulator/recorder.h"
#include "tools/emulator/rom_image.h"
#include "tools/emulator/selection.h"
#include "tools/emulator/serial.h"
#include "tools/emulator/world_feed.h"

namespace framelock::emulator {

struct RemoteSetup {
  protocol::Address server;
  client::Wish wish;
  Shelf::Origin origin = {};          // of the host's game, for the recording
  std::optional<Script> script = {};  // to play the seat's column of, in place of the keys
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
  Console& console() { return console_; }

  // Such as "ping 48 ms, rollback 3 (deepest 5), stalls 0".
  std::string status() const;

 private:
  Shelf take_seat();
  void wait();

  const RemoteSetup& setup_;
  FrameClock clock_;
  client::SocketClient sockets_;
  client::Client& client_ = sockets_.client();
  Shelf shelf_ = take_seat();
  Console console_;
  VirtualCable cable_;
  WorldFeed feed_;
  Recorder recorder_;
  std::uint32_t deepest_rollback_ = 0;
};

// Plays the script with no window. Returns what went wrong, if anything.
std::optional<std::string> play_script(const RemoteSetup& setup);

}  // namespace framelock::emulator
