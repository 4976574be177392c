#include <array>
#include <string>

#include "tests/tools/gba/emulator/ticking.h"

namespace framelock::emulator {
namespace {

// These follow waits.c.
enum Wait : std::uint32_t {
  halt,
  poll_line,
  called_line = 5,
  serial_port = 9,
  three_frames = 13,
  wait_count = three_frames
};
enum Work : std::uint32_t { no_work, dma_on_each_line = 8, work_count };
constexpr std::uint32_t work_cycles_word = 2;

const std::array<std::string, 4> builds{"waits_arm_O0", "waits_arm_O2", "waits_thumb_O0",
                                        "waits_thumb_O2"};

double percent_of_frame(std::uint32_t cycles) { return 100.0 * cycles / cycles_per_frame; }

TEST_CASE("a tick is busy for as long as the game's own timer says that it works") {
  const std::string build = GENERATE(from_range(builds));
  const std::uint32_t wait = GENERATE(range<std::uint32_t>(halt, wait_count));
  Ticking game(build);
  // A wait that is shorter than the gap between watches may take some ticks to be found.
  for (int tick = 0; tick < 10; ++tick) game.tick({wait, no_work});
  for (std::uint32_t work = no_work; work < dma_on_each_line; ++work) {
    CAPTURE(build, wait, work);
    for (int tick = 0; tick < 3; ++tick) game.tick({wait, work});
    const double worked = percent_of_frame(game.word(work_cycles_word));
    CHECK((worked > 5) == (work != no_work));
    CHECK(percent_of_frame(game.group.tick_cycles(0)) == Approx(100).margin(0.1));
    // The rest of the game's loop takes some time too.
    const double busy = percent_of_frame(game.group.busy_cycles(0));
    CHECK(busy >= worked);
    CHECK(busy < worked + 3);
  }
}

TEST_CASE("a wait for the next frame is found in the first tick that makes it") {
  const std::uint32_t wait = GENERATE(range<std::uint32_t>(poll_line, called_line));
  CAPTURE(wait);
  Ticking game("waits_thumb_O2");
  game.tick({wait, no_work});
  CHECK(percent_of_frame(game.group.tick_cycles(0)) > 10);
  CHECK(percent_of_frame(game.group.busy_cycles(0)) < 3);
}

TEST_CASE("a DMA is busy time when it stalls a wait, and not while the CPU is halted") {
  // On each of 160 lines it reads and writes 50 halfwords of slow RAM, at 3 cycles each.
  const double dma = percent_of_frame(screen_height * 50 * 2 * 3);
  const auto [wait, busy] = GENERATE_COPY(std::pair(halt, 0.0), std::pair(poll_line, dma));
  Ticking game("waits_thumb_O2");
  for (int tick = 0; tick < 3; ++tick) game.tick({wait, dma_on_each_line});
  CHECK(percent_of_frame(game.group.busy_cycles(0)) == Approx(busy).margin(1));
}

TEST_CASE("the counts are the same when waits are not skipped, and when drawn or linked") {
  const std::string build = GENERATE(from_range(builds));
  const auto kind = GENERATE(SyncRule::Kind::keys, SyncRule::Kind::frame);
  const RomImage rom = rom_file("tests/tools/gba/emulator/" + build + ".gba");
  const auto counts_of = [&](std::size_t seats, bool draws, bool is_observed) {
    ConsoleGroup group(
        std::vector<ConsoleGroup::Seat>(seats, {rom, {.draws = draws, .sync = {kind}}}));
    struct : Observer {
      Needs needs() const override {
        return {.runs = true, .accesses = true, .every_iteration = true};
      }
    } observer;
    if (is_observed) group[0].observe(&observer);
    std::vector<std::uint32_t> counts;
    const auto keypad = [&](std::size_t seat) {
      const std::uint32_t tick = group.ticks(seat);
      // A cable changes how long a transfer takes.
      const std::uint32_t wait = tick / 2 % wait_count;
      Ticking::give(group[seat], {wait == serial_port ? halt : wait, tick / 3 % work_count});
      if (seat + 1 == seats)
        counts.insert(counts.end(), {group.busy_cycles(seat), group.tick_cycles(seat)});
      return Buttons{0};
    };
    constexpr std::size_t ticks = 40;
    while (counts.size() < 2 * ticks && !group.failure()) group.run_frame(keypad);
    REQUIRE_FALSE(group.failure());
    counts.resize(2 * ticks);
    return counts;
  };
  CAPTURE(build, kind);
  const std::vector<std::uint32_t> plain = counts_of(1, false, false);
  CHECK(counts_of(1, false, true) == plain);
  CHECK(counts_of(1, true, false) == plain);
  CHECK(counts_of(2, false, false) == plain);
}

TEST_CASE("lag is the frames by which ticks overrun their allowance") {
  const auto [allowed, lag] = GENERATE(std::pair(1U, 4U), std::pair(2U, 2U), std::pair(3U, 0U));
  Ticking game("waits_thumb_O2", allowed);
  for (const Wait wait : {halt, three_frames, halt, three_frames}) game.tick({wait, no_work});
  CHECK(game.group.lag_frames(0) == lag);
  CHECK(percent_of_frame(game.group.tick_cycles(0)) == Approx(300).margin(0.1));
}

}  // namespace
}  // namespace framelock::emulator
