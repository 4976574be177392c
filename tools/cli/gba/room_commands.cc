#include <fmt/core.h>

#include "net/protocol/room_code.h"
#include "tools/cli/gba/game_command.h"
#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/report/terminal.h"
#include "tools/window/play.h"

namespace framelock::cli {
namespace {

using formats::InputError;

// What `host` and `join` share.
struct SeatOptions {
  Option address_option() { return {"ADDRESS", "", &address, "The server's HOST:PORT", true}; }

  Option inputs_option() {
    return {"--inputs", "X.replay", &inputs, "Play this seat's column of a replay, with no window"};
  }

  Exit play(client::Wish wish, const std::optional<cartridge::Reel>& replay,
            const cartridge::Shelf::Origin& origin = {}) const {
    record.check();
    live::RemoteSetup setup{
        protocol::parse_address(address), std::move(wish), origin, {}, record.path};
    if (replay && replay->start)
      throw InputError(inputs, "a room starts from its level, so it cannot play 'set' lines");
    setup.script = replay;
    const auto failure = replay ? live::play_script(setup) : window::play_remote(setup);
    if (failure) report::print_error(*failure);
    return failure ? Exit::failed : Exit::ok;
  }

  std::string address;
  std::filesystem::path inputs;
  RecordOption record;
};

class Host : public GameCommand {
 public:
  Usage usage() override {
    return {"host",
            "Open a room on a server, print its code, and play when it is full",
            {seat_.address_option(),
             {"--players", "N", &players_, "Seats in the room; by default 2", false,
              link::min_players, sim::max_players},
             {"--level", "LEVEL", &levels_, "A file or a built-in name; by default derby"},
             {"--tuning", "TUNING", &tuning_, "A file or a built-in name; by default modern"},
             set_.option(),
             {"--delay", "FRAMES", &delay_, "The input delay; by default, picked from the pings",
              false, 0, link::max_input_delay},
             seat_.inputs_option(),
             seat_.record.option()}};
  }

  Exit run() override { return seat_.inputs.empty() ? host_level() : host_replay(); }

 private:
  static constexpr int unset = -1;

  Exit host_level() {
    if (levels_.size() > 1) throw InputError("a room plays one level; give --level once");
    if (levels_.empty()) levels_ = {"derby"};
    if (tuning_.empty()) tuning_ = "modern";
    const cartridge::Shelf shelf = selection().load();
    warn_of_unused_overrides(shelf);
    return seat_.play(wish(shelf.games[0], std::max(players_, link::min_players)), {},
                      shelf.origins[0]);
  }

  Exit host_replay() {
    const machines::Playable playable = load_replay(seat_.inputs);
    const cartridge::Reel replay = cartridge::Reel::of(playable);
    if (replay.player_count < link::min_players) {
      throw InputError(seat_.inputs, "a room needs 2 to 4 players, and this replay has 1");
    }
    if (players_ != unset && players_ != replay.player_count) {
      throw InputError(seat_.inputs, fmt::format("this replay has {} players; drop --players",
                                                 replay.player_count));
    }
    return seat_.play(wish(replay.game, replay.player_count), replay,
                      {playable.replay.scenario.level_path, playable.replay.scenario.tuning_path});
  }

  client::Host wish(const formats::OwnedPack& game, int player_count) const {
    client::Host host{{game.bytes().begin(), game.bytes().end()},
                      static_cast<std::size_t>(player_count)};
    if (delay_ != unset) host.input_delay = delay_;
    return host;
  }

  SeatOptions seat_;
  int players_ = unset;
  int delay_ = unset;
};

class Join : public Command {
 public:
  Usage usage() override {
    return {"join",
            "Take the next seat of a room",
            {seat_.address_option(),
             {"CODE", "", &code_, "The code that the host was given", true},
             seat_.inputs_option(),
             seat_.record.option()}};
  }

  Exit run() override {
    const auto code = protocol::parse_room_code(code_);
    if (!code) {
      throw InputError(
          fmt::format("there is no room with the code {}: a code is {} letters and digits",
                      formats::quote(code_), protocol::room_code_length));
    }
    std::optional<cartridge::Reel> replay;
    if (!seat_.inputs.empty()) replay = cartridge::Reel::of(machines::Loader().load(seat_.inputs));
    return seat_.play(client::Join{*code}, replay);
  }

 private:
  SeatOptions seat_;
  std::string code_;
};

}  // namespace

void add_room_commands(Commands& commands) { add_commands<Host, Join>(commands); }

}  // namespace framelock::cli
