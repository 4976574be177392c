#include <fmt/core.h>

#include "sim/pack.h"
#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cli/gba/game_command.h"
#include "tools/play/desktop/desktop.h"
#include "tools/play/desktop/room_script.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

// This is the base of `host` and `join`.
class RoomCommand : public GameCommand {
 protected:
  std::vector<Option> with_room_options(std::vector<Option> own) {
    own.insert(own.begin(), {"ADDRESS", "", &address_,
                             "The server's HOST[:PORT], or its https:// address", true});
    own.insert(own.end(), {{"--game", "GAME", &game_, "Play your own ROM: a game file, or a .gba"},
                           {"--save", "F.sav", &save_,
                            "That ROM's save, which is sent to the room, and gets your progress "
                            "with a backup; by default, progress goes to a new file"},
                           {"--share-save", "", &shares_save_,
                            "Let watchers in, though each of them is sent your save"},
                           set_.option(),
                           {"--inputs", "X.replay", &inputs_,
                            "Play this seat's column of a replay, with no window"},
                           {"--accept-certificate", "FINGERPRINT", &accepted_certificate_,
                            "Trust the server's certificate from now on, if it is this one"}});
    return record_.options_with(std::move(own));
  }

  // A replay that names a game file makes --game unnecessary.
  void load_own_files() {
    if (!inputs_.empty()) replay_ = load_replay(inputs_);
    formats::Scenario scenario{.game_path = game_};
    if (replay_) scenario.keys = replay_->replay.scenario.keys;
    if (replay_ && game_.empty()) scenario.game_path = replay_->replay.scenario.game_path;
    if (!scenario.game_path.empty()) {
      rom_.emplace(set_.loader(), scenario);
      if (!replay_) set_.check_all_were_used();
      if (!replay_) outputs_ = progress_paths();
    } else if (!save_.empty() || shares_save_) {
      throw InputError(fmt::format("{} is for a ROM of your own; give that with --game",
                                   save_.empty() ? "--share-save" : "--save"));
    }
  }

  // `seat` is a best guess, as the real one is not known before joining.
  std::optional<client::OwnRom> own_rom(std::size_t seat) const {
    if (!rom_) return std::nullopt;
    return {{rom_->identity(), own_save(seat), shares_save_}};
  }

  Exit play(const client::RoomRequest& request,
            std::vector<cartridge::GameList::Origin> origins = {}) const {
    const std::optional<client::OwnRom>& own = rom_of(request);
    std::optional<play::RoomScript> script;
    if (replay_) script = own ? rom_script(own->save) : pack_script();
    const std::string help = rom_ ? "R goes back to the room; Esc leaves" : "Esc leaves";
    return run_session({.has_window = !replay_, .help = help}, [&](play::RoomOptions room) {
      if (own && !own->save.empty()) print_save_notice();
      return play::PlayerOptions{std::move(room), request, origins, script, !outputs_.save.empty()};
    });
  }

  // Without a display it still follows the room, to check and record its games.
  Exit watch(const std::string& code) const {
    const bool has_window = play::has_display();
    if (!has_window) fmt::print(stderr, "there is no display, so nothing is shown\n");
    return run_session({.has_window = has_window}, [&](play::RoomOptions room) {
      return play::SpectatorOptions{std::move(room),
                                    {code, rom_ ? std::optional(rom_->identity()) : std::nullopt}};
    });
  }

  std::string address_;
  std::filesystem::path inputs_;
  std::filesystem::path save_;
  bool shares_save_ = false;
  std::optional<machines::Playable> replay_;
  std::optional<machines::LinkedRom> rom_;

