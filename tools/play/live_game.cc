#include "tools/play/live_game.h"

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cartridge/rom_image.h"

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
      shelf_(selection_.load()),
      watch_(shelf_.files()),
      player_count_(player_count),
      skips_lobby_(!selection_.levels.empty()) {
  const gba::Boot alone = selection_.levels.empty() ? gba::Boot::menu : gba::Boot::play;
  switch_on(
      cartridge::game_rom(shelf_.games, player_count > 1 ? gba::Boot::link : alone, 0, shelf_.art));
}

void LiveGame::run_frame(sim::Pads pads) {
  const gba::Probe& probe = console().probe();
  if (skips_lobby_ && probe.screen == gba::Screen::lobby && probe.games_started == 0) {
    pads[0] = party_->start_when_ready();
  }
  for (std::size_t seat = 0; seat < player_count_; ++seat) party()[seat].hold(pads[seat]);
  party_->run_frame();
  if (probe.games_started > 0) current_game_ = probe.pack_index;
  recorder_.observe(probe, shelf_);
}

std::optional<std::string> LiveGame::restart() {
  watch_ = FileWatch(shelf_.files());
  try {
    cartridge::Shelf shelf = selection_.load();
    const std::size_t game = find_again(shelf_.games[current_game_], shelf.games);
    switch_on(cartridge::game_rom(
        shelf.games, player_count_ > 1 ? gba::Boot::link : gba::Boot::play, game, shelf.art));
    skips_lobby_ = true;
    if (shelf.files() != shelf_.files()) watch_ = FileWatch(shelf.files());
    shelf_ = std::move(shelf);
    current_game_ = game;
    return std::nullopt;
  } catch (const InputError& error) {
    switch_on(cartridge::error_rom(error.what()));
    return error.what();
  }
}

void LiveGame::switch_on(const emulator::Bytes& rom) {
  party_.emplace(rom, player_count_, emulator::Console::Options{.draws = true});
  recorder_.change_console();
}

}  // namespace framelock::play
