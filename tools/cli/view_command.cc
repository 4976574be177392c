#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/formats/stretch.h"
#include "tools/search/check/check.h"
#include "tools/verify/report/gif/animation.h"
#include "tools/verify/report/html/report.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class ViewCommand : public Command {
 public:
  Usage usage() override {
    return {"view",
            "Draw and play one replay, beside its golden if that differs",
            {{"REPLAY", "", &path_, "A .replay, .match or .check file", true},
             {"-o,--output", "FILE", &output_, "The .html page or .gif animation to write", true},
             stretch_.from_option(),
             stretch_.to_option(),
             set_.option()}};
  }

  Exit run() override {
    const bool is_gif = has_ending(output_, ".gif");
    if (!is_gif && !has_ending(output_, ".html") && !has_ending(output_, ".htm")) {
      throw InputError(output_, "the name must end in .html or .gif");
    }
    check_output(output_, is_gif ? ".gif" : ".html");
    if (stretch_.is_given()) frames_ = stretch_.parse();
    write_file(output_, is_gif ? gif() : page());
    fmt::print("wrote {}\n", printable_path(output_));
    return Exit::ok;
  }

 private:
  void check_can_draw(const verify::Verdict& verdict, std::int64_t max_frames) {
    if (verdict.error) throw InputError(*verdict.error);
    set_.check_all_were_used();
    const std::uint32_t frames = verdict.playthrough.frames;
    if (frames == 0) {
      const std::string why = verdict.claim_results.empty()
                                  ? report::explain(verdict).headline
                                  : report::explain(verdict.claim_results.front());
      throw InputError(path_, "it has no frame to draw: " + why);
    }
    const auto [first, last] = frames_.value_or(formats::Stretch{});
    if (first > frames) {
      throw InputError(path_, fmt::format("--from is frame {}, and it has only {}", first,
                                          counted(frames, "frame")));
    }
    if (const auto& fault = verdict.playthrough.fault) report::print_warning(fault->text());
    if (std::min(last, frames) - first >= max_frames) {
      report::print_warning(fmt::format(
          "it shows at most {} frames, of {}; --from and --to choose which", max_frames, frames));
    }
  }

  std::string page() {
    report::Page page = report::Page::of_one(frames_);
    page.run_under(set_.overrides());
    const verify::Verdict verdict = page.draw(0, verify_);
    check_can_draw(verdict, report::max_frames_drawn);
    return std::move(page).html(report::Tally::of({&verdict, 1}));
  }

  std::string gif() {
    report::Excerpt excerpt = report::gif_excerpt;
    excerpt.stretch = frames_;
    report::TraceRecorder trace_recorder(excerpt);
    const verify::Verdict verdict = verify_(&trace_recorder);
    check_can_draw(verdict, excerpt.max_frames);
    return report::to_gif(verdict, trace_recorder.finish(), verify_);
  }

  fs::path path_;
  fs::path output_;
  StretchOptions stretch_;
  SetOption set_;
  std::optional<formats::Stretch> frames_;
  report::Verifier verify_ = [this](verify::RowObserver* observer) {
    return search::verify_test(path_, set_.loader(), observer);
  };
};

}  // namespace

void add_view_command(Commands& commands) { add_commands<ViewCommand>(commands); }

}  // namespace framelock::cli
