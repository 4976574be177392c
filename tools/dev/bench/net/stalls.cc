// How often four players wait on a bad connection. The clock is fake, so the figures are exact.

#include <fmt/core.h>

#include <algorithm>

#include "tests/net/fake/network.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t games = 10;
constexpr std::uint32_t frames = 3600;

void measure(std::string_view label, Conditions conditions,
             std::optional<std::uint32_t> input_delay = {}) {
  double worst = 0;
  double waits = 0;
  double delays = 0;
  for (std::uint32_t seed = 1; seed <= games; ++seed) {
    Network network(seed);
    network.seat(arena(), std::vector(4, conditions), {.seed = seed}, input_delay);
    network.run_until([&] { return network[0].client.checked() >= frames; }, 1h);
    for (const Machine& machine : network.machines) {
      const link::Stats& stats = machine.player->console.game()->stats();
      const double percent = 100.0 * (stats.stalls + stats.rests) / stats.frames;
      worst = std::max(worst, percent);
      waits += percent / 4 / games;
    }
    delays += network[0].client.table().terms.input_delay;
  }
  fmt::print("{:<32}{:6.2f}% {:12.2f}% {:12.1f}\n", label, waits, worst, delays / games);
}

}  // namespace
}  // namespace framelock::testing

int main() {
  using namespace framelock::testing;
  Conditions conditions{.round_trip = 150ms, .jitter = 30ms, .loss_percent = 5};
  fmt::print(
      "Four players, each 150 ms from the server and back. Each packet is up to 30 ms early or\n"
      "late, and 5% are lost, both ways. Frames spent stalled or resting, in {} games of a "
      "minute:\n\n"
      "{:<32}{:>7} {:>13} {:>12}\n",
      games, "", "mean", "worst player", "input delay");
  measure("as shipped", conditions);
  measure("baseline: no input delay", conditions, 0);
  conditions.blocks_datagrams = true;
  measure("baseline: TCP alone", conditions);
}
