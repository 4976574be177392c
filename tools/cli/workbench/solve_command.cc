#include <fmt/core.h>

#include "tools/cli/workbench/commands.h"
#include "tools/cli/workbench/options.h"
#include "tools/formats/error.h"
#include "tools/formats/text.h"
#include "tools/report/terminal.h"
#include "tools/workbench/solve/solve.h"

namespace framelock::cli {
namespace fs = std::filesystem;
using formats::counted;
using workbench::Solution;

namespace {

class Solve : public Command {
 public:
  Usage usage() override {
    return {"solve", "Find a route to the goal, and write it as a replay",
            game_.options_with({
                {"-o,--output", "FILE", &output_, "Write the route to this .replay file"},
                {"--closest", "FILE", &closest_, "If there is no route, write the closest attempt"},
                time_limit_.option(),
                {"--memory-limit", "MB", &megabytes_, "Keep to this much; by default, 1024", false,
                 16, 262'144},
                jobs_option(jobs_),
            })};
  }

  Exit run() override {
    formats::ReplayDraft draft = game_.load();
    for (const fs::path& path : {output_, closest_}) {
      check_output(path, {draft.level_path, draft.tuning_path});
    }
    if (!workbench::has_goal(draft.game.rules().level)) {
      throw formats::InputError(draft.level_path, 1,
                                "no route found, because the level has no goal; mark one with G");
    }
    const Solution solution = search(draft.game.rules());
    draft.holds = solution.best.inputs;
    const bool won = solution.result == Solution::Result::won;
    if (won) {
      fmt::print("found a route of {}\n", counted(workbench::count_frames(draft.holds), "frame"));
      draft.comment = "A route to the goal, found by framelock solve.";
      draft.closing_expects = {"status == won"};
    } else {
      print_failure(solution, draft.game.model().scale);
      draft.comment = "The closest that framelock solve came to the goal.";
    }
    fmt::print("searched {} and {} in {:.2f} s\n", counted(solution.effort.states, "state"),
               counted(solution.effort.frames_simulated, "frame"), time_limit_.elapsed());
    if (const fs::path& path = won ? output_ : closest_; !path.empty() && !draft.holds.empty()) {
      draft.save(path);
      fmt::print("wrote {}\n", report::display(path));
    }
    return won ? Exit::ok : Exit::failed;
  }

 private:
  Solution search(const sim::Rules& rules) const {
    // For the program itself, and the batch that is being expanded.
    constexpr int reserved_megabytes = 12;
    const report::StatusLine status;
    double next_redraw = 0;
    const auto keep_going = [&](const workbench::SolveProgress& progress) {
      if (time_limit_.elapsed() >= next_redraw) {
        next_redraw = time_limit_.elapsed() + 0.1;
        status.show(fmt::format("pass {} of {}: {} states, {} from the goal", progress.pass,
                                workbench::grains.size(), progress.states,
                                counted(progress.tiles_short, "tile")));
      }
      return !time_limit_.has_passed();
    };
    const auto bytes = static_cast<std::size_t>(megabytes_ - reserved_megabytes) << 20;
    return workbench::solve(rules, {bytes, jobs_, keep_going});
  }

  void print_failure(const Solution& solution, double scale) const {
    fmt::print("no route found: {}\n", why(solution.result));
    const workbench::Attempt& best = solution.best;
    fmt::print("closest: {} from the goal, at x {:.0f}, y {:.0f} on frame {}\n",
               counted(best.tiles_short, "tile"), best.feet.x / scale, best.feet.y / scale,
               workbench::count_frames(best.inputs));
  }

  std::string why(Solution::Result result) const {
    switch (result) {
      case Solution::Result::walled_off:
        return "the goal is walled off; no opening that the body fits leads to it";
      case Solution::Result::impossible:
        return "it is impossible; an exhaustive search tried every state the player can reach";
      case Solution::Result::out_of_memory:
        return fmt::format("the search reached its --memory-limit of {} MB, so one may still exist",
                           megabytes_);
      default:
        return fmt::format("the search reached its --time-limit of {} s, so one may still exist",
                           time_limit_.seconds());
    }
  }

  GameOptions game_;
  fs::path output_;
  fs::path closest_;
  TimeLimit time_limit_;
  int megabytes_ = 1024;
  int jobs_ = 0;
};

}  // namespace

void add_solve_command(Commands& commands) { add_commands<Solve>(commands); }

}  // namespace framelock::cli
