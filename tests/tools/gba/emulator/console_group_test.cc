#include "tools/gba/emulator/console_group.h"

#include "tests/tools/gba/emulator/rom_file.h"
#include "third_party/catch2.h"

namespace framelock::emulator {
namespace {

constexpr std::uint32_t rom_start = 0x0800'0000;
constexpr std::uint32_t fast_ram = 0x0300'0000;

RomImage rom_of(std::initializer_list<std::uint32_t> instructions) {
  Bytes bytes;
  put_all<std::uint32_t>(bytes, instructions);
  bytes.resize(1024);
  return RomImage(bytes);
}

// mov r0, #0x03000000; loop: add r1, r1, #1; str r1, [r0]; b loop
RomImage counting_rom() { return rom_of({0xE3A0'0403, 0xE281'1001, 0xE580'1000, 0xEAFF'FFFC}); }

struct Log final : Observer {
  void on_instruction(std::size_t seat, std::uint32_t address) override {
    events.push_back({'i', static_cast<std::uint32_t>(seat), address});
  }
  void on_access(std::size_t seat, const BusAccess& access) override {
    events.push_back(
        {access.is_store ? access.size : 0, static_cast<std::uint32_t>(seat), access.address});
  }

  using Event = std::array<std::uint32_t, 3>;
  std::vector<Event> events;
};

const Console::Options ticks_at_keys{.sync = {SyncRule::Kind::keys}};

std::vector<std::uint32_t> state_of(const ConsoleGroup& group) {
  std::vector<std::uint32_t> words;
  for (std::size_t seat = 0; seat < group.size(); ++seat) {
    words.insert(words.end(), {group[seat].checksum(), group[seat].time(), group.ticks(seat),
                               group[seat].cycles().idle, group.bad_accesses(seat)});
  }
  return words;
}

TEST_CASE("a step runs one instruction, and an observer sees it with its store") {
  ConsoleGroup group(std::vector<ConsoleGroup::Seat>{{counting_rom()}});
  // The BIOS runs first.
  while (group[0].registers().r[15] != rom_start) REQUIRE(group.step(0));
  Log log;
  group.set_observers({&log});
  for (const std::uint32_t next : {4, 8, 12, 4, 8}) {
    REQUIRE(group.step(0));
    CHECK(group[0].registers().r[15] == rom_start + next);
  }
  CHECK(group[0].registers().r[1] == 2);
  CHECK(group[0].read(fast_ram, 4) == 1);
  CHECK(log.events == std::vector<Log::Event>{{'i', 0, rom_start},
                                              {'i', 0, rom_start + 4},
                                              {'i', 0, rom_start + 8},
                                              {4, 0, fast_ram},
                                              {'i', 0, rom_start + 12},
                                              {'i', 0, rom_start + 4}});
}

TEST_CASE("linked consoles that are observed or stepped play as those that are not") {
  // The link ROM polls its port after A, and takes interrupts after B.
  const auto [path, first_buttons] = GENERATE(std::pair("tests/tools/machines/rom/link.gba", 1),
                                              std::pair("tests/tools/machines/rom/link.gba", 2),
                                              std::pair("tests/tools/gba/emulator/stress.gba", 1));
  const std::vector<ConsoleGroup::Seat> seats(2, {rom_file(path), ticks_at_keys});
  ConsoleGroup plain(seats), observed(seats), stepped(seats);
  Log whole, in_steps;
  observed.set_observers({&whole});
  stepped.set_observers({&in_steps});
  const auto keypad_of = [first = first_buttons](const ConsoleGroup& group) {
    return [&group, first](std::size_t seat) {
      return static_cast<Buttons>(group.ticks(seat) < 2 ? first
                                                        : (group.ticks(seat) + seat) % 16 << 4);
    };
  };

  for (std::size_t frame = 0; frame < 12; ++frame) {
    CAPTURE(path, frame);
    plain.run_frame(keypad_of(plain));
    observed.run_frame(keypad_of(observed));
    bool is_within_frame = true;
    for (std::size_t step = 0; step < 150 && is_within_frame; ++step) {
      is_within_frame = stepped.step((frame + step / 100) % 2, keypad_of(stepped));
    }
    if (is_within_frame) stepped.run_frame(keypad_of(stepped));
    REQUIRE(state_of(observed) == state_of(plain));
    REQUIRE(state_of(stepped) == state_of(plain));
    REQUIRE((in_steps.events == whole.events));
  }
  CHECK(plain.ticks(1) > 5);
}

TEST_CASE("a crash is data that names its console, and a snapshot holds it") {
  // mov pc, #0x01000000
  const std::vector<ConsoleGroup::Seat> seats{{counting_rom(), ticks_at_keys},
                                              {rom_of({0xE3A0'F401}), ticks_at_keys}};
  ConsoleGroup group(seats);
  Bytes before, after;
  group.save(before);
  CHECK_FALSE(group.run_frame());
  group.save(after);

  ByteView snapshot = before;
  group.load(snapshot);
  CHECK_FALSE(group.failure());
  group.load(snapshot = after);
  const ConsoleGroup::Failure failure = group.failure().value();
  CHECK(failure.seat == 1);
  CHECK(std::get<Crash>(failure.cause).address == 0x0100'0000);
}

TEST_CASE("a console with no tick for 600 frames has hung, or 7200 at first, and can still run") {
  // mov r0, #0x04000000; ldr r1, [r0, #0x130]; b .
  const RomImage ticks_once = rom_of({0xE3A0'0301, 0xE590'1130, 0xEAFF'FFFE});
  const RomImage never_ticks = rom_of({0xEAFF'FFFE});
  const auto [rom, limit] =
      GENERATE_REF(std::pair(ticks_once, 600U), std::pair(never_ticks, 7200U));
  ConsoleGroup group(std::vector<ConsoleGroup::Seat>{{rom, ticks_at_keys}});
  for (std::uint32_t frame = 0; frame < limit; ++frame) group.run_frame();
  CHECK_FALSE(group.failure());
  CHECK(group.run_frame());
  CHECK(std::get<ConsoleGroup::Hang>(group.failure().value().cause).frames == limit);
  CHECK_FALSE(group.has_crashed());
}

}  // namespace
}  // namespace framelock::emulator
