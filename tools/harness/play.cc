#include "tools/harness/play.h"

#include <fmt/core.h>

#include "sim/tick.h"
#include "tools/formats/trace_writer.h"

namespace framelock::harness {
namespace {

// Visits the steps of one replay.
struct Performer {
  const sim::Rules& rules;
  const FrameSink& on_frame;
  Playthrough result;
  std::uint32_t hash_agreed_frame = 0;

  void operator()(const formats::Hold& hold) {
    for (std::uint32_t i = 0; i < hold.frames; ++i) {
      sim::tick(result.world, rules, hold.pads);
      if (on_frame) on_frame(result.world, hold);
    }
  }

  void operator()(const formats::Expect& expect) {
    const std::int32_t scale = rules.tuning.model().scale;
    if (expect.condition.holds(result.world, scale)) return;
    if (result.failed_expect_count++ < Playthrough::max_failures_kept) {
      result.failed_expects.push_back(
          {expect, result.world.frame, expect.condition.actual(result.world, scale)});
    }
  }

  void operator()(formats::RecordedHash recorded) {
    ++result.recorded_hash_count;
    if (result.hash_mismatch) return;
    if (recorded.value == sim::hash(result.world)) {
      hash_agreed_frame = result.world.frame;
    } else {
      result.hash_mismatch = {hash_agreed_frame, result.world.frame};
    }
  }
};

}  // namespace

std::string FailedExpect::text() const {
  const formats::Condition& condition = expect.condition;
  return fmt::format("{}, but {} is {} after frame {}", condition.text(), condition.subject(),
                     formats::format_cell(condition.column, actual), frame);
}

Playthrough play(const formats::Replay& replay, const FrameSink& on_frame) {
  const sim::Rules& rules = replay.game.rules();
  Performer performer{rules, on_frame, {sim::start_world(rules, replay.player_count)}};
  replay.for_each_step([&](const formats::Step& step) { std::visit(performer, step); });
  return performer.result;
}

Playthrough write_trace(const formats::Replay& replay,
                        const std::function<void(std::string_view)>& write) {
  write(formats::format_trace_head(replay.provenance()));
  const std::int32_t scale = replay.game.model().scale;
  formats::RowFormatter format;
  return play(replay, [&](const sim::World& world, const formats::Hold&) {
    for (std::size_t seat = 0; seat < world.player_count; ++seat) {
      write(format(formats::row_of(world, seat, scale)));
    }
  });
}

}  // namespace framelock::harness
