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
  Needs needs() const override { return {.runs = true, .accesses = true}; }
  void on_run(const InstructionRun& run) override {
    for (std::uint32_t i = 0; i < run.size(); ++i) instructions.push_back(run.address(i));
    for (const std::uint32_t each : run.cycles) cycles += each;
  }
  void on_access(const BusAccess& access) override {
    if (access.is_store) stores.emplace_back(access.address, access.size);
  }

  using Store = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<std::uint32_t> instructions;
  std::vector<Store> stores;
  std::uint32_t cycles = 0;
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

TEST_CASE("a console pauses after so many instructions, and an observer sees each with its store") {
  ConsoleGroup group(std::vector<ConsoleGroup::Seat>{{counting_rom()}});
  Log whole, log;
  Bytes start;
  group.save(start);
  const std::uint32_t cycles_at_start = group[0].cycles().all;
  group[0].observe(&whole);
  REQUIRE(group.run_frame());
  CHECK(group[0].instructions() == whole.instructions.size());
  CHECK(whole.cycles == group[0].cycles().all - cycles_at_start);
  // The BIOS runs first.
  const auto in_bios =
      std::ranges::find(whole.instructions, rom_start) - whole.instructions.begin();
  group[0].observe(&log);
  for (std::size_t count = in_bios; const std::uint32_t next : {4, 8, 12, 4, 8}) {
    ByteView snapshot = start;
    group.load(snapshot);
    log = {};
    group[0].pause_after(++count);
    CHECK_FALSE(group.run_frame());
    CHECK(group[0].is_paused());
    CHECK(group[0].registers().r[15] == rom_start + next);
  }
  CHECK(group[0].registers().r[1] == 2);
  CHECK(group[0].read(fast_ram, 4) == 1);
  log.instructions.erase(log.instructions.begin(), log.instructions.begin() + in_bios);
  CHECK(log.instructions ==
        std::vector{rom_start, rom_start + 4, rom_start + 8, rom_start + 12, rom_start + 4});
  CHECK(log.stores == std::vector<Log::Store>{{fast_ram, 4}});
}

TEST_CASE("an observer sees a store to a mirror at its true address, and the BIOS clear RAM") {
  // mov r0, #0x04000000; strh r0, [r0, #-8]; mov r0, #1; swi 0x10000; b .
  ConsoleGroup group(std::vector<ConsoleGroup::Seat>{
      {rom_of({0xE3A0'0301, 0xE140'00B8, 0xE3A0'0001, 0xEF01'0000, 0xEAFF'FFFE})}});
  Log log;
  group[0].observe(&log);
  group.run_frame();
  CHECK(log.stores ==
        std::vector<Log::Store>{{0x0300'7FF8, 2}, {0x0200'0000, 0x4'0000}, {0x0400'0000, 2}});
}

TEST_CASE("linked consoles that are observed or paused play as those that are not") {
  // The link ROM polls its port after A, and takes interrupts after B.
  const auto [path, first_buttons] = GENERATE(std::pair("tests/tools/machines/rom/link.gba", 1),
                                              std::pair("tests/tools/machines/rom/link.gba", 2),
                                              std::pair("tests/tools/gba/emulator/stress.gba", 1));
  const std::vector<ConsoleGroup::Seat> seats(2, {rom_file(path), ticks_at_keys});
  ConsoleGroup plain(seats), observed(seats), paused(seats);
  std::array<Log, 2> whole, in_part;
  for (const std::size_t seat : {0, 1}) {
    observed[seat].observe(&whole[seat]);
    paused[seat].observe(&in_part[seat]);
  }
  const auto keypad_of = [first = first_buttons](const ConsoleGroup& group) {
    return [&group, first](std::size_t seat) {
      return static_cast<Buttons>(group.ticks(seat) < 2 ? first
                                                        : (group.ticks(seat) + seat) % 16 << 4);
    };
  };

  for (std::size_t frame = 0; frame < 12; ++frame) {
    CAPTURE(path, frame);
    whole = {};
    plain.run_frame(keypad_of(plain));
    observed.run_frame(keypad_of(observed));
    Bytes start;
    paused.save(start);
    ByteView snapshot;
    for (std::size_t part = 0; part < 40; ++part) {
      const std::size_t seat = part % 2;
      const std::vector<std::uint32_t>& expected = whole[seat].instructions;
      if (expected.empty()) continue;
      const std::size_t count = expected.size() * part / 40;
      paused.load(snapshot = start);
      in_part = {};
      paused[seat].pause_after(count);
      REQUIRE_FALSE(paused.run_frame(keypad_of(paused)));
      REQUIRE(paused[seat].registers().r[15] == expected[count]);
      REQUIRE(std::ranges::equal(in_part[seat].instructions, std::span(expected).first(count)));
    }
    paused.load(snapshot = start);
    paused.run_frame(keypad_of(paused));
    REQUIRE(state_of(observed) == state_of(plain));
    REQUIRE(state_of(paused) == state_of(plain));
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
