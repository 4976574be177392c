#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/cartridge/selection.h"
#include "tools/cli/command.h"
#include "tools/cli/options.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"

namespace framelock::cli {

// A command that makes a ROM of the user's levels and tuning.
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

  cartridge::Selection selection() const { return {levels_, tuning_, set_.overrides()}; }

  // For a command that was given a replay in place of a level and a tuning.
  formats::Replay load_replay(const std::filesystem::path& path) const {
    if (!levels_.empty() || !tuning_.empty()) {
      throw formats::InputError(
          "a replay names its own level and tuning; drop --level and --tuning");
    }
    formats::Replay replay = formats::load_replay(path, set_.overrides());
    set_.warn_if_unused(replay.game.rules().tuning);
    return replay;
  }

  void warn_of_unused_overrides(const cartridge::Shelf& shelf) const {
    std::vector<std::uint32_t> models;
    for (const formats::OwnedPack& game : shelf.games)
      models.push_back(game.rules().tuning.model_index);
    set_.warn_if_unused(models);
  }

  std::vector<std::string> levels_;
  std::string tuning_;
  SetOption set_;
};

struct RecordOption {
  Option option() { return {"--record", "X.replay", &path, "Write the last game as a replay"}; }

  // A path that cannot be written is refused now, not after the game.
  void check() const {
    if (path.empty()) return;
    check_ending(path, ".replay");
    const formats::AtomicFile trial(path);
  }

  std::filesystem::path path;
};

void add_room_commands(Commands& commands);

}  // namespace framelock::cli
