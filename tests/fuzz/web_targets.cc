// A browser reads these from a room's host, and from a site.

#include <array>

#include "tests/fuzz/targets.h"
#include "tools/machines/portable/portable_machine.h"
#include "tools/play/web/recording.h"
#include "tools/play/web/web_game.h"

namespace framelock::fuzz {
namespace {

void feed_startup(std::string_view bytes) try {
  // This ROM branches to itself for ever.
  constexpr std::array<std::uint8_t, 256> image{0xFE, 0xFF, 0xFF, 0xEA};
  const auto rom =
      std::make_shared<machines::PortableRom>("idle.gba", image, machines::Startup::parse(bytes));
  const std::array<std::string, 2> saves;
  web::Recording::of({.draft = {rom->scenario_with(saves)}}, "take");
  machines::PortableMachine machine(rom, saves);
  for (int frame = 0; frame < 4 && !machine.continue_setup(); ++frame) continue;
} catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch): a set-up may fail.
}

void feed_site_game(std::string_view bytes) {
  const web::WebGame game = web::WebGame::parse(bytes);
  std::ignore = game.title();
  std::ignore = game.races();
}

}  // namespace

std::span<const Target> web_targets() {
  static constexpr std::array<Target, 2> targets{
      {{"startup", feed_startup}, {"site", feed_site_game}}};
  return targets;
}

}  // namespace framelock::fuzz
