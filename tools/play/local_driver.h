#pragma once

// Play on this machine, which follows its files as they are edited.

#include "tools/cartridge/game_list.h"
#include "tools/play/driver.h"

namespace framelock::play {

template <class Contents>
class GameFiles {
 public:
  virtual ~GameFiles() = default;

  // Throws InputError if a file is bad, or a Fault if the game's set-up fails.
  virtual Contents load() = 0;
  virtual bool have_changed() const = 0;
};

// framelock's own ROM, with its menus.
struct CartridgeOptions {
  GameFiles<cartridge::GameList>& files;
  std::size_t player_count = 1;
  bool starts_at_menu = false;
};

struct LoadedTrack : LoadedGame {
  machines::InputTrack track;  // a replay's, or an empty one
  bool is_replay = false;
  // If this is the save that the first console started with, its progress is stored.
  std::optional<std::string> kept_save = {};
};

// A user's ROM, or a replay of any game. The user can seek, and any button takes over.
struct TrackOptions {
  GameFiles<LoadedTrack>& files;
  std::uint32_t first_frame = 0;
  bool can_seek = true;  // which costs memory
};

std::unique_ptr<Driver> make_driver(SessionState& state, CartridgeOptions options);
std::unique_ptr<Driver> make_driver(SessionState& state, TrackOptions options);

// What those two drivers share: freezing, stepping and restarting.
class LocalDriver : public Driver {
 public:
  void request(Request request) override {
    if (request == Request::quit) is_over_ = true;
    if (request == Request::freeze) is_frozen_ = !is_frozen_;
    if (request == Request::advance && std::exchange(is_frozen_, true)) run_frame();
    if (request == Request::restart) restart();
  }

  bool is_over() const override { return is_over_; }
  Activity activity() const override { return is_frozen_ ? Activity::frozen : Activity::playing; }
  std::size_t screens() const override { return timeline_->machine().consoles().size(); }

 protected:
  using Driver::Driver;

  virtual void run_frame() = 0;
  virtual void restart() = 0;

  bool is_frozen_ = false;

 private:
  bool is_over_ = false;
};

}  // namespace framelock::play
