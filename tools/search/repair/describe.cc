#include "tools/search/repair/describe.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "tools/base/text.h"
#include "tools/formats/replay_text.h"

namespace framelock::search {

std::string describe(const Repair& repair, int player_count) {
  if (!repair.is_found) {
    return fmt::format(
        "no repair found{}: no timing that was tried gets past line {}, {}\n"
        "It may need other buttons, which framelock solve can find.\n",
        repair.was_stopped ? " within the --time-limit" : "", repair.obstacle.line,
        printable(repair.obstacle.demand));
  }
  if (repair.changes.empty()) return "nothing to repair: every expect holds\n";
  std::string text;
  std::size_t frames_changed = 0;
  for (const auto& [hold, frames] : repair.changes) {
    text +=
        fmt::format("line {}: {} becomes {}\n", hold.line, formats::format_hold(hold, player_count),
                    formats::format_hold({frames, hold.pads}, player_count));
    frames_changed += std::abs(std::int64_t{frames} - hold.frames);
  }
  return text + fmt::format("every expect holds, after a change of {} on {}\n",
                            counted(frames_changed, "frame"),
                            counted(repair.changes.size(), "line"));
}

std::string describe(const LineRepair& result, int player_count) {
  constexpr std::size_t most_functions_listed = 20;
  std::string text = describe(result.repair, player_count);
  if (!result.repair.is_found) return text;
  if (result.lines_lost == 0) {
    return text + fmt::format("it runs every line that it ran in the old build, {} in all\n",
                              result.lines_wanted);
  }
  text += fmt::format(
      "no timing that was tried{} runs every line that it ran in the old build; this one loses {} "
      "of {}:\n",
      result.was_stopped ? " within the --time-limit" : "", result.lines_lost, result.lines_wanted);
  const std::size_t shown = std::min(result.lost.size(), most_functions_listed);
  for (std::size_t i = 0; i < shown; ++i) text += fmt::format("  {}\n", result.lost[i]);
  if (shown < result.lost.size())
    text +=
        fmt::format("  and lines in {}\n", counted(result.lost.size() - shown, "more function"));
  return text;
}

std::string warning_of_guards(const Repair& repair) {
  return fmt::format(
      "if line {} ({}) guards against a shortcut, this repair only hides it; mark such a replay "
      "'pinned'",
      repair.obstacle.line, printable(repair.obstacle.demand));
}

}  // namespace framelock::search
