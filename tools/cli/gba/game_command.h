#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/cartridge/selection.h"
#include "tools/cli/command.h"
#include "tools/cli/options.h"

namespace framelock::cli {

// This is the base of the commands that make a ROM from the user's levels and tuning.
class GameCommand : public Command {
 protected:
  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(own.end(),
               {{"--level", "LEVEL", &levels_,
                 "A file or a built-in name; repeatable. By default, every built-in level"},
                {"--tuning", "TUNING", &tuning_,
                 "A file or a built-in name. By default, every built-in tuning"},
                set_.option()});
    return own;
  }

  cartridge::Selection selection(const art::ArtRequest& art = {}) {
    return {levels_, tuning_, {set_.overrides().begin(), set_.overrides().end()}, art};
  }

  // Loads a replay that was given in place of a level and a tuning.
  machines::Playable load_replay(const std::filesystem::path& path) {
    if (!levels_.empty() || !tuning_.empty()) {
      throw InputError("a replay names its own level and tuning; drop --level and --tuning");
    }
    return set_.load_only(path);
  }

  void warn_of_unused_overrides(const cartridge::GameList& game_list) {
    for (const formats::OwnedPack& game : game_list.games) set_.note_use_of(game);
    set_.check_all_were_used();
  }

  std::vector<std::string> levels_;
  std::string tuning_;
  SetOption set_;
};

struct ArtOptions {
  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"--title", "TEXT", &request.title, "The game's name, for the menu and the ROM's header"},
         {"--hero", "FILE", &request.hero, "The player's pictures: a PNG, a BMP or an .aseprite"},
         {"--hero-frames", "TEXT", &request.hero_frames,
          "Their size and use, as in '32x16 idle=1-2 walk=3-8 jump=9'; by default, guessed"},
         {"--tiles", "", &request.draws_tiles, "Draw a Tiled or LDtk map with its own tilesets"}});
    return own;
  }

  // The frame layout may be a guess, so it is printed as the option that would correct it.
  static void report(const art::Art& art) {
    if (art.hero_reading.empty()) return;
    fmt::print(stderr, "hero: read as --hero-frames '{}'\n", art.hero_reading);
  }

  art::ArtRequest request;
};

struct RecordOption {
  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(own.end(), {{"--record", "X.replay", &path,
                            "Write the game as it is played, and keep earlier takes as backups"},
                           output.force_option()});
    return own;
  }

  // Call it once the game's files have been read, and before it is played.
  void check() const {
    if (path.empty()) return;
    check_ending(path, ".replay");
    output.check(path);
    const AtomicFile probe(path);
  }

  std::filesystem::path path;
  ReplayOutput output;
};

void add_room_commands(Commands& commands);
void add_web_command(Commands& commands);

}  // namespace framelock::cli
