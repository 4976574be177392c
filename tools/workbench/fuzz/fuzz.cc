#include "tools/workbench/fuzz/fuzz.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <set>

#include "tools/harness/parallel.h"
#include "tools/workbench/dice.h"
#include "tools/workbench/fuzz/camps.h"
#include "tools/workbench/shrink.h"

namespace framelock::workbench {
using machines::Playhead;
namespace {

constexpr std::uint32_t frames_per_run = 600;
constexpr std::uint64_t shrinking_frames = 20'000'000;

// Even odds would dither on the spot, so each run has a temper of its own: how fast it changes
// buttons, and which way it leans.
Inputs random_inputs(Dice& dice, const machines::Traits& traits, sim::Pad buttons,
                     std::uint32_t frames) {
  const std::uint32_t longest_hold = 2U << dice.roll(7);
  const std::uint32_t rightward = dice.roll(9);  // in eighths
  const unsigned others = buttons.bits & ~(left_pad.with(traits.jump).bits | right_pad.bits);
  const auto random_pad = [&]() -> sim::Pad {
    const auto any_bits = [&] {
      return static_cast<std::uint16_t>(dice.roll(sim::Pad::all_buttons + 1));
    };
    if (dice.roll(16) == 0) return {any_bits()};
    const sim::Pad way = dice.roll(8) < rightward ? right_pad : left_pad;
    sim::Pad pad = dice.roll(6) == 0 ? sim::Pad{} : way;
    if (others != 0) pad.bits |= any_bits() & others & any_bits();
    return dice.roll(2) == 0 ? pad.with(traits.jump) : pad;
  };
  Inputs inputs;
  while (frames > 0) {
    sim::Pads pads{};
    std::generate_n(pads.begin(), traits.player_count, random_pad);
    const std::uint32_t held = std::min(1 + dice.roll(longest_hold), frames);
    append(inputs, pads, held);
    frames -= held;
  }
  return inputs;
}

struct Excursion {
  std::shared_ptr<const Trail> trail;
  std::vector<Camp> discoveries;
  std::optional<Violation> violation;
};

class Fuzzer {
 public:
  Fuzzer(const machines::GamePointer& game, const FuzzOptions& options)
      : game_(game),
        options_(options),
        buttons_(buttons_of(game)),
        camps_(Playhead(game), options.budget.memory_bytes / 2) {}

  // The runs of a round see only the camps of earlier rounds, so threads change nothing.
  FuzzResult run() {
    const std::uint64_t runs_per_round = game_->traits().frame_cost > 1 ? 4 : 64;
    std::uint64_t played = 0;
    while (played < options_.frames && (played == 0 || options_.budget.has_time())) {
      options_.on_progress(played);
      const std::uint64_t runs_left =
          (options_.frames - played + frames_per_run - 1) / frames_per_run;
      std::vector<Excursion> runs(std::min(runs_per_round, runs_left));
      std::atomic<std::size_t> first_broken = runs.size();
      harness::for_each_index(runs.size(), options_.budget.jobs, [&](std::size_t i) {
        if (i > first_broken) return;
        runs[i] = set_out(played + i * frames_per_run);
        if (runs[i].violation) first_broken = i;
      });
      played = std::min(played + runs.size() * frames_per_run, options_.frames);
      for (auto& [trail, discoveries, violation] : runs) {
        if (violation) return {shrunk({*violation, trail->up_to(violation->frame)}), played};
        for (Camp& camp : discoveries) camps_.offer(std::move(camp));
      }
    }
    return {std::nullopt, played};
  }

 private:
  // A survey would stumble on the very faults that are looked for here.
  static sim::Pad buttons_of(const machines::GamePointer& game) {
    using enum sim::Button;
    const sim::Pad known = game->traits().buttons;
    return known != sim::Pad{} ? known
                               : sim::Pad{}.with(a).with(b).with(up).with(down).with(l).with(r);
  }

  Excursion set_out(std::uint64_t first_frame) const {
    Dice dice(options_.seed * 0x9E3779B97F4A7C15U + first_frame);
    const Camp& camp = camps_.pick(dice);
    const auto frames = std::min<std::uint64_t>(frames_per_run, options_.frames - first_frame);
    Excursion run{std::make_shared<const Trail>(Trail{
        camp.trail, camp.mark.frame, random_inputs(dice, game_->traits(), buttons_, frames)})};
    Playhead playhead(game_);
    playhead.go_to(camp.mark);
    std::set<std::int64_t> visited;
    run.violation = inspect(playhead, run.trail->inputs, options_.nevers, [&] {
      const auto tile = camps_.site_at(playhead);
      if (tile && visited.insert(*tile).second)
        run.discoveries.push_back({*tile, playhead.bookmark(), run.trail});
    });
    return run;
  }

  std::optional<Violation> try_from_start(const Inputs& inputs) const {
    Playhead playhead(game_);
    return inspect(playhead, inputs, options_.nevers);
  }

  Finding shrunk(const Finding& found) const {
    if (found.violation.kind == Violation::Kind::hang) return found;
    const Trial breaks = [&](const Inputs& inputs) -> std::optional<std::uint32_t> {
      const auto again = options_.budget.has_time() ? try_from_start(inputs) : std::nullopt;
      if (!again || again->kind != found.violation.kind) return std::nullopt;
      // Which byte of a copy differs first may change with the inputs.
      const bool is_same =
          again->kind == Violation::Kind::copy_differs || again->what == found.violation.what;
      return is_same ? std::optional(again->frame) : std::nullopt;
    };
    const std::uint32_t cost = game_->traits().frame_cost;
    const Inputs inputs =
        shrink(found.inputs, breaks, cost > 1 ? 4 * shrinking_frames / cost : shrinking_frames);
    // A fault that comes from state outside the snapshots may not come again.
    const auto violation = try_from_start(inputs);
    return violation ? Finding{*violation, first_frames(inputs, violation->frame)} : found;
  }

  const machines::GamePointer& game_;
  const FuzzOptions& options_;
  sim::Pad buttons_;
  Camps camps_;
};

}  // namespace

FuzzResult fuzz(const machines::GamePointer& game, const FuzzOptions& options) {
  check_can_search(game->traits(), "fuzz");
  return Fuzzer(game, options).run();
}

}  // namespace framelock::workbench
