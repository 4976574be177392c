// How long a shared ROM takes to reach a guest. The clock is fake, so the figures are exact.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "tests/net/fake/network.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr std::size_t rom_bytes = 4 << 20;

double time_until(Network& network, const std::function<bool()>& is_done) {
  const Time began = network.now;
  if (!network.run_until(is_done, 10min)) throw std::runtime_error("the ROM did not arrive");
  return Seconds(network.now - began).count();
}

double time_bare_tcp(const Conditions& conditions) {
  Network network;
  Path path(network, network.random, conditions);
  std::size_t received = 0;
  TcpFlow flow(path, Direction::up, [&](std::string_view bytes) { received += bytes.size(); });
  flow.write(std::string(rom_bytes, 'x'));
  return time_until(network, [&] { return received == rom_bytes; });
}

void measure(Time round_trip, std::int64_t megabits, int loss_percent = 0) {
  static const std::vector<std::uint8_t> rom = some_bytes(rom_bytes);
  const Conditions conditions{.round_trip = round_trip,
                              .loss_percent = loss_percent,
                              .bits_per_second = megabits * 1'000'000,
                              .lanes = client::Lanes::usual_count};
  Network network;
  const client::Host request{.player_count = 2, .rom = {{fake_rom()}}, .shared_rom = rom};
  const client::Client& host = network.seat_one(request, conditions, {}).client;
  std::vector<std::uint32_t> pings;
  const double upload = time_until(network, [&] {
    pings.push_back(host.ping_ms());
    return host.rom_progress() == 1;
  });
  std::ranges::sort(pings);
  client::RoomLookup& lookup = network.look_up(conditions).lookup;
  time_until(network, [&] { return lookup.phase() == client::Phase::seated; });
  lookup.download();
  const double download = time_until(network, [&] { return lookup.is_downloaded(); });
  fmt::print("{:4} ms {:4} Mbit/s {:2}% lost {:8.2f} s {:8.2f} s {:17.2f} s {:9} ms {:5} ms\n",
             round_trip / 1ms, megabits, loss_percent, upload, download, time_bare_tcp(conditions),
             pings[pings.size() / 2], pings.back());
}

}  // namespace
}  // namespace framelock::testing

int main() try {
  using namespace framelock::testing;
  fmt::print(
      "A ROM of 4 MiB, up to the server and then down to a guest:\n\n{:>39} {:>10} {:>19} {:>12} "
      "{:>8}\n",
      "upload", "download", "baseline: bare TCP", "host's ping", "at most");
  measure(80ms, 100);
  measure(80ms, 10);
  measure(80ms, 1);
  measure(80ms, 10, 2);
  measure(300ms, 10);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
