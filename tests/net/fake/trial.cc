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

// Real TCP cannot keep a seat through heavier loss than this, so it is not asked to.
constexpr int most_loss_with_backoff = 3;

Conditions pick_conditions(Random& random, bool is_browser) {
  const std::int64_t trip_ms = random.between(0, 300);
  const auto loss = static_cast<int>(
      random.chance(30) ? 0 : random.between(1, random.chance(20) ? most_loss_with_backoff : 20));
  Conditions conditions{.round_trip = milliseconds(trip_ms),
                        .jitter = milliseconds(random.between(0, trip_ms / 4)),
                        .loss_percent = loss,
                        .duplicate_percent = static_cast<int>(random.between(0, 10)),
                        .drift_ppm = static_cast<int>(random.between(-20'000, 20'000)),
                        .blocks_datagrams = random.chance(10),
                        .tcp_backs_off = loss <= most_loss_with_backoff};
  if (is_browser) {
    conditions.lanes =
        random.chance(70) ? client::Lanes::usual_count : random.between(0, protocol::max_lanes);
  }
  return conditions;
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
  if (machine.is_browser() && random.chance(25)) {
    network.after(sometime(), [&machine] { machine.reset_lane(); });
  }
  if (may_die && random.chance(4)) {
    network.after(sometime(), [&machine] { machine.is_running = false; });
  } else if (random.chance(10)) {
    network.after(sometime(), [&machine] { machine.change_address(); });
  } else if (random.chance(5)) {
    const milliseconds length(random.between(100, 3000));
    network.after(sometime(), [&machine, length] { machine.freeze(length); });
  } else if (random.chance(machine.is_browser() ? 25 : 12)) {
    network.after(sometime(), [&network, &machine] {
      if (machine.client.phase() != client::Phase::seated) return;
      if (machine.is_browser() && network.random.chance(40)) machine.change_address();
      machine.kill();
      network.after(milliseconds(network.random.between(0, 2000)),
                    [&] { restart_if_refused(network, machine, network.restart(machine)); });
    });
  }
}

