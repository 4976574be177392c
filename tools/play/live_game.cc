#include "tools/play/live_game.h"

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cartridge/rom_writer.h"

namespace framelock::play {
namespace {

// An edit can change which tunings fit a level, and so move the games about.
std::size_t find_again(const formats::OwnedPack& old,
                       const std::vector<formats::OwnedPack>& games) {
  const auto likeness = [&](const formats::OwnedPack& game) {
    return std::pair(game.level_name() == old.level_name(),
                     game.tuning_name() == old.tuning_name());
  };
  return std::ranges::max_element(games, {}, likeness) - games.begin();
}

}  // namespace

LiveGame::LiveGame(cartridge::Selection selection, std::size_t player_count)
    : selection_(std::move(selection)),
      game_list_(selection_.load()),
      watch_(game_list_.files()),
      player_count_(player_count),
      skips_lobby_(!selection_.levels.empty()) {
  const gba::Boot alone = selection_.levels.empty() ? gba::Boot::menu : gba::Boot::play;
  switch_on(cartridge::game_rom(game_list_.games, player_count > 1 ? gba::Boot::link : alone, 0,
                                game_list_.art));
}

void LiveGame::run_frame(sim::Pads pads) {
  const gba::Probe& probe = console().probe();
  if (skips_lobby_ && probe.screen == gba::Screen::lobby && probe.games_started == 0) {
    pads[0] = consoles_->start_when_ready();
  }
  for (std::size_t seat = 0; seat < player_count_; ++seat) consoles()[seat].hold(pads[seat]);
  consoles_->run_frame();
  if (probe.games_started > 0) current_game_ = probe.pack_index;
  recorder_.observe(probe, game_list_);
}

std::optional<std::string> LiveGame::restart() {
  watch_ = FileWatch(game_list_.files());
  try {
    cartridge::GameList game_list = selection_.load();
    const std::size_t game = find_again(game_list_.games[current_game_], game_list.games);
    switch_on(cartridge::game_rom(game_list.games,
                                  player_count_ > 1 ? gba::Boot::link : gba::Boot::play, game,
                                  game_list.art));
    skips_lobby_ = true;
    if (game_list.files() != game_list_.files()) watch_ = FileWatch(game_list.files());
    game_list_ = std::move(game_list);
    current_game_ = game;
    return std::nullopt;
  } catch (const InputError& error) {
    switch_on(cartridge::error_rom(error.what()));
    return error.what();
  }
}

void LiveGame::switch_on(const emulator::Bytes& rom) {
  consoles_.emplace(rom, player_count_, emulator::Console::Options{.draws = true});
  recorder_.change_console();
}

}  // namespace framelock::play