 private:
  // Call it once all the files have been read.
  Exit run_session(
      play::Desktop::LoopOptions loop,
      const std::function<play::Session::Options(play::RoomOptions)>& options_for) const {
    record_.check();
    const secure::Url url = secure::parse_url(address_);
    const protocol::Address& server = url.address;
    client::Sockets sockets(url, client::resolve(server),
                            client::check_with_pins(server, accepted_certificate_));
    play::Desktop desktop({record_.path, outputs_.save, outputs_.save_must_be_new});
    play::RoomOptions room{sockets, to_string(server), {}, loop.has_window, to_string(url)};
    if (rom_) {
      room.load_rom = [&](std::span<const std::string> given) {
        return desktop.load_in_background([this, saves = std::vector(given.begin(), given.end())] {
          return play::LoadedGame{rom_->switch_on(saves), rom_->scenario_with(saves)};
        });
      };
    }
    play::Session session(desktop, options_for(std::move(room)));
    loop.sockets = &sockets;
    const std::optional<std::string> failure = desktop.run(session, loop);
    if (failure) report::print_error(*failure);
    return failure ? Exit::failed : Exit::ok;
  }

  std::string own_save(std::size_t seat) const {
    if (!save_.empty()) return read_file(save_, protocol::max_save_bytes);
    const std::vector<std::string> named = saves_in_replay();
    if (seat >= named.size()) return rom_.value().own_save();
    if (seat > 0 && !std::equal(named.begin() + 2, named.end(), named.begin() + 1)) {
      throw InputError(inputs_, "its seats have different saves; say which is yours with --save");
    }
    return named[seat];
  }

  void print_save_notice() const {
    fmt::print(stderr,
               "note: {} is sent to the other players and to the server, which keeps it in the "
               "match; {}\n",
               save_.empty() ? "your save" : "your save, " + printable_path(save_) + ",",
               shares_save_ ? "every watcher gets it too"
                            : "watchers are refused unless you give --share-save");
  }

  // Call it before --save is read, or `is_input` cannot tell whether the game also names the file.
  play::OutputFiles::Paths progress_paths() const {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(save_, ignored) && !is_input(save_)) {
      // A save that cannot be written back is refused now, not after the game.
      const AtomicFile probe(save_);
      return {.save = save_};
    }
    const std::filesystem::path rom = rom_.value().identity().name;
    return {.save = rom.stem().string() + "-progress.sav", .save_must_be_new = true};
  }

  std::vector<std::string> saves_in_replay() const {
    std::vector<std::string> saves;
    if (!replay_) return saves;
    for (const formats::SeatSave& save : replay_->replay.scenario.saves) {
      saves.emplace_back(save.bytes.begin(), save.bytes.end());
    }
    return saves;
  }

  play::RoomScript pack_script() const {
    cartridge::RomReplay inputs = cartridge::RomReplay::of(replay_.value());
    if (inputs.start)
      throw InputError(inputs_, "a room starts from its level, so it cannot play 'set' lines");
    return {std::move(inputs.pads), inputs.player_count, sim::pack_digest(inputs.game.rules())};
  }

  play::RoomScript rom_script(const std::string& own_save) const {
    const formats::Scenario& scenario = replay_.value().replay.scenario;
    const std::filesystem::path usual = rom_.value().setup();
    const std::filesystem::path own = scenario.setup.value_or(usual);
    if (std::error_code ignored;
        own != usual && !std::filesystem::equivalent(own, usual, ignored)) {
      throw InputError(inputs_,
                       fmt::format("a room plays the game's set-up first, and this replay {}",
                                   own.empty() ? "skips it" : "has its own"));
    }
    std::vector<std::string> saves = saves_in_replay();
    saves.resize(static_cast<std::size_t>(scenario.player_count), own_save);
    return {play::pads_by_video_frame(*replay_, rom_.value(), saves), scenario.player_count};
  }

  std::string accepted_certificate_;
  std::filesystem::path game_;
  play::OutputFiles::Paths outputs_;
  RecordOption record_;
};

class HostCommand : public RoomCommand {
 public:
  Usage usage() override {
    return {"host", "Open a room on a server, print its code, and play when it is full",
            with_room_options(
                {{"--players", "N", &players_, "Seats in the room, 2 to 4; by default, 2", false,
                  link::min_players, sim::max_players},
                 {"--level", "LEVEL", &levels_,
                  "A file or a built-in name; repeat it for later games. By default, derby"},
                 {"--tuning", "TUNING", &tuning_, "A file or a built-in name; by default, modern"},
                 {"--delay", "FRAMES", &delay_,
                  "The input delay, 0 to 10 video frames; by default, picked from the pings", false,
                  0, link::max_input_delay},
                 {"--share-rom", "", &shares_rom_,
                  "Send the ROM to the browsers that have the code"}})};
  }

