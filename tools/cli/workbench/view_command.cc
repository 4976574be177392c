#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/workbench/commands.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/stretch.h"
#include "tools/formats/text.h"
#include "tools/report/gif/animation.h"
#include "tools/report/html/report.h"
#include "tools/report/terminal.h"
#include "tools/workbench/check/check.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class View : public Command {
 public:
  Usage usage() override {
    return {"view",
            "Draw and play one replay, beside its golden if that differs",
            {{"REPLAY", "", &path_, "A .replay, .match or .check file", true},
             {"-o,--output", "FILE", &output_, "An .html page or a .gif animation", true},
             {"--from", "T", &from_, "The first frame to draw, or its time as m:ss"},
             {"--to", "T", &to_, "The last frame to draw, or its time as m:ss"},
             set_.option()}};
  }

  Exit run() override {
    const bool is_gif = formats::has_ending(output_, ".gif");
    if (!is_gif && !formats::has_ending(output_, ".html") &&
        !formats::has_ending(output_, ".htm")) {
      throw formats::InputError(output_, "the name must end in .html or .gif");
    }
    check_output(output_, is_gif ? ".gif" : ".html");
    if (!from_.empty() || !to_.empty()) stretch_ = formats::Stretch::parse(from_, to_);
    formats::write_file(output_, is_gif ? gif() : page());
    fmt::print("wrote {}\n", formats::display(output_));
    return Exit::ok;
  }

 private:
  void check_can_draw(const harness::Verdict& verdict, std::int64_t max_frames) {
    if (verdict.error) throw formats::InputError(*verdict.error);
    set_.check_all_were_used();
    const std::uint32_t frames = verdict.playthrough.frames;
    if (frames == 0) {
      const std::string why = verdict.rulings.empty() ? report::explain(verdict).headline
                                                      : report::explain(verdict.rulings.front());
      throw formats::InputError(path_, "it has no frame to draw: " + why);
    }
    const auto [first, last] = stretch_.value_or(formats::Stretch{});
    if (first > frames) {
      throw formats::InputError(path_, fmt::format("--from is frame {}, and it has only {}", first,
                                                   formats::counted(frames, "frame")));
    }
    if (const auto& fault = verdict.playthrough.fault) report::print_warning(fault->text());
    if (std::min(last, frames) - first >= max_frames) {
      report::print_warning(fmt::format(
          "it shows at most {} frames, of {}; --from and --to choose which", max_frames, frames));
    }
  }

  std::string page() {
    report::Page page = report::Page::of_one(stretch_);
    page.run_under(set_.overrides());
    const harness::Verdict verdict = page.watch(0, verify_);
    check_can_draw(verdict, report::max_frames_drawn);
    return std::move(page).html(report::Tally::of({&verdict, 1}));
  }

  std::string gif() {
    report::Framing framing = report::gif_framing;
    framing.stretch = stretch_;
    report::Recordist recordist(framing);
    const harness::Verdict verdict = verify_(recordist);
    check_can_draw(verdict, framing.max_frames);
    return report::to_gif(verdict, recordist.finish(), verify_);
  }

  fs::path path_;
  fs::path output_;
  std::string from_;
  std::string to_;
  SetOption set_;
  std::optional<formats::Stretch> stretch_;
  report::Trial verify_ = [this](harness::Witness& witness) {
    return workbench::verify_test(path_, set_.loader(), &witness);
  };
};

}  // namespace

void add_view_command(Commands& commands) { add_commands<View>(commands); }

}  // namespace framelock::cli
