#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/workbench/commands.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/load_replay.h"
#include "tools/harness/suite.h"
#include "tools/report/gif/animation.h"
#include "tools/report/html/report.h"
#include "tools/report/terminal.h"
#include "tools/workbench/feel/describe.h"
#include "tools/workbench/sweep/describe.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class View : public Command {
 public:
  Usage usage() override {
    return {"view",
            "Draw and play one replay, beside its golden if that differs",
            {{"REPLAY", "", &path_, "A .replay or .match file", true},
             {"-o,--output", "FILE", &output_, "An .html page or a .gif animation", true},
             set_.option()}};
  }

  Exit run() override {
    const bool is_gif = formats::has_ending(output_, ".gif");
    if (!is_gif && !formats::has_ending(output_, ".html") &&
        !formats::has_ending(output_, ".htm")) {
      throw formats::InputError(output_, "the name must end in .html or .gif");
    }
    const auto overrides = set_.overrides();
    const harness::Verdict verdict = harness::verify(path_, overrides);
    if (verdict.error) throw formats::InputError(*verdict.error);
    if (verdict.playthrough.world.frame == 0)
      throw formats::InputError(path_, "it has no frame to draw");
    set_.warn_if_unused({&verdict.model_index, 1});
    formats::write_file(output_, is_gif ? report::to_gif(verdict, overrides)
                                        : report::to_html({&verdict, 1}, overrides));
    if (is_gif && verdict.playthrough.world.frame > report::max_gif_frames) {
      report::print_warning(fmt::format("a GIF shows at most {} frames", report::max_gif_frames));
    }
    fmt::print("wrote {}\n", formats::display(output_));
    return Exit::ok;
  }

 private:
  fs::path path_;
  fs::path output_;
  SetOption set_;
};

class Feel : public Command {
 public:
  Usage usage() override {
    return {"feel",
            "Measure how a tuning jumps and runs, or fit it to the measures you want",
            {{"TUNING", "", &first_, "A built-in name or a file", true},
             {"OTHER", "", &second_, "A second one, to show beside it"},
             {"--want", "MEASURE=VALUE", &wants_, "Print the nearest tuning as TOML; repeatable"},
             {"--json", "", &as_json_, "Print JSON"},
             set_.option()}};
  }

  Exit run() override {
    const auto wants = workbench::parse_wants(wants_);
    if (!wants.empty() && !second_.empty())
      throw formats::InputError("--want fits one tuning, not two");
    std::vector tunings{formats::load_tuning(first_, set_.overrides())};
    if (!second_.empty()) tunings.push_back(formats::load_tuning(second_, set_.overrides()));
    set_.warn_if_unused(
        std::array{tunings.front().tuning.model_index, tunings.back().tuning.model_index});

    const sim::Tuning start = tunings[0].tuning;
    if (!wants.empty()) tunings[0].tuning = fit(start, wants);
    fmt::print("{}", as_json_        ? workbench::feel_json(tunings)
                     : wants.empty() ? workbench::feel_table(tunings)
                                     : fit_toml(start, tunings[0].tuning, wants));
    for (const std::string& warning : fit_warnings(tunings[0].tuning, wants)) {
      report::print_warning(warning);
    }
    return Exit::ok;
  }

 private:
  std::string first_;
  std::string second_;
  std::vector<std::string> wants_;
  bool as_json_ = false;
  SetOption set_;
};

class Sweep : public Command {
 public:
  Usage usage() override {
    return {
        "sweep",
        "Find the values of a key at which every expect holds",
        {{"PATH", "", &paths_, "Replays, or folders to search for them", true},
         {"--vary", "MODEL.KEY=LOW:HIGH", &ranges_, "The values to try; twice for a grid", true},
         set_.option(),
         jobs_option(jobs_)}};
  }

  Exit run() override {
    std::vector<workbench::Axis> axes(ranges_.size());
    std::ranges::transform(ranges_, axes.begin(), workbench::Axis::parse);
    const workbench::Sweep sweep(axes, load_scripts());
    const auto rows = [&] {
      const report::StatusLine status;
      return sweep.run(jobs_, [&](std::size_t done) {
        status.show(fmt::format("sweeping {}/{}", done, sweep.points()));
      });
    }();
    fmt::print("{}", describe(sweep, rows));
    return std::ranges::all_of(rows, &std::vector<workbench::Span>::empty) ? Exit::failed
                                                                           : Exit::ok;
  }

 private:
  std::vector<workbench::Script> load_scripts() const {
    const auto overrides = set_.overrides();
    const harness::Suite suite = harness::find_suite(paths_);
    std::vector<workbench::Script> scripts;
    std::vector<std::uint32_t> models;
    for (const fs::path& path : suite.replays) {
      scripts.emplace_back(formats::load_replay(path, overrides));
      models.push_back(scripts.back().replay.game.rules().tuning.model_index);
    }
    set_.warn_if_unused(models);
    return scripts;
  }

  std::vector<fs::path> paths_;
  std::vector<std::string> ranges_;
  SetOption set_;
  int jobs_ = 0;
};

}  // namespace

void add_tuning_commands(Commands& commands) { add_commands<View, Feel, Sweep>(commands); }

}  // namespace framelock::cli
