#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/workbench/commands.h"
#include "tools/cli/workbench/time_limit.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/text.h"
#include "tools/report/terminal.h"
#include "tools/workbench/fuzz/describe.h"
#include "tools/workbench/recording.h"
#include "tools/workbench/repair/describe.h"
#include "tools/workbench/repair/rewrite.h"
#include "tools/workbench/solve/describe.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

void save_if_asked(const formats::ReplayDraft& draft, const fs::path& path) {
  if (path.empty() || draft.holds.empty()) return;
  draft.save(path);
  fmt::print("wrote {}\n", formats::display(path));
}

class Solve : public Command {
 public:
  Usage usage() override {
    return {"solve", "Find a route to the goal, and write it as a replay",
            game_.options_with({
                {"-o,--output", "FILE", &output_, "Write the route to this .replay file"},
                {"--closest", "FILE", &closest_, "If there is no route, write the closest attempt"},
                time_limit_.option(),
                {"--memory-limit", "MB", &megabytes_, "Keep to this much; by default, 1024", false,
                 32, 262'144},
                jobs_option(jobs_),
            })};
  }

  Exit run() override {
    formats::ReplayDraft draft = game_.load();
    for (const fs::path& path : {output_, closest_}) {
      check_output(path, ".replay", {draft.level_path, draft.tuning_path});
    }
    if (!workbench::has_goal(draft.game.rules().level)) {
      throw formats::InputError(draft.level_path, 1,
                                "no route found, because the level has no goal; mark one with G");
    }
    const workbench::Solution solution = search(draft.game.rules());
    fmt::print("{}", describe(solution, draft.game.model(), time_limit_.elapsed()));
    draft.holds = solution.best.inputs;
    if (solution.result != workbench::Solution::Result::won) {
      draft.comment = "The closest that framelock solve came to the goal.";
      save_if_asked(draft, closest_);
      return Exit::failed;
    }
    draft.comment = "A route to the goal, found by framelock solve.";
    draft.closing_expects = {"status == won"};
    save_if_asked(draft, output_);
    return Exit::ok;
  }

 private:
  workbench::Solution search(const sim::Rules& rules) const {
    constexpr int megabytes_for_the_rest = 20;  // the program, the level and one batch
    constexpr double seconds_between_redraws = 0.1;
    const report::StatusLine status;
    double next_redraw = 0;
    const auto keep_going = [&](const workbench::SolveProgress& progress) {
      if (time_limit_.elapsed() >= next_redraw) {
        next_redraw = time_limit_.elapsed() + seconds_between_redraws;
        status.show(describe(progress));
      }
      return !time_limit_.has_passed();
    };
    const auto bytes = static_cast<std::size_t>(megabytes_ - megabytes_for_the_rest) << 20;
    return workbench::solve(rules, {bytes, jobs_, keep_going});
  }

  GameOptions game_;
  fs::path output_;
  fs::path closest_;
  TimeLimit time_limit_;
  int megabytes_ = 1024;
  int jobs_ = 0;
};

class Repair : public Command {
 public:
  Usage usage() override {
    return {"repair",
            "Find a small change of timing that meets a replay's expect lines again",
            {{"REPLAY", "", &path_, "A .replay file for one player", true},
             {"-o,--output", "FILE", &output_, "Write the repaired replay here; it may be REPLAY"},
             set_.option(),
             time_limit_.option()}};
  }

  Exit run() override {
    const workbench::Script script(formats::load_replay(path_, set_.overrides()));
    const formats::Replay& replay = script.replay;
    set_.warn_if_unused(replay.game.rules().tuning);
    check_output(output_, ".replay", {replay.level_path, replay.tuning_path});
    const workbench::Repair repair = search(script);
    fmt::print("{}", describe(repair));
    if (!repair.is_found) return Exit::failed;
    if (output_.empty()) return Exit::ok;
    const bool was_set =
        formats::load_replay(path_).game.rules().tuning != replay.game.rules().tuning;
    write_retimed(replay, repair.changes, output_);
    if (was_set) {
      fmt::print("note: its tuning line now names a tuning that holds the values of --set\n");
    }
    fmt::print("wrote {}\nNext: framelock bless {}\n", formats::display(output_),
               report::shell_word(output_));
    return Exit::ok;
  }

 private:
  workbench::Repair search(const workbench::Script& script) const {
    const report::StatusLine status;
    status.show("searching");
    return workbench::repair(script, workbench::golden_feet(path_),
                             [&] { return !time_limit_.has_passed(); });
  }

  fs::path path_;
  fs::path output_;
  SetOption set_;
  TimeLimit time_limit_;
};

class Fuzz : public Command {
 public:
  Usage usage() override {
    return {"fuzz", "Play random inputs until an invariant breaks, and shrink them",
            game_.options_with({
                {"--never", "CONDITION", &nevers_, "Also fail if, say, 'y < 16'; repeatable"},
                {"-o,--output", "FILE", &output_, "Write a failure to this .replay file"},
                {"--seed", "N", &seed_, "Choose other inputs; by default, 1", false, 0, UINT32_MAX},
                {"--frames", "N", &frames_, "Play this many in all; by default, 5000000", false, 1,
                 100'000'000'000},
                {"--players", "N", &players_, "By default, 1", false, 1, sim::max_players},
                jobs_option(jobs_),
            })};
  }

  Exit run() override {
    formats::ReplayDraft draft = game_.load();
    check_output(output_, ".replay", {draft.level_path, draft.tuning_path});
    const auto finding = search(draft.game);
    if (!finding) {
      fmt::print("nothing broke in {} from seed {}\n", formats::counted(frames_, "frame"), seed_);
      return Exit::ok;
    }
    fmt::print("{} seed {}: {}", report::coloured(report::Tone::bad, "FAIL"), seed_,
               describe(*finding, draft.game.model()));
    fill_draft(draft, *finding);
    save_if_asked(draft, output_);
    return Exit::failed;
  }

 private:
  std::optional<workbench::Finding> search(const formats::OwnedPack& game) const {
    const report::StatusLine status;
    workbench::FuzzOptions options{.seed = static_cast<std::uint64_t>(seed_),
                                   .frames = static_cast<std::uint64_t>(frames_),
                                   .player_count = players_,
                                   .jobs = jobs_};
    for (const std::string& text : nevers_) {
      options.nevers.push_back(formats::Condition::parse(text, players_));
    }
    options.on_progress = [&](std::uint64_t played) {
      status.show(fmt::format("fuzzing {}/{}", played, frames_));
    };
    return workbench::fuzz(game, options);
  }

  GameOptions game_;
  std::vector<std::string> nevers_;
  fs::path output_;
  std::int64_t seed_ = 1;
  std::int64_t frames_ = 5'000'000;
  int players_ = 1;
  int jobs_ = 0;
};

}  // namespace

void add_search_commands(Commands& commands) { add_commands<Solve, Repair, Fuzz>(commands); }

}  // namespace framelock::cli