// A browser in the lobby may be frozen for longer than a game would wait, or reloaded.
void disturb_lobby(Network& network, Machine& machine) {
  Random& random = network.random;
  if (!machine.is_browser() || random.chance(80)) return;
  network.run_for(milliseconds(random.between(0, 500)));
  if (random.chance(30)) machine.change_address();
  if (random.chance(50)) {
    machine.kill();
    const client::Client& again = network.restart(machine).client;
    network.run_until([&] { return again.phase() != client::Phase::connecting; }, 20s);
  } else if (network.machines.size() == 1 && machine.client.ping_ms() != 0) {
    const milliseconds length(random.between(5000, 170'000));
    machine.freeze(length);
    network.run_for(length - 2s);
  }
}

void plan_lookups(Network& network) {
  Random& random = network.random;
  for (auto left = random.chance(70) ? 0 : random.between(1, 2); left > 0; --left) {
    network.after(milliseconds(random.between(0, 2000)), [&] {
      LookingMachine& machine = network.look_up(pick_conditions(random, /*is_browser=*/true));
      if (random.chance(80)) machine.lookup.download();
      if (random.chance(70)) return;
      network.after(milliseconds(random.between(0, 3000)), [&] {
        if (machine.lookup.phase() != client::Phase::seated) return;
        random.chance(50) ? machine.reset_connection() : machine.change_address();
      });
    });
  }
}

std::span<const std::uint8_t> pick_bytes(Random& random, std::size_t most) {
  static const std::vector<std::uint8_t> noise = some_bytes(100'000);
  return std::span(noise).first(most).subspan(random.between(0, std::ssize(noise) - 1) % most);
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
    const auto startup = pick_bytes(random, 5000);
    host.startup.assign(startup.begin(), startup.end());
    if (random.chance(50)) host.shared_rom = pick_bytes(random, 100'000);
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

std::string check_lookup(const Network& network, const client::RoomLookup& lookup) {
  const Machine& first = network.machines[0];
  const auto& host = std::get<client::Host>(first.request);
  if (!lookup.seats().empty() && lookup.startup() != host.startup) {
    return "a lookup got another startup";
  }
  const std::size_t size = lookup.is_downloaded() ? host.shared_rom.size() : lookup.rom().size();
  if (size > host.shared_rom.size() ||
      !std::ranges::equal(lookup.rom(), host.shared_rom.first(size))) {
    return "a lookup got another ROM";
  }
  const std::string& reason = lookup.failure_reason();
  const bool may_lack_rom = host.shared_rom.empty() || first.client.rom_progress() < 1;
  const bool is_right = lookup.is_downloaded() || reason == "room_closed" ||
                        reason == "no_such_room" || (reason == "not_shared" && may_lack_rom);
  return is_right ? "" : "a lookup failed: " + lookup.failure();
}

void fill_room(Network& network, const PadScript& script) {
  Random& random = network.random;
  client::Host host = pick_room(random);
  host.player_count = random.between(2, 4);
  const bool has_large_save = host.rom && !host.rom->save.empty();
  const bool is_one_household = random.chance(30);
  for (std::size_t seat = 0; seat < host.player_count; ++seat) {
    Conditions conditions = pick_conditions(random, random.chance(50));
    // Real TCP cannot carry the largest save through loss within the 10 s that a Hello may take.
    if (seat == 0 && has_large_save && conditions.loss_percent > 0)
      conditions.tcp_backs_off = false;
    std::optional<server::Peer::Ip> ip;
    if (seat > 0 && is_one_household && conditions.lanes) ip = network[0].peer().ip;
    Machine& machine = network.seat_one(
        seat == 0 ? client::RoomRequest(host) : network.next_guest(), conditions, script, ip);
    if (seat == 0) plan_lookups(network);
    if (seat + 1 < host.player_count) disturb_lobby(network, machine);
  }
}

}  // namespace

std::string find_disagreement(const Network& network) {
  for (const Machine& machine : network.machines) {
    // Only a window may be refused its seat, since it has no ticket.
    if (machine.is_running && (machine.is_browser() || !machine.games.empty()) &&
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
  for (const LookingMachine& machine : network.lookups) {
    if (std::string fault = check_lookup(network, machine.lookup); !fault.empty()) return fault;
  }
  const server::Metrics& left = network.server.metrics();
  if (left.rooms == 0 && left.shared_rom_bytes + left.lookups + left.watchers != 0) {
    return "the server has kept something of the room";
  }
  return {};
}

std::string run_trial(std::uint32_t seed) {
  Network network(seed);
  Random& random = network.random;
  const PadScript script{seed, static_cast<std::uint32_t>(random.between(1, 12))};
  const auto games = static_cast<std::uint32_t>(random.chance(70) ? 1 : random.between(2, 3));
  network.schedule = {trial_frames, games};

  fill_room(network, script);
  for (Machine& machine : network.machines) machine.frame_cost = Time(random.between(200, 12'000));
  if (!network.run_until([&] { return !network.matches.empty(); }, 30s)) return "it never started";
  // A room that has lost a player for good waits for another before its next game.
  for (Machine& machine : network.machines) {
    const bool may_die = games == 1 && machine.client.table().terms.seat != 0;
    if (machine.is_running) plan_mishaps(network, machine, may_die);
  }
  for (auto left = random.chance(60) ? 0 : random.between(1, 2); left > 0; --left) {
    network.after(milliseconds(random.between(0, std::int64_t{2000} * games)),
                  [&] { network.watch(pick_conditions(random, random.chance(50))); });
  }
  // Every program may be dead at once, with their seats still to be taken again.
  const bool has_ended =
      network.run_until([&] { return network.server.metrics().rooms == 0; }, 120s * games) &&
      network.finish_at(trial_frames, 30s, games);
  const std::string fault = has_ended ? find_disagreement(network) : "play did not go on";
  return fault.empty() ? fault : fmt::format("{}\n{}", fault, network.logged);
}

}  // namespace framelock::testing
