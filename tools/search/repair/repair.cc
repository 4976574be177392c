#include "tools/search/repair/repair.h"

#include <algorithm>
#include <array>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/trace_reader.h"
#include "tools/search/repair/beam.h"
#include "tools/verify/suite.h"

namespace framelock::search {
using formats::Hold;
using formats::Step;
namespace {

// Each is tried when the one before it has found nothing, so small changes come first.
constexpr std::array<Beam::Shape, 7> shapes{{
    {.reach = 6, .width = 1024, .resolution = resolutions.back()},
    {.reach = 24, .width = 1024, .resolution = resolutions[2]},
    {.reach = 32, .width = 1024, .resolution = resolutions[3], .is_guided = true},
    {.reach = 64, .width = 8192, .resolution = resolutions[3], .is_guided = true},
    {.reach = 64, .width = 4096, .resolution = resolutions[1]},
    {.reach = 64, .width = 16'384, .resolution = resolutions[3]},
    {.reach = 256, .width = 16'384, .resolution = resolutions[2]},
}};

constexpr std::size_t narrowest_beam = 8;  // for a slow game

bool is_hold(const Step& step) { return std::holds_alternative<Hold>(step); }

std::vector<Segment> segments_of(const Script& script, std::span<const sim::Point> old_path) {
  std::vector<Segment> segments;
  std::size_t frame = 0;
  // Past a `wait`, there is no telling which of the golden's rows a hold ended on.
  bool knows_frame = !script.replay.inputs.starts_untraced();
  for (auto step = script.steps.begin(); step != script.steps.end(); ++step) {
    knows_frame = knows_frame && !std::holds_alternative<formats::Wait>(*step);
    if (!is_hold(*step)) continue;
    segments.push_back(
        {std::get<Hold>(*step), {step + 1, std::find_if(step + 1, script.steps.end(), is_hold)}});
    frame += segments.back().hold.frames;
    if (knows_frame && frame <= old_path.size()) segments.back().old_end = old_path[frame - 1];
  }
  return segments;
}

// A beam merges timings that are nearly alike, and so may keep a change that is not needed.
std::vector<Retiming> needed_changes(const Script& script, std::span<const std::uint32_t> timing,
                                     const Budget& budget) {
  std::vector<Step> steps = script.steps;
  std::vector<std::pair<Hold*, Hold>> holds;  // in `steps`, and as it was
  for (Step& step : steps) {
    if (auto* hold = std::get_if<Hold>(&step)) {
      holds.emplace_back(hold, *hold);
      hold->frames = timing[holds.size() - 1];
    }
  }
  if (script.first_failure(script.game, steps)) {
    throw InputError(script.game->traits().file,
                     "a repair was found that does not play again, so the game keeps state "
                     "outside its snapshots; framelock fuzz finds where");
  }
  std::vector<Retiming> changes;
  for (const auto& [hold, was] : holds) {
    const std::uint32_t found = std::exchange(hold->frames, was.frames);
    while (hold->frames != found &&
           (!budget.has_time() || script.first_failure(script.game, steps))) {
      hold->frames = hold->frames < found ? hold->frames + 1 : hold->frames - 1;
    }
    if (hold->frames != was.frames) changes.push_back({was, hold->frames});
  }
  return changes;
}

// Keeps in `obstacle` the latest line that has stopped every timing.
void note_obstacle(const Segment& segment, std::size_t passed, ScriptFailure& obstacle) {
  if (passed >= segment.following.size()) return;
  const auto note = [&](const auto* line, std::string_view keyword) {
    if (line == nullptr || line->line <= obstacle.line) return;
    obstacle = {line->line, std::string(keyword) + line->condition.text()};
  };
  note(std::get_if<formats::Expect>(&segment.following[passed]), "expect ");
  note(std::get_if<formats::Wait>(&segment.following[passed]), "wait ");
}

void check_can_repair(const Script& script) {
  check_can_search(script.game->traits(), "repair");
  if (script.replay.is_pinned) {
    throw InputError(script.replay.path,
                     "it is pinned, so its timing is what it tests; mend the game instead");
  }
  if (script.steps.empty()) {
    throw InputError(script.replay.path, "it has no expect line to say what a repair must achieve");
  }
}

}  // namespace

std::vector<sim::Point> golden_feet(const std::filesystem::path& replay) {
  const std::filesystem::path path = verify::golden_path(replay);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return {};
  std::ifstream file = open_file(path);
  formats::TraceReader golden(file, path, formats::TraceReader::Source::golden);
  const auto x = golden.find("x"), y = golden.find("y"), player = golden.find("player");
  if (!x || !y) return {};
  const auto pixels = [](std::string_view cell) {
    constexpr double far = 1'000'000;  // a golden may have been edited to hold anything
    return static_cast<std::int32_t>(std::clamp(parse_number(cell).value_or(0), -far, far));
  };
  std::vector<sim::Point> feet;
  while (const formats::Cells* row = golden.next()) {
    if (!player || pixels((*row)[*player]) == 1)
      feet.push_back({pixels((*row)[*x]), pixels((*row)[*y])});
  }
  return feet;
}

Repair repair(const Script& script, std::span<const sim::Point> old_path, const Budget& budget) {
  check_can_repair(script);
  const auto failure = script.first_failure(script.game, script.steps);
  if (!failure) return {.is_found = true};
  Repair result{.obstacle = *failure};
  const std::span opening(script.steps.begin(), std::ranges::find_if(script.steps, is_hold));
  if (script.first_failure(script.game, opening)) return result;

  machines::Playhead playhead(script.game);
  for (const Step& step : opening) playhead.perform(step, script.replay.path);
  const StateBudget for_states(budget, script.game);
  PlayheadPool playheads(script.game);
  const Survey survey = Survey::of(script.game, budget);
  const std::vector<Segment> segments = segments_of(script, old_path);
  const std::size_t max_links = for_states.memory_bytes / 32;
  for (Beam::Shape shape : shapes) {
    if (shape.is_guided && old_path.empty()) continue;
    const std::size_t affordable = shape.width * 16 / playhead.traits().frame_cost;
    shape.width =
        std::max(std::min({shape.width, affordable, max_links / segments.size()}), narrowest_beam);
    Beam beam(playhead, playheads, script.replay.path, survey, shape, for_states);
    for (auto segment = segments.begin(); segment != segments.end() && !beam.is_empty();
         ++segment) {
      const std::size_t passed = beam.extend(*segment);
      if (!budget.has_time()) return {.obstacle = result.obstacle, .was_stopped = true};
      note_obstacle(*segment, passed, result.obstacle);
    }
    if (!beam.is_empty())
      return {.is_found = true,
              .changes = needed_changes(script, beam.best(), budget),
              .obstacle = *failure};
  }
  return result;
}

}  // namespace framelock::search
