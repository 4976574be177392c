#include "tools/observe/build.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/debug_file.h"
#include "tools/machines/interfaces.h"

namespace framelock::observe {
namespace {

const symbols::Symbols& symbols_of(const machines::Game& game) {
  const auto* info = game.as<machines::DebugInfo>();
  if (info == nullptr) throw InputError(game.traits().file, "this needs a game with a rom");
  if (info->symbols() == nullptr) {
    throw InputError(game.traits().file,
                     R"(this needs the game's ELF; name it with elf = "FILE.elf")");
  }
  return *info->symbols();
}

// Games that use one engine share most of their symbols, so only their own functions can tell.
std::set<std::string> own_names(const symbols::Symbols& elf) {
  std::set<std::string> names;
  for (const auto& function : elf.line_table().functions) names.insert(function.name);
  names.erase("main");
  return names;
}

void check_same_game(const symbols::Symbols& old, const symbols::Symbols& now) {
  const std::set<std::string> old_names = own_names(old);
  const std::set<std::string> names = own_names(now);
  const std::size_t shared =
      std::ranges::count_if(names, [&](const auto& name) { return old_names.contains(name); });
  if (2 * shared >= std::min(names.size(), old_names.size())) return;
  throw InputError(old.image().file(),
                   fmt::format("is another game: it has only {} of the {} in {}", shared,
                               counted(names.size(), "function"), now.image().file().string()));
}

}  // namespace

Build::Build(machines::GamePointer game)
    : game_(std::move(game)),
      symbols_(symbols_of(*game_)),
      sources_(game_->traits().file, symbols_.image().file(),
               symbols_.file().code().build_folder()) {}

const symbols::LineTable& Build::lines(bool with_libraries) const {
  const symbols::LineTable& table = symbols_.line_table(with_libraries);
  if (!table.functions.empty()) return table;
  throw InputError(symbols_.image().file(),
                   "has no line table for the game's own code; add -g to the compiler's flags (in "
                   "Cargo, debug = true), rebuild all of it, and do not strip it");
}

std::size_t seat_of(const machines::Game& game, int player) {
  const int count = game.traits().player_count;
  if (player >= 1 && player <= count) return player - 1;
  throw InputError(fmt::format("there is no player {}, as the replay has {}", player, count));
}

machines::GamePointer OldBuild::of(const machines::GamePointer& game) {
  const Build now(game);
  const std::lock_guard lock(mutex_);
  if (const auto known = games_.find(game); known != games_.end()) return known->second;
  if (!files_) files_ = machines::RomFiles::of({.path = elf_, .rom = {elf_}});
  if (!files_->symbols) throw InputError(elf_, "is no ELF; name the .elf of the old build");
  check_same_game(*files_->symbols, now.symbols());
  return games_[game] = game->as<machines::DebugInfo>()->with_build(elf_);
}

}  // namespace framelock::observe
