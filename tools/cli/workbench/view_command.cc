#include <fmt/core.h>

#include "tools/cli/options.h"
#include "tools/cli/workbench/commands.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"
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
    formats::write_file(output_, is_gif ? gif() : page());
    fmt::print("wrote {}\n", formats::display(output_));
    return Exit::ok;
  }

 private:
  void check_can_draw(const harness::Verdict& verdict) {
    if (verdict.error) throw formats::InputError(*verdict.error);
    set_.check_all_were_used();
    if (verdict.playthrough.frames > 0) return;
    throw formats::InputError(path_,
                              "it has no frame to draw: " + report::explain(verdict).headline);
  }

  std::string page() {
    report::Page page(1);
    const harness::Verdict verdict = page.watch(0, [&](harness::Witness& witness) {
      return workbench::verify_test(path_, set_.loader(), &witness);
    });
    check_can_draw(verdict);
    return std::move(page).html(report::Tally::of({&verdict, 1}));
  }

  std::string gif() {
    report::Recordist recordist(report::max_gif_frames);
    const harness::Verdict verdict = workbench::verify_test(path_, set_.loader(), &recordist);
    check_can_draw(verdict);
    if (verdict.playthrough.frames > report::max_gif_frames) {
      report::print_warning(fmt::format("a GIF shows at most {} frames", report::max_gif_frames));
    }
    return report::to_gif(verdict, recordist.finish());
  }

  fs::path path_;
  fs::path output_;
  SetOption set_;
};

}  // namespace

void add_view_command(Commands& commands) { add_commands<View>(commands); }

}  // namespace framelock::cli
