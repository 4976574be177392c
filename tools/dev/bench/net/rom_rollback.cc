// rom_rollback ROM: two players of a linked ROM on a bad connection. The emulators are real. The
// network and its clock are fake, and each player is charged the CPU time that its frames take, as
// if it had a core to itself.

#include <fmt/core.h>

#include <algorithm>

#include "net/rollback/netplay.h"
#include "tests/net/fake/network.h"
#include "tools/machines/loader/linked_rom.h"
#include "tools/play/desktop/desktop.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t frames = 1800;

// Opens the ROM's port, and then moves the d-pad several times a second.
sim::Pad pad_at(std::size_t seat, std::uint32_t frame) {
  using enum sim::Button;
  constexpr sim::Pad arrows = sim::Pad{}.with(left).with(right).with(up).with(down);
  if (frame < 30) return sim::Pad{}.with(a);
  return {static_cast<std::uint16_t>(PadScript{}.pad(seat, frame).bits & arrows.bits)};
}

class Emulator final : public Endpoint {
 public:
  Emulator(Network& network, const Conditions& its_conditions, const machines::LinkedRom& rom,
           client::RoomRequest request)
      : Endpoint(network, its_conditions, {}),
        client(*this, std::move(request), network.now),
        rom_(rom) {}

  client::ClientBase& base_client() override { return client; }

  client::Client client;
  std::optional<play::RoomConsoles> consoles;
  std::optional<rollback::Netplay> netplay;
  std::uint32_t longest_delay = 0;
  std::uint32_t late_frames = 0;

 private:
  void run_frame() override {
    if (!client.table().started) return client.update(network_.now);
    const std::size_t seat = client.table().terms.seat;
    if (!netplay) {
      auto machine = rom_.switch_on(client.saves());
      const Time cost = play::time_first_frames(*machine, desktop_);
      timeline_.emplace(std::move(machine), track_,
                        machines::Timeline::Options{{seat, seat + 1}, {seat, seat + 1}});
      netplay.emplace(client, consoles.emplace(*timeline_, desktop_, cost, std::nullopt));
    }
    const Time began = desktop_.cpu_time();
    netplay->take(pad_at(seat, netplay->pads_taken() + 1));
    client.update(network_.now);
    netplay->play();
    timeline_->take_sound();
    busy_for_ = desktop_.cpu_time() - began;
    late_frames += busy_for_ > protocol::frame_time ? 1 : 0;
    longest_delay = std::max(longest_delay, netplay->plan().input_delay);
  }

  const machines::LinkedRom& rom_;
  play::Desktop desktop_{{}};  // for its CPU clock
  machines::InputTrack track_{2};
  std::optional<machines::Timeline> timeline_;
};

void measure(std::string_view label, const machines::LinkedRom& rom, const Conditions& conditions,
             std::optional<std::uint32_t> input_delay = {}) {
  Network network;
  const client::OwnRom own{rom.identity()};
  Emulator host(network, conditions, rom,
                client::Host{.player_count = 2, .input_delay = input_delay, .rom = own});
  network.run_until([&] { return host.client.phase() == client::Phase::seated; }, 1min);
  const Emulator guest(network, conditions, rom, client::Join{host.client.code(), own});
  const auto play_to = [&](std::uint32_t frame) {
    if (!network.run_until([&] { return host.client.checked() >= frame; }, 5min)) {
      throw std::runtime_error("play did not go on: " + host.client.failure());
    }
    return network.now;
  };
  constexpr std::uint32_t first = 60;
  const Time began = play_to(first);
  const Time taken = play_to(frames) - began;

  const auto worst = [&](auto figure) { return std::max(figure(host), figure(guest)); };
  const auto percent_of = [](const Emulator& each, std::uint32_t count) {
    return 100.0 * count / each.netplay->stats().frames;
  };
  fmt::print("{:<28}{:6.1f}% {:7.2f}% {:7} {:9} {:9.2f}% {:8.2f} ms\n", label,
             100.0 * (protocol::frame_time * (frames - first)) / taken,
             worst([&](const Emulator& each) {
               return percent_of(each, each.netplay->stats().stalls + each.netplay->stats().rests);
             }),
             worst([](const Emulator& each) { return each.longest_delay; }),
             worst([](const Emulator& each) { return each.netplay->stats().deepest; }),
             worst([&](const Emulator& each) { return percent_of(each, each.late_frames); }),
             worst([](const Emulator& each) { return each.consoles->frame_cost() / 1.0ms; }));
}

}  // namespace
}  // namespace framelock::testing

int main(int, char** argv) try {
  using namespace framelock;
  using namespace std::chrono_literals;
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = argv[1]});
  fmt::print(
      "Two consoles of a ROM that is busy half of each frame, for 30 s. Each player is 80 ms from\n"
      "the server and back, and loses 2% of packets both ways. Figures are the worse player's.\n"
      "{:<28}{:>7} {:>8} {:>7} {:>9} {:>10} {:>11}\n",
      "", "speed", "stalled", "delay", "deepest", "overran", "a frame");
  const testing::Conditions conditions{.round_trip = 80ms, .jitter = 2ms, .loss_percent = 2};
  testing::measure("as shipped", rom, conditions);
  testing::measure("baseline: no input delay", rom, conditions, 0);
  testing::measure("baseline: no latency", rom, {});
} catch (const std::exception& error) {
  fmt::print(stderr, "rom_rollback: {}\n", error.what());
  return 1;
}
