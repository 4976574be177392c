#include "tools/workbench/repair/repair.h"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/formats/error.h"
#include "tools/workbench/repair/beam.h"

namespace framelock::workbench {
using formats::Expect;
using formats::Hold;
namespace {

// Each is tried when the one before it has found nothing, so small changes come first.
constexpr std::array<Beam::Shape, 7> shapes{{
    {.reach = 6, .width = 1024, .grain = grains.back()},
    {.reach = 24, .width = 1024, .grain = grains[2]},
    {.reach = 32, .width = 1024, .grain = grains[3], .is_guided = true},
    {.reach = 64, .width = 8192, .grain = grains[3], .is_guided = true},
    {.reach = 64, .width = 4096, .grain = grains[1]},
    {.reach = 64, .width = 16'384, .grain = grains[3]},
    {.reach = 256, .width = 16'384, .grain = grains[2]},
}};

constexpr std::size_t max_links = 32'000'000;  // of a beam, to bound the memory

std::vector<Leg> legs_of(const Script& script, std::span<const sim::Point> old_path) {
  std::vector<Leg> legs;
  std::size_t frame = 0;
  for (const formats::Step& step : script.steps) {
    if (const auto* hold = std::get_if<Hold>(&step)) {
      legs.push_back({*hold});
      frame += hold->frames;
      if (frame <= old_path.size()) legs.back().landmark = old_path[frame - 1];
    } else if (!legs.empty()) {
      legs.back().expects.push_back(std::get<Expect>(step));
    }
  }
  return legs;
}

// A beam merges timings that are nearly alike, and so may keep a change that is not needed.
std::vector<Retiming> needed_changes(const Script& script, std::span<const std::uint32_t> timing,
                                     const std::function<bool()>& keep_going) {
  std::vector<formats::Step> steps = script.steps;
  std::vector<std::pair<Hold*, Hold>> holds;  // in `steps`, and as it was
  for (formats::Step& step : steps) {
    if (auto* hold = std::get_if<Hold>(&step)) {
      holds.emplace_back(hold, *hold);
      hold->frames = timing[holds.size() - 1];
    }
  }
  std::vector<Retiming> changes;
  for (const auto& [hold, was] : holds) {
    const std::uint32_t found = std::exchange(hold->frames, was.frames);
    while (hold->frames != found &&
           (!keep_going() || first_failure(steps, script.replay.game.rules(), 1))) {
      hold->frames = hold->frames < found ? hold->frames + 1 : hold->frames - 1;
    }
    if (hold->frames != was.frames) changes.push_back({was, hold->frames});
  }
  return changes;
}

}  // namespace

Repair repair(const Script& script, std::span<const sim::Point> old_path,
              const std::function<bool()>& keep_going) {
  const formats::Replay& replay = script.replay;
  if (replay.player_count != 1) {
    throw formats::InputError(replay.path, "only a replay for one player can be repaired");
  }
  if (script.steps.empty()) {
    throw formats::InputError(replay.path,
                              "it has no expect line to say what a repair must achieve");
  }
  const auto failure = first_failure(script.steps, replay.game.rules(), 1);
  if (!failure) return {.is_found = true};
  Repair result{.obstacle = failure->expect};
  if (failure->frame == 0) return result;

  const std::vector<Leg> legs = legs_of(script, old_path);
  for (Beam::Shape shape : shapes) {
    if (shape.is_guided && old_path.empty()) continue;
    shape.width = std::min(shape.width, max_links / legs.size());
    Beam beam(replay.game.rules(), shape);
    for (auto leg = legs.begin(); leg != legs.end() && !beam.is_empty(); ++leg) {
      const std::size_t met = beam.extend(*leg, keep_going);
      if (!keep_going()) return {.obstacle = result.obstacle, .was_stopped = true};
      if (beam.is_empty() && leg->expects[met].line > result.obstacle.line) {
        result.obstacle = leg->expects[met];
      }
    }
    if (beam.is_empty()) continue;
    return {.is_found = true, .changes = needed_changes(script, beam.best(), keep_going)};
  }
  return result;
}

}  // namespace framelock::workbench
