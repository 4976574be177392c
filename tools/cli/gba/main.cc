#include <fmt/core.h>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cartridge/crosscheck/crosscheck.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/cli/gba/game_command.h"
#include "tools/cli/suite_options.h"
#include "tools/formats/stretch.h"
#include "tools/play/desktop/desktop.h"
#include "tools/play/desktop/local_files.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

namespace fs = std::filesystem;

class Rom : public GameCommand {
 public:
  Usage usage() override {
    return {"rom", "Write a ROM for a GBA or any emulator",
            options_with(art_.options_with(
                {{"-o,--output", "F.gba", &output_, "The ROM to write", true},
                 {"--replay", "REPLAY", &replay_,
                  "Play this, and show whether the console's hashes match the host's"}}))};
  }

  Exit run() override {
    check_ending(output_, ".gba");
    const std::vector<std::uint8_t> rom = replay_.empty() ? rom_of_levels() : rom_of_replay();
    check_output(output_, ".gba");
    write_file(output_, rom);
    fmt::print("wrote {}\n", printable_path(output_));
    return Exit::ok;
  }

 private:
  std::vector<std::uint8_t> rom_of_levels() {
    const cartridge::GameList game_list = selection(art_.request).load();
    warn_of_unused_overrides(game_list);
    ArtOptions::report(game_list.art);
    return cartridge::game_rom(game_list.games, gba::Boot::menu, 0, game_list.art);
  }

  std::vector<std::uint8_t> rom_of_replay() {
    const machines::Playable playable = load_replay(replay_);
    const cartridge::RomReplay inputs = cartridge::RomReplay::of(playable);
    const art::Art art = art_.request.load({&playable.replay.scenario.level_path, 1});
    ArtOptions::report(art);
    return cartridge::replay_rom(inputs, art);
  }

  fs::path output_;
  fs::path replay_;
  ArtOptions art_;
};

class Play : public GameCommand {
 public:
  Usage usage() override {
    return {
        "play", "Play in a window, restarting when a level, a tuning, art or the ROM is saved",
        options_with(art_.options_with(record_.options_with(
            {{"--game", "GAME", &game_, "Your own ROM: its game file, or a bare .gba"},
             {"--replay", "X.replay", &replay_, "Play this back; any button takes over"},
             {"--at", "T", &at_, "The replay's frame or m:ss to start from; by default, its start"},
             {"--players", "N", &players_, "Consoles to link in the one window", false, 1,
              sim::max_players}})))};
  }

  Exit run() override {
    if (!at_.empty() && replay_.empty()) throw InputError("--at needs a --replay");
    play::Desktop desktop({record_.path});
    game_.empty() && replay_.empty() ? play_cartridge(desktop) : play_track(desktop);
    return Exit::ok;
  }

 private:
  void play_cartridge(play::Desktop& desktop) {
    play::CartridgeFiles files(selection(art_.request));
    play::Session session(desktop, play::CartridgeOptions{files, static_cast<std::size_t>(players_),
                                                          levels_.empty()});
    record_.check();
    warn_of_unused_overrides(files.list());
    ArtOptions::report(files.list().art);
    desktop.run(session, {.local_players = session.screens(),
                          .help = "P freezes, N steps a frame, R restarts, Esc quits"});
  }

  void play_track(play::Desktop& desktop) {
    if (!levels_.empty() || !tuning_.empty()) {
      throw InputError("--level and --tuning go with neither --game nor --replay");
    }
    if (!art_.request.is_empty()) {
      throw InputError(
          "--hero, --tiles and --title go with neither --game nor --replay; 'rom --replay' takes "
          "them");
    }
    if (!replay_.empty() && (!game_.empty() || players_ > 1)) {
      throw InputError("a replay names its own game and players; drop --game and --players");
    }
    const std::uint32_t frame = at_.empty() ? 0 : formats::parse_moment("--at", at_);
    play::TrackFiles files({game_, players_, replay_, selection().overrides});
    play::Session session(desktop, play::TrackOptions{files, frame});
    record_.check();
    SetOption::warn_of(files.unused_overrides());
    const machines::InputTrack& track = session.recorder().track();
    if (const std::uint32_t last = track.length() - track.untraced_ticks(); frame > last) {
      throw InputError(replay_, fmt::format("--at is frame {}, and its last is {}", frame, last));
    }
    desktop.run(session, {.local_players = session.screens(),
                          .help = "P freezes, N and comma step a frame, [ and ] skip a second, any "
                                  "button takes over, R restarts, Esc quits"});
  }

  fs::path game_;
  fs::path replay_;
  std::string at_;
  int players_ = 1;
  RecordOption record_;
  ArtOptions art_;
};

class Crosscheck : public Command {
 public:
  Usage usage() override {
    return {"verify",
            "Run replays in the ROM, and compare every byte of every frame with the host's",
            suite_.options_with(results_.options_with({}))};
  }

  Exit run() override {
    results_.check();
    const verify::Suite suite = suite_.find();
    const auto verdicts = suite_.check_each(suite.replays.size(), "emulating",
                                            [&](std::size_t i, machines::Loader& loader) {
                                              return crosscheck::check(suite.replays[i], loader);
                                            });
    write_then_print([&] { results_.write_files(verdicts); }, [&] { print_verdicts(verdicts); });
    std::size_t frames = 0;
    for (const verify::Verdict& verdict : verdicts) {
      if (verdict.result() == verify::Verdict::Result::passed) frames += verdict.playthrough.frames;
    }
    const auto tally = report::Tally::of(verdicts);
    if (tally.passed > 0)
      fmt::print("The ROM and the host agree on every byte of {}.\n", counted(frames, "frame"));
    report::print_tally(tally);
    return exit_for(tally);
  }

 private:
  SuiteOptions suite_;
  ResultOptions results_;
};

}  // namespace
}  // namespace framelock::cli

int main(int argc, char** argv) {
  using namespace framelock::cli;
  Program program{"framelock-gba", "Play, record and check framelock on an emulated GBA"};
  add_commands<Play, Rom, Crosscheck>(program.commands);
  add_room_commands(program.commands);
  add_web_command(program.commands);
  return run_program(program, argc, argv);
}
