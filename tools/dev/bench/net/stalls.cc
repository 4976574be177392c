// How often players wait on a bad connection. The clock is fake, so the figures are exact.

#include <fmt/core.h>

#include <algorithm>

#include "tests/net/fake/network.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t games = 10;
constexpr std::uint32_t frames = 3600;

void measure(std::string_view label, const client::Host& host, std::size_t players,
             const Conditions& conditions) {
  double worst = 0;
  double waits = 0;
  double delays = 0;
  std::uint32_t longest_delay = 0;
  for (std::uint32_t seed = 1; seed <= games; ++seed) {
    Network network(seed);
    network.seat(host, std::vector(players, conditions), {.seed = seed});
    const auto delay_of = [](const Machine& machine) {
      return machine.netplay ? machine.netplay->plan().input_delay
                             : machine.client.table().terms.input_delay;
    };
    for (std::uint32_t frame = 1; frame <= frames; ++frame) {
      network.run_until([&] { return network[0].client.checked() >= frame; }, 1min);
      delays += delay_of(network[0]);
      longest_delay = std::max(longest_delay, delay_of(network[0]));
    }
    for (const Machine& machine : network.machines) {
      const link::Stats& stats =
          machine.netplay ? machine.netplay->stats() : machine.player->console.game()->stats();
      const double percent = 100.0 * (stats.stalls + stats.rests) / stats.frames;
      worst = std::max(worst, percent);
      waits += percent / static_cast<double>(players * games);
    }
  }
  fmt::print("{:<32}{:6.2f}% {:12.2f}% {:12.1f} {:8}\n", label, waits, worst,
             delays / games / frames, longest_delay);
}

void print_heading(std::string_view title) {
  fmt::print("\n{:<32}{:>7} {:>13} {:>12} {:>8}\n", title, "mean", "worst player", "input delay",
             "at most");
}

void measure_windows() {
  Conditions conditions{.round_trip = 150ms, .jitter = 30ms, .loss_percent = 5};
  const client::Host race{.pack = pack_of(arena())};
  fmt::print(
      "\nEach player is 150 ms from the server and back. Each packet is up to 30 ms early or "
      "late,\n"
      "and 5% are lost, both ways.\n");
  print_heading("A race of four windows");
  measure("as shipped", race, 4, conditions);
  measure("baseline: no input delay", {.pack = race.pack, .input_delay = 0}, 4, conditions);
  conditions.blocks_datagrams = true;
  measure("baseline: TCP alone", race, 4, conditions);
}

void measure_browsers(std::string_view title, const client::Host& host, std::size_t players) {
  print_heading(title);
  Conditions conditions{.round_trip = 80ms, .jitter = 5ms, .loss_percent = 2};
  measure("baseline: windows, by UDP", host, players, conditions);
  conditions.lanes = 0;
  measure("baseline: one WebSocket", host, players, conditions);
  client::Host slower = host;
  slower.input_delay = 4;
  measure("baseline: the same, --delay 4", slower, players, conditions);
  conditions.lanes = client::Lanes::usual_count - 1;
  measure("one lane fewer", host, players, conditions);
  conditions.lanes = client::Lanes::usual_count;
  measure("lanes, as shipped", host, players, conditions);
}

}  // namespace
}  // namespace framelock::testing

int main() {
  using namespace framelock::testing;
  fmt::print("Frames spent stalled or resting, in {} games of a minute.\n", games);
  measure_windows();
  fmt::print(
      "\nEach player is 80 ms from the server and back. Each packet is up to 5 ms early or late,\n"
      "and 2% are lost, both ways. A frame of the ROM costs 3 ms.\n");
  measure_browsers("A race of two browsers", {.pack = pack_of(arena())}, 2);
  measure_browsers("A race of four browsers", {.pack = pack_of(arena())}, 4);
  measure_browsers("A ROM in two browsers", {.rom = {{fake_rom()}}}, 2);
  measure_browsers("A ROM in four browsers", {.rom = {{fake_rom()}}}, 4);
}
