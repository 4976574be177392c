#pragma once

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

struct RecordOption {
  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(own.end(), {{"--record", "X.replay", &path, "Write the game as it is played"},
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

}  // namespace framelock::cli
