#include "tools/workbench/fuzz/fuzz.h"

#include <algorithm>
#include <memory>

#include "sim/fields.h"
#include "tools/harness/parallel.h"
#include "tools/workbench/dice.h"
#include "tools/workbench/fuzz/camps.h"
#include "tools/workbench/fuzz/invariants.h"
#include "tools/workbench/shrink.h"

namespace framelock::workbench {
using Kind = Violation::Kind;
namespace {

constexpr std::uint32_t frames_per_run = 600;
constexpr std::uint64_t runs_per_round = 64;
constexpr std::uint64_t shrinking_frames = 20'000'000;

// Even odds would dither on the spot, so each run has a temper of its own: how fast it changes
// buttons, and which way it leans.
Inputs random_inputs(Dice& dice, int player_count, std::uint32_t frames) {
  const std::uint32_t longest_hold = 2U << dice.roll(7);
  const std::uint32_t rightward = dice.roll(9);  // in eighths
  const auto random_pad = [&]() -> sim::Pad {
    if (dice.roll(16) == 0)
      return {static_cast<std::uint16_t>(dice.roll(sim::Pad::all_buttons + 1))};
    const sim::Pad way = dice.roll(8) < rightward ? right_pad : left_pad;
    const sim::Pad pad = dice.roll(6) == 0 ? sim::Pad{} : way;
    return dice.roll(2) == 0 ? pad.with(sim::Button::a) : pad;
  };
  Inputs inputs;
  while (frames > 0) {
    sim::Pads pads{};
    std::generate_n(pads.begin(), player_count, random_pad);
    const std::uint32_t held = std::min(1 + dice.roll(longest_hold), frames);
    append(inputs, pads, held);
    frames -= held;
  }
  return inputs;
}

class Referee {
 public:
  Referee(const formats::OwnedPack& game, const FuzzOptions& options)
      : rules_(game.rules()),
        restored_(formats::OwnedPack::from_bytes(game.bytes())),
        options_(options) {}

  sim::World start() const { return sim::start_world(rules_, options_.player_count); }

  std::optional<Violation> play(sim::World world, const Inputs& inputs,
                                const std::function<void(const sim::World&)>& on_frame = {}) const {
    for (const formats::Hold& hold : inputs) {
      for (std::uint32_t i = 0; i < hold.frames; ++i) {
        const sim::World before = world;
        options_.tick(world, rules_, hold.pads);
        if (auto violation = judge(before, hold.pads, world)) return violation;
        if (on_frame) on_frame(world);
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Violation> judge(const sim::World& before, const sim::Pads& pads,
                                 const sim::World& world) const {
    for (std::size_t seat = 0; seat < world.player_count; ++seat) {
      const sim::Player& was = before.players[seat];
      const sim::Point feet{world.players[seat].x, world.players[seat].y};
      if (is_inside_solid(feet, rules_)) return {{Kind::inside_solid, seat, world}};
      // A dead player is put back at the start, and takes no path there.
      if (was.status != sim::Status::dead && !has_clear_path({was.x, was.y}, feet, rules_)) {
        return {{Kind::through_solid, seat, world}};
      }
    }
    // Another World and another pack, with nothing in common but their bytes.
    sim::World copy = before;
    options_.tick(copy, restored_.rules(), pads);
    if (copy != world) {
      const int player = sim::first_difference(copy, world).value_or(sim::FieldDifference{}).player;
      return {{Kind::copy_differs, static_cast<std::size_t>(std::max(player, 1) - 1), world}};
    }
    for (const formats::Condition& never : options_.nevers) {
      if (never.holds(world, restored_.model().scale)) {
        return {{Kind::never, never.seat, world, never}};
      }
    }
    return std::nullopt;
  }

  const sim::Rules& rules_;
  formats::OwnedPack restored_;
  const FuzzOptions& options_;
};

bool is_same_fault(const Violation& a, const Violation& b) {
  return a.kind == b.kind && a.condition.text() == b.condition.text();
}

Finding shrunk(const Referee& referee, Finding found) {
  const Trial breaks = [&](const Inputs& inputs) -> std::optional<std::uint32_t> {
    const auto again = referee.play(referee.start(), inputs);
    if (!again || !is_same_fault(*again, found.violation)) return std::nullopt;
    return again->world.frame;
  };
  const Inputs inputs = shrink(found.inputs, breaks, shrinking_frames);
  // A fault that comes from state outside the World may not come again.
  const auto violation = referee.play(referee.start(), inputs);
  return violation ? Finding{*violation, first_frames(inputs, violation->world.frame)} : found;
}

struct Run {
  std::shared_ptr<const Trail> trail;
  std::vector<sim::World> discoveries;
  std::optional<Violation> violation;
};

Run play_run(const Referee& referee, const Camps& camps, const FuzzOptions& options,
             std::uint64_t first_frame) {
  Dice dice(options.seed * 0x9E3779B97F4A7C15U + first_frame);
  const Camp& camp = camps.pick(dice);
  const auto frames = std::min<std::uint64_t>(frames_per_run, options.frames - first_frame);
  Run run{std::make_shared<const Trail>(
      Trail{camp.trail, camp.world.frame, random_inputs(dice, options.player_count, frames)})};
  run.violation = referee.play(camp.world, run.trail->inputs, [&](const sim::World& world) {
    if (camps.would_take(world)) run.discoveries.push_back(world);
  });
  return run;
}

}  // namespace

std::optional<Finding> fuzz(const formats::OwnedPack& game, const FuzzOptions& options) {
  const Referee referee(game, options);
  Camps camps(referee.start(), game.model());
  // The runs of a round see only the camps of earlier rounds, so threads change nothing.
  for (std::uint64_t played = 0; played < options.frames;
       played += runs_per_round * frames_per_run) {
    options.on_progress(played);
    const std::uint64_t runs_left = (options.frames - played + frames_per_run - 1) / frames_per_run;
    std::vector<Run> runs(std::min(runs_per_round, runs_left));
    harness::for_each_index(runs.size(), options.jobs, [&](std::size_t i) {
      runs[i] = play_run(referee, camps, options, played + i * frames_per_run);
    });
    for (const auto& [trail, discoveries, violation] : runs) {
      if (violation) return shrunk(referee, {*violation, trail->up_to(violation->world.frame)});
      for (const sim::World& world : discoveries) camps.offer({world, trail});
    }
  }
  return std::nullopt;
}

}  // namespace framelock::workbench
