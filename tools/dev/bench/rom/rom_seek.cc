// Seeking in a long replay of a ROM. FRAMELOCK_BENCH_GAME may name another game file.

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include "tests/support/scratch.h"
#include "tools/play/desktop/local_files.h"

namespace framelock {
namespace {

namespace fs = std::filesystem;

double seconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

fs::path write_game_file(const testing::Scratch& scratch) {
  return scratch.write(
      "game.toml", fmt::format("rom = '{}'\n[watch]\nx = 'hero.pos.x'\n",
                               fs::absolute("tests/tools/machines/rom/walker-busy.elf").string()));
}

void time_seeking(const char* what, const fs::path& replay) {
  play::LoadedTrack loaded = play::TrackFiles({.replay = replay}).load();
  machines::Timeline timeline(std::move(loaded.machine), loaded.track, {.keeps_keyframes = true});
  const auto seek = [&](std::uint32_t tick) {
    for (timeline.seek(tick); timeline.is_seeking();) timeline.continue_seek();
  };
  const std::uint32_t length = loaded.track.length();
  const double through = seconds_of([&] { seek(length); });
  double worst = 0;
  for (std::uint32_t i = 1; i <= 200; ++i) {
    worst = std::max(worst, seconds_of([&] { seek(i * 7919 % length); }));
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
