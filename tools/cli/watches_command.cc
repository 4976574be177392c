#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/formats/toml.h"
#include "tools/formats/toml_writer.h"
#include "tools/inspect/describe.h"
#include "tools/inspect/first_game_file.h"
#include "tools/inspect/play_through.h"
#include "tools/inspect/player_watches.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace {

class WatchesCommand : public Command {
 public:
  Usage usage() override {
    return {"watches",
            "List the variables of a ROM that its game file can watch",
            {{"GAME", "", &game_, "A game file with a rom, or an ELF", true},
             {"PATTERN", "", &pattern_,
              "List only the variables whose path holds this, in any letter case; * stands for any "
              "text"},
             {"--moved", "REPLAY", &replay_,
              "List only the variables that this replay's buttons change"},
             {"--write", "", &writes_,
              "With --moved, add watches of the player's position to the game file"},
             {"--all", "", &with_libraries_,
              "List libraries' variables too, as giving a PATTERN does"}}};
  }

  Exit run() override {
    if (writes_ && replay_.empty()) throw InputError("--write goes with --moved REPLAY");
    const formats::GameFile file = formats::load_game_file(game_);
    if (!file.rom.is_given()) throw InputError(game_, "it names no rom to look into");
    if (writes_ && (file.core.is_given() || file.rom.path == game_)) {
      throw InputError(game_,
                       "--write needs a game file with a rom and no core, as init --rom makes");
    }
    const auto files = machines::RomFiles::of(file);
    const symbols::Symbols& elf = files->symbols_for("listing variables");
    const std::optional<machines::Playable> playable = load_replay();
    const symbols::Listing listing = elf.list(
        {.pattern = pattern_,
         .with_libraries = with_libraries_ || !pattern_.empty(),
         .running = playable ? code_running_in(*playable, elf) : code_running_at_start(elf)});
    if (const std::string advice = elf.advice_on_dwarf(); !advice.empty()) {
      if (listing.leaves.empty()) throw InputError(elf.image().file(), advice);
      report::print_note(fmt::format("{} {}", printable_path(elf.image().file()), advice));
    }
    const Exit exit = playable ? list_moved(*playable, elf, listing) : list(listing);
    if (!writes_ || exit != Exit::ok) note_refused(listing);
    return exit;
  }

 private:
  std::optional<machines::Playable> load_replay() const {
    if (replay_.empty()) return std::nullopt;
    formats::Replay replay = machines::load_replay(replay_, {});
    if (replay.scenario.pack) throw InputError(replay_, "it needs a 'game' line");
    if (replay.scenario.player_count > 1)
      throw InputError(replay_, "--moved takes a replay of one player");
    replay.scenario.game_path = game_;
    machines::GamePointer game = machines::Loader().open_consoles(replay.scenario);
    return {{std::move(replay), std::move(game)}};
  }

  std::set<std::uint32_t> code_running_in(const machines::Playable& playable,
                                          const symbols::Symbols& elf) {
    machines::Playhead playhead(playable.game);
    playhead.check_lines(playable.replay.for_each_step, replay_);
    inspect::TickLog& log = log_.emplace(playhead);
    std::set<std::uint32_t> running;
    inspect::play_through(playable.replay, playhead, [&] {
      log.add(playhead);
      for (const std::uint32_t pc : elf.stack(inspect::console_of(playhead))) running.insert(pc);
    });
    return running;
  }

  // The variables are listed even if the game file's watches are wrong, or the game does not start.
  std::set<std::uint32_t> code_running_at_start(const symbols::Symbols& elf) const try {
    machines::Playhead playhead(machines::Loader().open_consoles({.game_path = game_}));
    playhead.play({1});
    const std::vector<std::uint32_t> stack = elf.stack(inspect::console_of(playhead));
    return {stack.begin(), stack.end()};
  } catch (const std::runtime_error&) {
    return {};
  }

  Exit list(const symbols::Listing& listing) const {
    if (listing.leaves.empty()) {
      report::print_error(pattern_.empty() ? "the game has no variable of its own; try --all"
                                           : "no variable matches " + quote(pattern_));
      return Exit::failed;
    }
    fmt::print("{}", inspect::describe(listing.leaves));
    return Exit::ok;
  }

