#include "tests/net/fake/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "net/protocol/match.h"
#include "sim/tick.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr std::uint32_t trial_frames = 150;

Conditions pick_conditions(Random& random) {
  const std::int64_t trip_ms = random.between(0, 300);
  return {.round_trip = milliseconds(trip_ms),
          .jitter = milliseconds(random.between(0, trip_ms / 4)),
          .loss_percent = random.chance(30) ? 0 : static_cast<int>(random.between(1, 20)),
          .duplicate_percent = static_cast<int>(random.between(0, 10)),
          .drift_ppm = static_cast<int>(random.between(-20'000, 20'000)),
          .blocks_datagrams = random.chance(10)};
}

// A partition can hide a program's end from the server for longer than a newcomer waits. A user who
// is refused then tries again.
void restart_if_refused(Network& network, const Machine& killed, const Machine& again) {
  network.after(1s, [&] {
    if (!again.games.empty()) return;
    restart_if_refused(network, killed, again.client.is_over() ? network.restart(killed) : again);
  });
}

void plan_mishaps(Network& network, Machine& machine, bool may_die) {
  Random& random = network.random;
  const milliseconds schedule = 2500ms * network.schedule.games;
  const auto sometime = [&] { return milliseconds(random.between(0, schedule.count())); };
  if (random.chance(15)) {
    const milliseconds length(random.between(100, 3000));
    network.after(sometime(), [&machine, length] { machine.partition(length); });
  }
  if (random.chance(25)) network.after(sometime(), [&machine] { machine.reset_connection(); });
  if (may_die && random.chance(4)) {
    network.after(sometime(), [&machine] { machine.is_running = false; });
  } else if (random.chance(10)) {
    network.after(sometime(), [&network, &machine] {
      if (machine.client.phase() != client::Phase::seated) return;
      machine.kill();
      network.after(milliseconds(network.random.between(0, 2000)),
                    [&] { restart_if_refused(network, machine, network.restart(machine)); });
    });
  }
}

client::Host pick_room(Random& random) {
  const auto pick_pack = [&] {
    const auto tunings = formats::built_in_tunings();
    return pack_of(arena(tunings[random.between(0, std::ssize(tunings) - 1)].name));
  };
  client::Host host;
  if (random.chance(50)) host.input_delay = random.between(0, link::max_input_delay);
  if (random.chance(50)) {
    host.rom = {fake_rom(), std::string(random.between(0, 1) * protocol::max_save_bytes, 's'),
                true};
  } else {
    host.pack = pick_pack();
    if (random.chance(30)) host.next_packs = {pick_pack()};
  }
  return host;
}

// What the script gives, with no network. Only the drops and the saves are taken from the match.
std::vector<rollback::Hashes> truth_of(const client::Host& host, const PadScript& script,
                                       std::uint32_t game, const protocol::Match& match,
                                       std::size_t frames) {
  std::vector<rollback::Hashes> truth;
  if (host.rom) {
    FakeConsoles consoles(match.saves);
    for (std::uint32_t frame = 1; frame <= frames; ++frame) {
      truth.push_back(consoles.run_frame(
          frame, script.pads(host.player_count, frame, match.drop_frames), false));
    }
    return truth;
  }
  const std::size_t turn = game % (host.next_packs.size() + 1);
  const auto pack = formats::OwnedPack::from_bytes(
      protocol::as_bytes(turn == 0 ? host.pack : host.next_packs[turn - 1]));
  for (const auto& world :
       script.play(pack.rules(), host.player_count, frames, match.drop_frames)) {
    truth.push_back({sim::hash(world)});
  }
  return truth;
}

std::vector<rollback::Hashes> hashes_in(const protocol::Match& match) {
  std::vector<rollback::Hashes> hashes;
  hashes.reserve(match.frames.size());
  for (const protocol::Match::Frame& frame : match.frames) {
    hashes.push_back(match.rom ? frame.console_hashes : rollback::Hashes{frame.hash});
  }
  return hashes;
}

