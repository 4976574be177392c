#include "tests/client-gba/player.h"

#include <stdexcept>

#include "tests/support/scene.h"
#include "tools/formats/buttons.h"

namespace framelock::testing {

cartridge::RomReplay random_script(const formats::OwnedPack& game, int player_count,
                                   std::size_t frames, std::uint32_t seed) {
  cartridge::RomReplay script{game, player_count};
  for (RandomPads random(seed); script.pads.size() < frames;) script.pads.push_back(random.next());
  return script;
}

Player::Player(emulator::Bytes rom, const emulator::Console::Options& options)
    : console(std::move(rom), options) {}

Player& Player::hold(int frames, std::string_view buttons) {
  for (const sim::Pad pad = formats::parse_buttons(buttons); frames > 0; --frames) hold(pad);
  return *this;
}

Player& Player::hold(sim::Pad pad) {
  console.hold(pad.bits);
  console.run_frame();
  while (const auto published = feed.next(probe())) {
    if (published->frame() == 0) worlds.clear();
    latest = *published;
    if (!latest.is_platformer()) worlds.push_back(latest.simple());
  }
  return *this;
}

Player& Player::wait_for(gba::Screen screen, std::string_view buttons) {
  for (int frame = 0; probe().screen != screen; ++frame) {
    if (frame == 3000) throw std::runtime_error("the ROM never showed that screen");
    hold(1, buttons);
  }
  return *this;
}

}  // namespace framelock::testing
