#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/client/client.h"
#include "net/rollback/netplay.h"
#include "tools/play/remote/progress_file.h"
#include "tools/play/remote/room_session.h"

namespace framelock::play {

// Pads for each frame, to play the seat's column of in place of the keys.
struct RoomScript {
  std::vector<sim::Pads> pads;
  int player_count = 0;
  std::optional<std::uint32_t> pack_digest = {};  // that it was made for
};

struct SeatSetup {
  VisitSetup visit;
  client::RoomRequest request;
  std::vector<cartridge::GameList::Origin> origins = {};  // of the host's packs, for the recording
  std::optional<RoomScript> script = {};
  std::optional<ProgressFile::Place> progress = {};
};

// A seat in a room, for game after game.
class RemoteGame final : public RoomSession {
 public:
  // Returns once it has a seat, and throws if it gets none. `setup` must outlive it.
  explicit RemoteGame(const SeatSetup& setup);

  void run_frame(sim::Pad pad) override;
  bool is_over() const override { return client_.is_over(); }
  std::optional<std::string> failure() const override;
  std::string title() const override;
  std::size_t screens() const override { return 1; }
  std::span<const std::uint32_t> picture(std::size_t screen) const override;
  void go_back_to_room() override;
  void finish() override;

  std::uint32_t checked() const { return client_.checked(); }

  // Such as "ping 48 ms, rollback 3 (deepest 5), stalls 0".
  std::string status() const;

 private:
  std::size_t seat() const { return client_.table().terms.seat; }
  void begin_game();
  void end_progress();
  void run_pack_frame(bool is_shown);
  void run_rom_frame(bool is_shown);
  sim::Pad pad_for(std::uint32_t frame) const;

  const SeatSetup& seat_setup_;
  client::Client client_;
  std::uint32_t game_ = 0;
  sim::Pad held_;
  std::optional<rollback::Netplay> netplay_;
  std::optional<ProgressFile> progress_;
  link::Stats stats_;
  std::optional<std::string> crash_;
};

// Plays the script with no window. Returns what went wrong, if anything.
std::optional<std::string> play_script(const SeatSetup& setup);

}  // namespace framelock::play