  Exit list_moved(const machines::Playable& playable, const symbols::Symbols& elf,
                  const symbols::Listing& listing) const {
    const auto [moved, refused] = inspect::find_moved(playable, listing.leaves);
    const bool may_have_refused_player = note_refused_positions(refused);
    if (moved.empty() && may_have_refused_player) return Exit::failed;
    if (moved.empty()) {
      report::print_error(
          "its buttons change none of these variables; is the game still on its title screen? A "
          "set-up gets it past that, and --all lists the libraries' variables too");
      return Exit::failed;
    }
    const inspect::Position position = inspect::find_position(playable, listing.leaves, moved);
    const bool is_found = position.x || position.y;
    if (!writes_ || !is_found) fmt::print("{}", inspect::describe(moved));
    if (writes_ && !is_found) {
      report::print_error(
          "none of these looks like the player's position, so nothing was written; "
          "record a walk and a jump, or put some under [watch] yourself");
      return Exit::failed;
    }
    if (writes_) {
      write(inspect::player_watches(playable, elf, position, moved));
      note_guessed_scale(position);
    } else if (is_found) {
      print_position(position);
    }
    return Exit::ok;
  }

  // Nothing shows whether buttons move these, but one of them may be the player. A `self` is
  // mostly another name for a local that is listed too. Returns whether it printed a note.
  static bool note_refused_positions(std::span<const symbols::ListedVariable* const> refused) {
    std::set<std::string> reasons;
    for (const symbols::ListedVariable* each : refused) {
      if (each->path.ends_with('x') && each->path.find("::self") == std::string::npos)
        reasons.insert(each->watch.refusal());
    }
    for (const std::string& why : reasons) report::print_note(printable(why));
    return !reasons.empty();
  }

  static void print_position(const inspect::Position& position) {
    fmt::print("\nThe player may be this, to put under [watch]:\n");
    for (const auto& [name, each] : {std::pair("x", position.x), {"y", position.y}}) {
      if (each) fmt::print("{} = \"{}\"\n", name, printable(each->variable->path));
    }
    report::print_note("--write adds the player, with a scale and the struct that holds it");
  }

  static void note_guessed_scale(const inspect::Position& position) {
    const auto& first = position.x ? position.x : position.y;
    if (first && first->is_scale_guessed)
      report::print_note("the player moves no sprite, so its scale is a guess from its speed");
  }

  void write(std::span<const std::string> lines) const {
    if (lines.empty()) return fmt::print("{} has the player already\n", printable_path(game_));
    inspect::GameFileText file{read_file(game_, formats::max_toml_bytes)};
    inspect::widen_first_budget(file, formats::parse_game_file(file.text, game_), log_.value());
    file.text = formats::with_lines_in_table(file.text, game_, "watch", lines);
    formats::parse_game_file(file.text, game_);  // nothing is written unless it reads back
    write_file(game_, file.text);
    fmt::print("added to [watch] in {}:\n", printable_path(game_));
    for (const std::string& line : lines) fmt::print("  {}\n", printable(line));
    for (const std::string& note : file.notes) report::print_note(note);
  }

  void note_refused(const symbols::Listing& listing) const {
    constexpr std::size_t most_explained = 3;
    const auto& refused = listing.refused;
    if (pattern_.empty() && !refused.empty()) {
      return report::print_note(
          fmt::format("{} cannot be trusted, such as {}; give one as PATTERN to see why",
                      counted(refused.size(), "local"), quote(refused[0].path)));
    }
    for (const auto& each : std::span(refused).first(std::min(refused.size(), most_explained))) {
      report::print_note(printable(fmt::format("{}: {}", each.path, each.why)));
    }
  }

  std::filesystem::path game_;
  std::string pattern_;
  std::filesystem::path replay_;
  bool with_libraries_ = false;
  bool writes_ = false;
  std::optional<inspect::TickLog> log_;  // of the replay
};

}  // namespace

void add_watches_command(Commands& commands) { add_commands<WatchesCommand>(commands); }

}  // namespace framelock::cli
