#include "tools/play/remote/pack_stage.h"

#include "tools/cartridge/rom_writer.h"

namespace framelock::play {

PackStage::PackStage(cartridge::GameList game_list, const Options& options, Keypad keypad,
                     emulator::VirtualCable::Exchange exchange)
    : game_list_(std::move(game_list)),
      options_(options),
      console_(cartridge::game_rom(game_list_.games, options.is_scripted ? gba::Boot::link_scripted
                                                                         : gba::Boot::link),
               {.draws = options.draws}),
      cable_(console_, options.seat, options.player_count, std::move(exchange)) {
  console_.feed_keypad([this, keypad = std::move(keypad)] {
    return keypad(probe().games_started > 0 ? probe().pads_taken + 1 : 0);
  });
}

void PackStage::run_frame(bool is_shown,
                          const std::function<void(const sim::AnyWorld&)>& on_confirmed) {
  if (options_.draws) console_.skip_drawing(!is_shown);
  console_.run_frame();
  if (!is_shown) console_.take_sound();
  while (const auto world = feed_.next(probe())) {
    if (world->frame() > 0) on_confirmed(*world);
    if (options_.recorder == nullptr) continue;
    unrecorded_.emplace_back(probe().pads[world->frame() % probe().pads.size()], *world);
  }
}

void PackStage::record_to(std::uint32_t frame) {
  for (; !unrecorded_.empty() && unrecorded_[0].second.frame() <= frame; unrecorded_.pop_front()) {
    options_.recorder->take(unrecorded_[0].first, unrecorded_[0].second, game_list_, 0);
  }
}

}  // namespace framelock::play