std::string check_game(const Network& network, std::uint32_t game) {
  const protocol::Match match = protocol::read_match(network.recording(game));
  const std::size_t frames = network.schedule.frames;
  const bool is_last = game + 1 == network.schedule.games;
  if (is_last ? match.frames.size() != frames : match.frames.size() < frames) {
    return fmt::format("the recording has {} frames", match.frames.size());
  }
  const Machine& host = network.machines[0];
  const auto truth = truth_of(std::get<client::Host>(host.request), host.script.of_game(game), game,
                              match, match.frames.size());
  if (hashes_in(match) != truth) return "the recording differs from the script";

  for (const Machine& machine : network.machines) {
    if (!machine.is_running || !machine.games.contains(game)) continue;
    const std::size_t seat = machine.client.table().terms.seat;
    const auto& [seen, checked] = machine.games.at(game);
    if (seen.empty() && !is_last) continue;  // it came as its seat went back to the room
    if (match.drop_frames[seat] != 0 && match.drop_frames[seat] <= frames) {
      return fmt::format("player {} was dropped", seat + 1);
    }
    if (checked > truth.size()) return fmt::format("player {} recorded too much", seat + 1);
    if (seen.size() < frames ||
        !std::ranges::equal(std::span(seen).first(frames), std::span(truth).first(frames))) {
      return fmt::format("player {}'s states differ from the script's", seat + 1);
    }
  }
  return {};
}

std::string check_watcher(const Network& network, const WatchingMachine& machine) {
  if (machine.watcher.player_count() == 0) return {};  // the room had closed
  if (machine.watcher.phase() != client::Phase::done) {
    return "a watcher did not finish: " + machine.watcher.failure();
  }
  if (machine.games.empty()) return "a watcher saw nothing";
  auto game = static_cast<std::uint32_t>(network.schedule.games - machine.games.size());
  for (const protocol::Match& seen : machine.games) {
    if (hashes_in(seen) != hashes_in(protocol::read_match(network.recording(game++)))) {
      return "a watcher saw another game";
    }
  }
  return {};
}

}  // namespace

std::string find_disagreement(const Network& network) {
  for (const Machine& machine : network.machines) {
    if (machine.is_running && !machine.games.empty() &&
        machine.client.phase() != client::Phase::done) {
      return fmt::format("player {} did not finish: {}", machine.client.table().terms.seat + 1,
                         machine.client.failure());
    }
  }
  for (std::uint32_t game = 0; game < network.schedule.games; ++game) {
    const std::string fault = check_game(network, game);
    if (!fault.empty()) return fmt::format("game {}: {}", game + 1, fault);
  }
  for (const WatchingMachine& machine : network.watchers) {
    if (std::string fault = check_watcher(network, machine); !fault.empty()) return fault;
  }
  return {};
}

std::string run_trial(std::uint32_t seed) {
  Network network(seed);
  Random& random = network.random;
  const PadScript script{seed, static_cast<std::uint32_t>(random.between(1, 12))};
  std::vector<Conditions> weathers(random.between(2, 4));
  std::ranges::generate(weathers, [&] { return pick_conditions(random); });
  const auto games = static_cast<std::uint32_t>(random.chance(70) ? 1 : random.between(2, 3));
  network.schedule = {trial_frames, games};

  network.seat(pick_room(random), weathers, script);
  for (Machine& machine : network.machines) machine.frame_cost = Time(random.between(200, 12'000));
  if (!network.run_until([&] { return !network.matches.empty(); }, 30s)) return "it never started";
  // A room that has lost a player for good waits for another before its next game.
  for (Machine& machine : network.machines) {
    plan_mishaps(network, machine, /*may_die=*/games == 1 && &machine != &network[0]);
  }
  for (auto left = random.chance(60) ? 0 : random.between(1, 2); left > 0; --left) {
    network.after(milliseconds(random.between(0, std::int64_t{2000} * games)),
                  [&network] { network.watch(pick_conditions(network.random)); });
  }
  // Every program may be dead at once, with their seats still to be taken again.
  const bool has_ended =
      network.run_until([&] { return network.server.metrics().rooms == 0; }, 120s * games) &&
      network.finish_at(trial_frames, 30s, games);
  const std::string fault = has_ended ? find_disagreement(network) : "play did not go on";
  return fault.empty() ? fault : fmt::format("{}\n{}", fault, network.logged);
}

}  // namespace framelock::testing
