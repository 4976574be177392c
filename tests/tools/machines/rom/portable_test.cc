// A browser's way to start a ROM, against a window's.

#include "tests/tools/machines/rom/games.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/machines/loader/linked_rom.h"
#include "tools/machines/portable/portable_machine.h"

namespace framelock::testing {
namespace {

// The start-up goes through its bytes, as it does on its way to a browser.
std::unique_ptr<machines::PortableMachine> start_as_a_browser(const machines::LinkedRom& rom,
                                                              std::span<const std::string> saves) {
  const machines::PortableRom sent = rom.portable();
  const auto received = std::make_shared<machines::PortableRom>(
      sent.identity.name, sent.image.bytes(), machines::Startup::parse(sent.startup.bytes()));
  REQUIRE(!find_difference(rom.identity(), received->identity));
  auto machine = std::make_unique<machines::PortableMachine>(received, saves);
  while (!machine->continue_setup()) continue;
  return machine;
}

// Returns each console's frame, ticks and hash, at the start and after each frame.
std::vector<std::uint32_t> history_of(machines::LiveMachine& machine) {
  using enum sim::Button;
  machines::InputTrack track(machine.consoles().size());
  std::vector<std::uint32_t> history;
  for (std::uint32_t frame = 0; frame < 40; ++frame) {
    for (std::size_t seat = 0; seat < machine.consoles().size(); ++seat) {
      const emulator::Console& console = machine.consoles()[seat];
      history.insert(history.end(),
                     {console.video_frame(), machine.ticks(seat), console.checksum()});
    }
    machine.run_frame(track, {sim::Pad{}.with(frame % 3 == 0 ? right : a), sim::Pad{}.with(left)});
  }
  return history;
}

void check_starts_alike(const RomGame& game, const std::vector<std::string>& saves) {
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  CHECK(history_of(*start_as_a_browser(rom, saves)) == history_of(*rom.switch_on(saves)));
}

TEST_CASE("a browser starts a game where a window does, under every tick") {
  const std::string tick =
      GENERATE("keys", "keys-once", "frame", "call end_tick", "keys after main");
  const std::string build = GENERATE("O2", "odd");
  CAPTURE(tick, build);
  const RomGame game = RomGame::walker(
      build, "tick = '" + tick + "'",
      "mode = 'current->mode'\n[keys]\njump = { path = 'jump_speed', value = 700 }\n"
      "gravity = { path = 'tuning.gravity', value = 50 }");
  game.scratch.write("first.setup", "7 -\n6 START\nwait mode == STANDING and p2.x >= 16\n");
  game.scratch.write(
      "setup.replay",
      "setup first.setup\nset p2.x = 40.5\n4 A\nwait y < 95\nwait y == 100\nset x = 7\n");
  check_starts_alike(game, {"", ""});
}

TEST_CASE("a browser waits as long as a window does, for any players and saves") {
  const std::size_t players = GENERATE(2, 3, 4);
  const RomGame game = RomGame::link();
  const std::string text = read_file(game.scratch / "game.toml", 1000);
  game.scratch.write("game.toml", "setup = 'setup.replay'\n" + text);
  game.scratch.write("setup.replay", "2 A\nwait p2.transfers > 5\n3 RIGHT\nwait first == 0\n");
  check_starts_alike(game, std::vector<std::string>(players));
}

TEST_CASE("a ROM from a browser's disk is the same game as a window's bare .gba") {
  const std::string path = path_of_build("link.gba");
  machines::Loader loader;
  const std::string bytes = read_file(path, emulator::max_rom_bytes);
  const machines::PortableRom own(
      "any.gba", {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
  CHECK(
      !find_difference(machines::LinkedRom(loader, {.game_path = path}).identity(), own.identity));
}

TEST_CASE("a set-up that crashes in a browser says so") {
  const RomGame game = RomGame::walker();
  game.scratch.write("setup.replay", "5 -\n1 START\n5 UP\n");
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  CHECK_THROWS_AS(start_as_a_browser(rom, std::vector<std::string>(1)), machines::Fault);
}

}  // namespace
}  // namespace framelock::testing
