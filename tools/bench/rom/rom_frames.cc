// A traced ROM against libmgba alone, and seeking in a long replay of it. FRAMELOCK_BENCH_GAME may
// name another game file, whose rom is a .gba.

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <fmt/core.h>
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/gba/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "tests/support/scratch.h"
#include "tools/formats/game_file.h"
#include "tools/formats/trace_writer.h"
#include "tools/live/showing.h"
#include "tools/machines/playhead.h"

namespace framelock {
namespace {

namespace fs = std::filesystem;

constexpr int frames_a_round = 300;
constexpr int rounds = 20;

double seconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

fs::path write_game_file(const testing::Scratch& scratch) {
  const fs::path build = fs::absolute("tests/rom/walker-busy");
  std::string text = fmt::format(
      "rom = '{0}.gba'\nelf = '{0}.elf'\n[watch]\nx = {{ path = 'hero.pos.x', scale = 256 }}\n"
      "y = {{ path = 'hero.pos.y', scale = 256 }}\nmode = 'current->mode'\n"
      "steps = 'main::diary.steps'\n",
      build.string());
  for (int i = 0; i < 16; ++i) text += fmt::format("mote{0} = 'motes[{0}]'\n", i);
  return scratch.write("game.toml", text);
}

void compare_with_bare_loop(const fs::path& game_file) {
  const sim::Pad held = sim::Pad{}.with(sim::Button::start).with(sim::Button::right);
  machines::Playhead playhead(
      machines::Loader().open({.game_path = game_file, .skips_setup = true}));
  formats::RowFormatter format(playhead.columns());

  mCore* core = GBACoreCreate();
  core->init(core);
  mCoreInitConfig(core, nullptr);
  core->loadROM(core, VFileOpen(formats::load_game_file(game_file).rom.path.c_str(), O_RDONLY));
  core->reset(core);
  core->setKeys(core, held.bits);

  // In turns, so that a busy machine slows both alike.
  double bare = 0;
  double traced = 0;
  for (int round = 0; round < rounds; ++round) {
    bare += seconds_of([&] {
      for (int frame = 0; frame < frames_a_round; ++frame) core->runFrame(core);
    });
    traced += seconds_of([&] {
      playhead.play({frames_a_round, {held}}, [&] { return !format(playhead.row(0)).empty(); });
    });
  }
  mCoreConfigDeinit(&core->config);
  core->deinit(core);
  fmt::print(
      "bare libmgba, no video  {:6.0f} frames/s\n{:2} watches, as CSV      {:6.0f} frames/s, "
      "{:.2f} of that\n",
      frames_a_round * rounds / bare,
      playhead.columns().traced().size() - formats::first_game_column,
      frames_a_round * rounds / traced, bare / traced);
}

void time_seeking(const char* what, const fs::path& replay) {
  live::Showing showing({.replay = replay});
  live::Theatre& theatre = showing.theatre();
  const std::uint32_t length = theatre.tape().length();
  const double through = seconds_of([&] { theatre.seek(length); });
  double worst = 0;
  for (std::uint32_t i = 1; i <= 200; ++i) {
    worst = std::max(worst, seconds_of([&] { theatre.seek(i * 7919 % length); }));
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("ten minutes of {}: {:.1f} s to play through, then at worst {:.3f} s to seek; {} MB\n",
             what, through, worst, usage.ru_maxrss / 1024);
}

}  // namespace
}  // namespace framelock

int main() try {
  using namespace framelock;
  const testing::Scratch scratch;
  const char* const other = std::getenv("FRAMELOCK_BENCH_GAME");
  const fs::path game_file = other != nullptr ? other : write_game_file(scratch);
  compare_with_bare_loop(game_file);
  std::string inputs = "1 START\n";
  for (int second = 0; second < 300; ++second) inputs += "60 RIGHT\n60 LEFT+A\n";
  time_seeking("that ROM",
               scratch.write("rom.replay", fmt::format("game {}\n{}", game_file.string(), inputs)));
  scratch.write("room.level", "#..........#\n#..........#\n#.1........#\n############\n");
  time_seeking("built-in physics",
               scratch.write("own.replay", "level room.level\ntuning modern\n" + inputs));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