  Exit run() override {
    load_own_files();
    client::Host host{.player_count = player_count(), .rom = own_rom(0)};
    if (delay_ != unset) host.input_delay = delay_;
    if (rom_ && (!levels_.empty() || !tuning_.empty())) {
      throw InputError("a ROM holds its own levels; drop --level and --tuning");
    }
    if (rom_) return host_rom(host);
    if (shares_rom_)
      throw InputError("--share-rom is for a ROM of your own; give that with --game");

    const cartridge::GameList game_list = load_game_list();
    if (play::add_packs(game_list.games, host) < game_list.games.size()) {
      throw InputError(fmt::format("a room plays at most {} levels, of {} tiles together",
                                   protocol::max_room_packs, sim::max_level_tiles));
    }
    return play(host, game_list.origins);
  }

 private:
  static constexpr int unset = -1;

  // Windows can play some games that browsers cannot, and then the room is for them alone.
  Exit host_rom(client::Host& host) const {
    try {
      host.startup = machines::startup_for_room(rom_.value().startup());
    } catch (const InputError& error) {
      if (shares_rom_) throw;
      fmt::print(stderr, "note: no browser can join, because {}\n", error.what());
    }
    if (shares_rom_) host.shared_rom = rom_.value().image();
    return play(host);
  }

  std::size_t player_count() const {
    if (!replay_) return static_cast<std::size_t>(std::max(players_, link::min_players));
    const int count = replay_->replay.scenario.player_count;
    if (count < link::min_players) {
      throw InputError(inputs_, "a room needs 2 to 4 players, and this replay has 1");
    }
    if (players_ != unset && players_ != count) {
      throw InputError(inputs_, fmt::format("this replay has {} players; drop --players", count));
    }
    return static_cast<std::size_t>(count);
  }

  cartridge::GameList load_game_list() {
    if (replay_) {
      const formats::Scenario& scenario = replay_->replay.scenario;
      return {{scenario.pack.value()}, {{scenario.level_path, scenario.tuning_path}}};
    }
    if (levels_.empty()) levels_ = {"derby"};
    if (tuning_.empty()) tuning_ = "modern";
    cartridge::GameList game_list = selection().load();
    warn_of_unused_overrides(game_list);
    return game_list;
  }

  int players_ = unset;
  int delay_ = unset;
  bool shares_rom_ = false;
};

class JoinCommand : public RoomCommand {
 public:
  Usage usage() override {
    return {
        "join", "Take the next seat of a room, or your own again, or watch",
        with_room_options(
            {{"CODE", "", &code_, "The code that the host was given, unless ADDRESS is an invite"},
             {"--watch", "", &watches_, "Follow the room's games, and take no seat"}})};
  }

  Exit run() override {
    if (code_.empty()) read_invite();
    const std::string code = play::checked_room_code(code_);
    if (watches_ && (!inputs_.empty() || !save_.empty() || shares_save_)) {
      throw InputError("a watcher has no seat; drop --inputs, --save and --share-save");
    }
    load_own_files();
    if (!rom_ && !set_.overrides().empty()) {
      throw InputError("the host sets the tuning; --set is for a ROM of your own, with --game");
    }
    if (watches_) return watch(code);
    return play(client::Join{code, own_rom(1)});
  }

 private:
  // An invite ends in #CODE, or in #CODE/watch if the page made it for a watcher.
  void read_invite() {
    constexpr std::string_view for_watching = "/watch";
    const std::size_t mark = address_.find('#');
    if (mark == std::string::npos)
      throw InputError("give the room's CODE, or its invite as the ADDRESS");
    code_ = address_.substr(mark + 1);
    if (!code_.ends_with(for_watching)) return;
    code_.resize(code_.size() - for_watching.size());
    watches_ = true;
  }

  std::string code_;
  bool watches_ = false;
};

}  // namespace

void add_room_commands(Commands& commands) { add_commands<HostCommand, JoinCommand>(commands); }

}  // namespace framelock::cli
