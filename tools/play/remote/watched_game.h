#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "net/client/watcher.h"
#include "net/link/adapter.h"
#include "tools/play/remote/room_session.h"

namespace framelock::play {

// Plays a room's games as their matches come, a little behind the players, and holds each frame to
// the match's hashes.
class WatchedGame final : public RoomSession {
 public:
  // Returns once it has been let in, and throws if it is not. `setup` must outlive it.
  WatchedGame(const VisitSetup& setup, const std::string& code);

  void run_frame(sim::Pad pad) override;
  bool is_over() const override;
  std::optional<std::string> failure() const override;
  std::string title() const override;
  std::size_t screens() const override { return watcher_.player_count(); }
  std::span<const std::uint32_t> picture(std::size_t screen) const override;
  void finish() override;

 private:
  // What one console of a pack hears of the others.
  struct Wiring {
    link::Table table;
    link::Adapter adapter{table};
  };

  bool is_ready(const protocol::Match& match);
  void switch_on_packs(const protocol::Match& match);
  void follow(const protocol::Match& match);
  void play_pack_frame(const protocol::Match& match, bool is_shown);
  void play_rom_frame(const protocol::Match& match, bool is_shown);
  void check(std::uint32_t frame, std::size_t console, bool is_as_recorded);

  client::Watcher watcher_;
  std::deque<Wiring> wirings_;
  std::uint32_t games_ = 0;  // begun
  bool is_in_game_ = false;
  std::uint32_t played_ = 0;
  bool is_buffering_ = true;
  bool is_hurrying_ = false;
  std::optional<std::string> fault_;
};

}  // namespace framelock::play
