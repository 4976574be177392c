#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/inspect/describe.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

class Watches : public Command {
 public:
  Usage usage() override {
    return {
        "watches",
        "List the variables of a ROM that its game file can watch",
        {{"GAME", "", &game_, "A game file with a rom, or an ELF", true},
         {"PATTERN", "", &pattern_, "Part of a path, in any letter case; * stands for anything"},
         {"--moved", "REPLAY", &replay_, "List only those that this replay's buttons change"},
         {"--all", "", &with_libraries_, "Those of libraries too, as a PATTERN also does"}}};
  }

  Exit run() override {
    const formats::GameFile file = formats::load_game_file(game_);
    if (!file.rom.is_given()) throw InputError(game_, "it names no rom to look into");
    const auto files = machines::RomFiles::of(file);
    const symbols::Symbols& elf = files->symbols_for("listing variables");
    const symbols::Listing listing =
        elf.list({.pattern = pattern_, .with_libraries = with_libraries_ || !pattern_.empty()});
    if (const std::string advice = elf.advice_on_dwarf(); !advice.empty()) {
      if (listing.leaves.empty()) throw InputError(elf.image().file(), advice);
      report::print_error(fmt::format("note: {} {}", printable_path(elf.image().file()), advice));
    }
    const Exit exit = replay_.empty() ? list(listing) : list_moved(listing);
    note_refused(listing);
    return exit;
  }

 private:
  Exit list(const symbols::Listing& listing) const {
    if (listing.leaves.empty()) {
      report::print_error(pattern_.empty() ? "the game has no variable of its own; try --all"
                                           : "no variable matches " + quote(pattern_));
      return Exit::failed;
    }
    fmt::print("{}", inspect::describe(listing.leaves));
    return Exit::ok;
  }

  Exit list_moved(const symbols::Listing& listing) const {
    formats::Replay replay = machines::load_replay(replay_, {});
    if (replay.scenario.pack) throw InputError(replay_, "it needs a 'game' line");
    replay.scenario.game_path = game_;
    machines::GamePointer game = machines::Loader().open_consoles(replay.scenario);
    const auto moved = inspect::find_moved({std::move(replay), std::move(game)}, listing.leaves);
    if (moved.empty()) {
      report::print_error(
          "its buttons change none of these variables; is the game still on its title screen? A "
          "set-up gets it past that, and --all lists the libraries' variables too");
      return Exit::failed;
    }
    fmt::print("{}", inspect::describe(moved));
    if (const std::string guess = inspect::guess_position(moved); !guess.empty()) {
      fmt::print("{}", "\nThe player may be this, to put under [watch]:\n" + guess);
    }
    return Exit::ok;
  }

  void note_refused(const symbols::Listing& listing) const {
    constexpr std::size_t most_explained = 3;
    const auto& refused = listing.refused;
    if (pattern_.empty() && !refused.empty()) {
      return report::print_error(
          fmt::format("note: {} cannot be trusted, such as {}; give one as PATTERN to see why",
                      counted(refused.size(), "local"), quote(refused[0].path)));
    }
    for (const auto& each : std::span(refused).first(std::min(refused.size(), most_explained))) {
      report::print_error(printable(fmt::format("note: {}: {}", each.path, each.why)));
    }
  }

  std::filesystem::path game_;
  std::string pattern_;
  std::filesystem::path replay_;
  bool with_libraries_ = false;
};

}  // namespace

void add_watches_command(Commands& commands) { add_commands<Watches>(commands); }

}  // namespace framelock::cli
