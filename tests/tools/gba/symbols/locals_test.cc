#include <future>
#include <set>

#include "tests/tools/gba/symbols/running_program.h"
#include "third_party/catch2.h"

namespace framelock::symbols {

using Catch::Contains;
using testing::elf_of;

TEST_CASE(
    "a local of main is found from every instruction, in libraries, interrupts and the BIOS") {
  const Symbols symbols(elf_of(GENERATE(from_range(testing::debug_builds))));
  const Watch local = symbols.watch({.path = "main::player.y"});
  const Watch by_pointer = symbols.watch({.path = "main::watched_player->y"});
  const Watch ticks = symbols.watch({.path = "ticks"});
  testing::RunningProgram program(symbols);
  program.run_to_tick(1);
  std::set<std::string> visited;
  for (; program.raw(ticks) != 5; program.step()) {
    const std::uint32_t pc = program.registers().r[15];
    const std::string function =
        pc < bios_end ? "BIOS" : symbols.image().function_at(pc).value_or("");
    visited.insert(function);
    CAPTURE(symbols.image().file(), function, pc);
    REQUIRE(program.raw(local).value_or(-1) == program.raw(by_pointer).value());
  }
  CHECK(program.raw(local) == 1015);
  for (const char* function : {"BIOS", "on_vblank", "arm_library_call", "game::update"}) {
    CHECK(visited.contains(function));
  }
}

TEST_CASE("a local is none before its declaration and outside its function") {
  const Symbols symbols(elf_of(GENERATE(from_range(testing::debug_builds))));
  CAPTURE(symbols.image().file());
  const Watch player = symbols.watch({.path = "main::player.y"});
  const Watch guest = symbols.watch({.path = "bonus_round::guest.y"});
  const Watch vblanks = symbols.watch({.path = "vblanks"});
  testing::RunningProgram program(symbols);
  std::vector<std::int64_t> players;
  std::vector<std::int64_t> guests;
  for (int frame = 1; frame <= 6; ++frame) {
    while (program.raw(vblanks) != frame) program.step();
    Reader reader(program);
    players.push_back(reader.read(player).value_or(-1));
    guests.push_back(reader.read(guest).value_or(-1));
  }
  CHECK(players == std::vector<std::int64_t>{-1, 1003, 1006, 1009, 1009, 1012});
  CHECK(guests == std::vector<std::int64_t>{-1, -1, -1, 64, -1, -1});
}

TEST_CASE("a local that is only sometimes there is refused, with the line that keeps it") {
  const Symbols symbols(elf_of(GENERATE("O2-dwarf4", "O2-dwarf5")));
  CHECK_THROWS_WITH(
      symbols.watch({.path = "main::fleeting"}),
      Contains("watched_fleeting = &fleeting;") && Contains("main::watched_fleeting"));
  const Listing listing = symbols.list({.pattern = "fleeting"});
  CHECK(listing.leaves.empty());
  REQUIRE(listing.refused.size() == 1);
  CHECK(listing.refused[0].path == "main::fleeting");
}

TEST_CASE("threads share a watch, each with its own console") {
  const Symbols symbols(elf_of("O2-dwarf5"));
  const Watch local = symbols.watch({.path = "main::player.y"});
  const auto play = [&](testing::RunningProgram* program, int tick) {
    program->run_to_tick(tick);
    return program->raw(local);
  };
  testing::RunningProgram first(symbols);
  testing::RunningProgram second(symbols);
  auto other = std::async(std::launch::async, play, &second, 4);
  CHECK(play(&first, 2) == 1006);
  CHECK(other.get() == 1012);
}

}  // namespace framelock::symbols
