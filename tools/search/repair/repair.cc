#include "tools/search/repair/repair.h"

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/trace_reader.h"
#include "tools/search/inputs.h"
#include "tools/search/repair/retimer.h"
#include "tools/verify/suite.h"

namespace framelock::search {
using formats::Hold;
using formats::Step;
namespace {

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

std::vector<Retiming> needed_changes(std::span<const Step> old_steps,
                                     std::span<const std::uint32_t> timing, const StepsTest& works,
                                     const Budget& budget) {
  std::vector<Step> steps = retimed({old_steps.begin(), old_steps.end()}, timing);
  std::vector<Retiming> changes;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!is_hold(steps[i])) continue;
    const auto& was = std::get<Hold>(old_steps[i]);
    std::uint32_t& frames = std::get<Hold>(steps[i]).frames;
    const std::uint32_t found = std::exchange(frames, was.frames);
    while (frames != found && (!budget.has_time() || !works(steps)))
      frames = frames < found ? frames + 1 : frames - 1;
    if (frames != was.frames) changes.push_back({was, frames});
  }
  return changes;
}

Repair repair(const Script& script, std::span<const sim::Point> old_path, const Budget& budget) {
  check_can_repair(script);
  const auto failure = script.first_failure(script.game, script.steps);
  if (!failure) return {.is_found = true};
  const std::span opening(script.steps.begin(), std::ranges::find_if(script.steps, is_hold));
  if (script.first_failure(script.game, opening)) return {.obstacle = *failure};

  const StepsTest works = [&](auto steps) { return !script.first_failure(script.game, steps); };
  Retimer retimer(script.game, script.replay.path, script.steps, hold_ends(script.steps, old_path),
                  budget);
  bool was_stopped = false;
  for (auto shape = beam_shapes.begin(); shape != beam_shapes.end() && !was_stopped; ++shape) {
    if (const auto best = retimer.run(*shape, {})) {
      if (!works(retimed(script.steps, best->frames))) {
        throw InputError(script.game->traits().file,
                         "a repair was found that does not play again, so the game keeps state "
                         "outside its snapshots; framelock fuzz finds where");
      }
      return {true, needed_changes(script.steps, best->frames, works, budget), *failure};
    }
    was_stopped = !budget.has_time();
  }
  return {.obstacle = retimer.obstacle().line > failure->line ? retimer.obstacle() : *failure,
          .was_stopped = was_stopped};
}

}  // namespace framelock::search
