#include <fmt/core.h>

#include "tools/base/backup.h"
#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/search/budget_options.h"
#include "tools/formats/game_file.h"
#include "tools/formats/tuning_file.h"
#include "tools/observe/build.h"
#include "tools/search/feel/describe.h"
#include "tools/search/feel/flat_floor.h"
#include "tools/search/sweep/describe.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class FeelCommand : public Command {
 public:
  Usage usage() override {
    return {"feel",
            "Measure how a tuning or a game jumps and runs, or fit it to the measures you want",
            budget_.options_with(
                {{"TUNING", "", &first_, "A built-in tuning's name, a tuning file or a game file",
                  true},
                 {"OTHER", "", &second_, "A second tuning or game, to show beside the first"},
                 {"--against", "OLD.elf", &against_,
                  "Also measure this old build of the game's ROM, and show both"},
                 {"--want", "MEASURE=VALUE", &wants_,
                  "Fit the keys to this measure, as in jump_height=48 (pixels), and print them as "
                  "TOML. Repeatable"},
                 {"-o,--output", "FILE", &output_,
                  "With --want, write the fitted tuning to this .toml file"},
                 {"--json", "", &as_json_, "Print the keys and measures as JSON"},
                 set_.option()})};
  }

  Exit run() override {
    const auto wants = search::parse_wants(wants_);
    if (!wants.empty() && !second_.empty()) throw InputError("--want fits one tuning, not two");
    if (!output_.empty() && (wants.empty() || as_json_))
      throw InputError("-o writes a fitted tuning, so it needs --want and no --json");
    if (!against_.empty() && (!wants.empty() || !second_.empty()))
      throw InputError(
          "--against shows two builds of one game, so it takes no OTHER and no --want");
    std::vector<search::MeasuredGame> measured;
    if (!against_.empty()) measured.push_back(measure_old_build());
    measured.push_back(measure(first_));
    if (!second_.empty()) measured.push_back(measure(second_));
    set_.check_all_were_used();
    fmt::print("{}", !output_.empty() ? write_fitted(measured[0], wants)
                     : !wants.empty() ? fitted(measured[0], wants)
                     : as_json_       ? feel_json(measured)
                                      : feel_table(measured));
    return Exit::ok;
  }

 private:
  search::MeasuredGame measure(const std::string& reference) {
    const report::StatusLine status;
    status.show("measuring");
    if (formats::is_game_file(reference)) {
      return search::MeasuredGame(search::on_flat_floor(reference, set_.loader()),
                                  fs::path(reference).stem(), reference);
    }
    const formats::NamedTuning named = formats::load_tuning(reference, set_.overrides());
    tuning_ = named.tuning;
    return search::MeasuredGame(search::on_flat_floor(named.tuning, set_.loader()), named.name,
                                named.path);
  }

  search::MeasuredGame measure_old_build() {
    if (!formats::is_game_file(first_))
      throw InputError("--against compares two builds of a ROM, so it needs a game file");
    const machines::GamePointer old =
        observe::OldBuild(against_).of(search::on_flat_floor(first_, set_.loader()));
    const report::StatusLine status;
    status.show("measuring the old build");
    return search::MeasuredGame(old, against_.stem(), against_);
  }

  std::string fitted(const search::MeasuredGame& start, std::span<const search::Want> wants) const {
    const search::Budget budget = budget_.budget(start.game->traits());
    const auto changes = [&] {
      const report::StatusLine status;
      status.show("fitting");
      return fit(start.game, wants, budget);
    }();
    if (!budget.has_time()) report::print_warning("the fit was ended by its --time-limit");
    const search::MeasuredGame result(start.game->with(changes), start.name);
    for (const std::string& warning : fit_warnings(result.feel, wants))
      report::print_warning(warning);
    if (as_json_) return search::feel_json({&result, 1});
    return fit_comments(start, result, changes, wants) +
           (tuning_ ? formats::format_tuning(with_overrides(*tuning_, changes))
                    : search::keys_toml(changes));
  }

  // Returns what to print.
  std::string write_fitted(const search::MeasuredGame& start,
                           std::span<const search::Want> wants) const {
    check_output(output_, ".toml");
    const std::string toml = fitted(start, wants);
    replace_with_backup(output_, [&] { write_file(output_, toml); });
    return fmt::format("wrote {}\n", printable_path(output_));
  }

  std::string first_;
  std::string second_;
  std::vector<std::string> wants_;
  fs::path against_;
  fs::path output_;
  bool as_json_ = false;
  SetOption set_;
  BudgetOptions budget_{Timed::if_slow};
  std::optional<sim::Tuning> tuning_;  // the last that was measured
};

class SweepCommand : public Command {
 public:
  Usage usage() override {
    return {"sweep", "Find the values of a key at which every expect holds",
            budget_.options_with({suite_option(paths_),
                                  {"--vary", "MODEL.KEY=LOW:HIGH[:STEP]", &ranges_,
                                   "The key and its range, as in friction.gravity=0.03:0.1. With "
                                   "no STEP it tries every value that the key can hold, or 101 for "
                                   "a key with no scale. Give it twice for a grid",
                                   true},
                                  set_.option(),
                                  jobs_option(jobs_)})};
  }

  Exit run() override {
    std::vector<search::Script> scripts;
    for (const fs::path& path : verify::find_suite(paths_).replays)
      scripts.emplace_back(set_.loader().load(path));
    set_.check_all_were_used();
    std::vector<search::Axis> axes;
    axes.reserve(ranges_.size());
    for (const std::string& range : ranges_) axes.emplace_back(range, scripts);
    const search::Sweep sweep(axes, std::move(scripts));
    const search::Budget budget = budget_.budget(sweep.scripts()[0].game->traits(), jobs_);
    const auto rows = [&] {
      const report::StatusLine status;
      return sweep.run(budget, [&](std::size_t done) {
        status.show(fmt::format("sweeping {}/{}", done, sweep.points()));
      });
    }();
    if (!rows) {
      fmt::print("the sweep of {} reached its --time-limit; raise that, or give a larger STEP\n",
                 counted(sweep.points(), "tuning"));
      return Exit::failed;
    }
    fmt::print("{}", describe(sweep, *rows, budget));
    return std::ranges::all_of(*rows, &std::vector<search::Span>::empty) ? Exit::failed : Exit::ok;
  }

 private:
  std::vector<fs::path> paths_;
  std::vector<std::string> ranges_;
  SetOption set_;
  BudgetOptions budget_{Timed::if_asked};
  int jobs_ = 0;
};

}  // namespace

void add_tuning_commands(Commands& commands) { add_commands<FeelCommand, SweepCommand>(commands); }

}  // namespace framelock::cli
