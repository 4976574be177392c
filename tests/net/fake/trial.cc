#include "tests/net/fake/trial.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/match.h"
#include "sim/tick.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr std::uint32_t trial_frames = 150;

Weather pick_weather(Dice& dice) {
  const std::int64_t trip_ms = dice.between(0, 300);
  return {.round_trip = milliseconds(trip_ms),
          .jitter = milliseconds(dice.between(0, trip_ms / 4)),
          .loss_percent = dice.chance(30) ? 0 : static_cast<int>(dice.between(1, 20)),
          .duplicate_percent = static_cast<int>(dice.between(0, 10)),
          .drift_ppm = static_cast<int>(dice.between(-20'000, 20'000)),
          .blocks_datagrams = dice.chance(10)};
}

// Only a machine that is killed may lose its seat.
void plan_mishaps(Network& network, Machine& machine, bool may_die) {
  Dice& dice = network.dice;
  const auto sometime = [&] { return milliseconds(dice.between(0, 2000)); };
  if (dice.chance(15)) {
    const milliseconds length(dice.between(100, 3000));
    network.after(sometime(), [&machine, length] { machine.partition(length); });
  }
  if (dice.chance(25)) network.after(sometime(), [&machine] { machine.reset_connection(); });
  if (may_die && dice.chance(4))
    network.after(sometime(), [&machine] { machine.is_running = false; });
}

}  // namespace

std::string find_disagreement(const Network& network, const formats::OwnedPack& game,
                              const Reel& script, std::uint32_t last_frame) {
  const protocol::Match match = protocol::read_match(network.recording());
  if (match.frames.size() != last_frame) {
    return fmt::format("the recording has {} frames", match.frames.size());
  }
  const auto truth =
      script.play(game.rules(), network.machines.size(), last_frame, match.drop_frames);
  if (!std::ranges::equal(match.frames, truth, {}, &protocol::Match::Frame::hash,
                          [](const sim::AnyWorld& world) { return sim::hash(world); })) {
    return "the recording differs from the script";
  }
  for (std::size_t seat = 0; seat < network.machines.size(); ++seat) {
    const Machine& machine = network.machines[seat];
    if (!machine.is_running) continue;
    const std::vector<sim::AnyWorld>& seen = machine.player->confirmed;
    if (machine.client.phase() != client::Phase::done) {
      return fmt::format("player {} did not finish: {}", seat + 1, machine.client.failure());
    }
    if (match.drop_frames[seat] != 0 && match.drop_frames[seat] <= last_frame) {
      return fmt::format("player {} was dropped", seat + 1);
    }
    if (seen.size() < last_frame || !std::equal(truth.begin(), truth.end(), seen.begin())) {
      return fmt::format("player {}'s states differ from the script's", seat + 1);
    }
  }
  return {};
}

std::string run_trial(std::uint32_t seed) {
  Network network(seed);
  Dice& dice = network.dice;
  const auto tunings = formats::built_in_tunings();
  const formats::OwnedPack game = arena(tunings[dice.between(0, std::ssize(tunings) - 1)].name);
  const Reel script{seed, static_cast<std::uint32_t>(dice.between(1, 12))};
  std::vector<Weather> weathers(dice.between(2, 4));
  std::ranges::generate(weathers, [&] { return pick_weather(dice); });
  std::optional<std::uint32_t> input_delay;
  if (dice.chance(50)) input_delay = dice.between(0, link::max_input_delay);

  network.seat(game, weathers, script, input_delay);
  if (!network.run_until([&] { return !network.matches.empty(); }, 30s)) return "it never started";
  for (Machine& machine : network.machines) plan_mishaps(network, machine, &machine != &network[0]);
  const std::string fault = network.finish_at(trial_frames, 120s)
                                ? find_disagreement(network, game, script, trial_frames)
                                : "play did not go on";
  return fault.empty() ? fault : fmt::format("{}\n{}", fault, network.logged);
}

}  // namespace framelock::testing
