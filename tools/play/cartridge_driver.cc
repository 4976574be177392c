#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/cartridge/cartridge_machine.h"
#include "tools/cartridge/rom_writer.h"
#include "tools/play/local_driver.h"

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

class CartridgeDriver final : public LocalDriver {
 public:
  CartridgeDriver(SessionState& state, CartridgeOptions options)
      : LocalDriver(state), options_(options), list_(options.files.load()) {
    switch_on(rom_of(list_, 0, options.starts_at_menu), /*skips_lobby=*/!options.starts_at_menu);
  }

  void update() override {
    if (file_checks_.is_due(environment_.now()) && options_.files.have_changed()) restart();
    if (!is_frozen_ || probe().screen == gba::Screen::booting) run_frame();
  }

  std::string title() const override {
    if (is_frozen_)
      return fmt::format("frozen at frame {}", std::max(probe().worlds_published, 1U) - 1);
    switch (probe().screen) {
      case gba::Screen::error: return "error";
      case gba::Screen::menu: return "menu";
      case gba::Screen::playing: return "playing";
      case gba::Screen::paused: return "paused";
      case gba::Screen::won: return "won";
      case gba::Screen::lobby: return "lobby";
      default: return "";
    }
  }

 private:
  const gba::Probe& probe() const {
    return cartridge::probe_of(timeline_->machine().consoles()[0]);
  }

  void run_frame() override { timeline_->run_frame(environment_.take_pads()); }

  // Starts the present level over. If a file is bad, the console shows the error.
  void restart() override {
    try {
      cartridge::GameList list = options_.files.load();
      const std::size_t game = find_again(list_.games[game_], list.games);
      switch_on(rom_of(list, game, /*starts_at_menu=*/false), /*skips_lobby=*/true);
      list_ = std::move(list);
      game_ = game;
      environment_.tell("restarted");
    } catch (const InputError& error) {
      switch_on(cartridge::error_rom(error.what()), /*skips_lobby=*/false);
      environment_.tell(error.what());
      // The error takes a few frames to reach the screen.
      is_frozen_ = false;
    }
  }

  emulator::Bytes rom_of(const cartridge::GameList& list, std::size_t game,
                         bool starts_at_menu) const {
    const gba::Boot alone = starts_at_menu ? gba::Boot::menu : gba::Boot::play;
    return cartridge::game_rom(list.games, options_.player_count > 1 ? gba::Boot::link : alone,
                               game, list.art);
  }

  void switch_on(emulator::ByteView rom, bool skips_lobby) {
    const cartridge::CartridgeMachine::Options options{
        .consoles = options_.player_count,
        .skips_lobby = skips_lobby,
        .on_world = [this](const auto&... each) { record(each...); }};
    timeline_.emplace(std::make_unique<cartridge::CartridgeMachine>(rom, options),
                      recorder_.track(), machines::Timeline::Options{});
  }

  void record(const sim::AnyWorld& world, const sim::Pads& pads, const gba::Probe& probe) {
    if (world.frame() == 0) {
      game_ = probe.pack_index;
      recorder_.end_take();
      recorder_.begin_take(list_.scenario(game_, world.player_count()),
                           machines::InputTrack(world.player_count()));
    } else if (probe.is_recorded != 0) {
      recorder_.add_frame(pads, world);
    }
  }

  CartridgeOptions options_;
  cartridge::GameList list_;
  std::size_t game_ = 0;
  Interval file_checks_{std::chrono::milliseconds(100)};
};

}  // namespace

std::unique_ptr<Driver> make_driver(SessionState& state, CartridgeOptions options) {
  return std::make_unique<CartridgeDriver>(state, options);
}

}  // namespace framelock::play
