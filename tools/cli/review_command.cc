#include <fmt/core.h>

#include <atomic>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/verify/report/html/report.h"
#include "tools/verify/report/terminal.h"
#include "tools/verify/review/summary.h"
#include "tools/verify/review/weakened_files.h"
#include "tools/verify/suite.h"

namespace framelock::cli {
namespace fs = std::filesystem;
namespace {

std::map<fs::path, std::vector<std::string>> notes_of(const review::WeakenedFiles& files) {
  std::map<fs::path, std::vector<std::string>> notes;
  for (const auto& [path, found] : files) {
    for (const auto& [what, before, now] : found) {
      notes[path].push_back(
          printable(fmt::format("{}: {}{}{}", what, before, now.empty() ? "" : ", now ", now)));
    }
  }
  return notes;
}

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
    const review::BaseRevision base(paths_, base_);
    review::Review review{
        .base = base_, .commit = base.revision().short_id(), .absent = base.absent()};
    const verify::Suite suite =
        review.absent.gone.empty() ? verify::find_suite(paths_) : verify::list_suite(paths_);
    report::Page page(page_.empty() ? 0 : suite.replays.size());
    page.run_under(set_.overrides());
    page.compare_with(base_, review.absent.gone);
    review.changes = compare(suite.replays, base, page);
    review.weakened = find_weakened(review.changes, suite.checks, base, set_.loader());
    if (!page_.empty()) page.mark_weakened(notes_of(review.weakened));
    set_.check_all_were_used();

    const auto summary = review::Summary::of(review);
    report::Tally tally;
    for (const review::Change& change : review.changes) tally.add(change.verdict);
    write_then_print(
        [&] {
          if (!markdown_.empty()) write_file(markdown_, to_markdown(summary));
          if (!page_.empty()) write_file(page_, std::move(page).html(tally));
        },
        [&] {
          report::ErrorSet errors;
          for (const review::Change& change : review.changes) {
            const auto& error = change.verdict.error;
            if (error && errors.add(*error)) report::print_error(error->what());
          }
          fmt::print("{}", to_text(summary));
        });
    return tally.errors > 0 ? Exit::bad_input : Exit::ok;
  }

 private:
  std::vector<review::Change> compare(std::span<const fs::path> replays,
                                      const review::BaseRevision& base, report::Page& page) {
    const report::StatusLine status;
    std::atomic<std::size_t> done = 0;
    return review::compare(
        replays, base, set_.loader(), jobs_, [&](std::size_t i, const review::Check& check) {
          status.show(fmt::format("reviewing {}/{}", ++done, replays.size()));
          if (page_.empty()) return check(nullptr);
          return page.watch(i, [&](verify::RowObserver& observer) { return check(&observer); });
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
