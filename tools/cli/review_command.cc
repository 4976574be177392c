#include <fmt/core.h>

#include <atomic>

#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/outputs.h"
#include "tools/cli/suite_options.h"
#include "tools/formats/file.h"
#include "tools/report/html/report.h"
#include "tools/report/terminal.h"
#include "tools/review/summary.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

class ReviewCommand : public Command {
 public:
  Usage usage() override {
    return {"review",
            "Compare today's runs with the goldens at a git revision, even after bless",
            {{"PATH", "", &paths_, "Replays, or folders to search for them", true},
             {"--base", "REF", &base_, "The revision, such as main or HEAD~1", true},
             {"--report", "FILE", &page_, "Also write an HTML page that draws what moved"},
             {"--markdown", "FILE", &markdown_, "Also write a comment for a pull request"},
             set_.option(),
             jobs_option(jobs_)}};
  }

  Exit run() override {
    check_output(page_, ".html");
    check_output(markdown_, ".md");
    const review::Base base(paths_, base_);
    review::Review review{.base = base_, .commit = base.revision().short_id(), .gone = base.gone()};
    const harness::Suite suite =
        review.gone.empty() ? harness::find_suite(paths_) : harness::list_suite(paths_);
    report::Page page(page_.empty() ? 0 : suite.replays.size());
    page.compare_with(base_, review.gone);
    review.changes = compare(suite.replays, base, page);
    set_.check_all_were_used();

    const auto summary = review::Summary::of(review);
    report::Tally tally;
    for (const review::Change& change : review.changes) tally.add(change.verdict);
    write_then_print(
        [&] {
          if (!markdown_.empty()) formats::write_file(markdown_, to_markdown(summary));
          if (!page_.empty()) formats::write_file(page_, std::move(page).html(tally));
        },
        [&] {
          for (const review::Change& change : review.changes) {
            if (change.verdict.error) report::print_error(change.verdict.error->what());
          }
          fmt::print("{}", to_text(summary));
        });
    return tally.errors > 0 ? Exit::bad_input : Exit::ok;
  }

 private:
  std::vector<review::Change> compare(std::span<const fs::path> replays, const review::Base& base,
                                      report::Page& page) {
    const report::StatusLine status;
    std::atomic<std::size_t> done = 0;
    return review::compare(
        replays, base, set_.loader(), jobs_, [&](std::size_t i, const review::Check& check) {
          status.show(fmt::format("reviewing {}/{}", ++done, replays.size()));
          if (page_.empty()) return check(nullptr);
          return page.watch(i, [&](harness::Witness& witness) { return check(&witness); });
        });
  }

  std::vector<fs::path> paths_;
  std::string base_;
  fs::path page_;
  fs::path markdown_;
  SetOption set_;
  int jobs_ = 0;
};

}  // namespace

void add_review_command(Commands& commands) { add_commands<ReviewCommand>(commands); }

}  // namespace framelock::cli
