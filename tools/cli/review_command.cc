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

report::RebuildCard card_of(const review::Review& review, const review::Rebuild& rebuild) {
  report::RebuildCard card{printable(review.old_elf)};
  for (const auto& [game_file, measures] : rebuild.feels) card.feels[game_file] = measures;
  for (const review::SlowerFunction& each : rebuild.slower_functions)
    card.slower_functions.push_back(
        {each.name, {std::to_string(each.before), std::to_string(each.now)}});
  for (const review::LostLines& each : rebuild.lost_lines)
    card.lost_lines.push_back(each.place + (each.function.empty() ? "" : " in " + each.function));
  for (const review::Change& change : review.changes) {
    if (change.verdict.differs()) card.moved_replays.push_back(printable_path(change.verdict.path));
  }
  return card;
}

class ReviewCommand : public Command {
 public:
  Usage usage() override {
    return {"review",
            "Compare today's runs with the goldens at a git revision, or with a ROM's old build",
            {suite_option(paths_),
             {"--base", "REF", &base_,
              "Compare with the goldens at this git revision, such as main or HEAD~1"},
             {"--against", "OLD.elf", &against_,
              "Compare with this old build of the ROM: its values, feel, lines run and cycles"},
             {"--report", "FILE", &page_, "Also write an HTML page that draws what moved"},
             {"--markdown", "FILE", &markdown_,
              "Also write the review as Markdown, for a pull request"},
             set_.option(),
             jobs_option(jobs_)}};
  }

  Exit run() override {
    if (base_.empty() && against_.empty())
      throw InputError("say what to compare with: --base REF, --against OLD.elf, or both");
    check_output(page_, ".html");
    check_output(markdown_, ".md");
    review::Review review{.base = against_.string(), .old_elf = against_.string()};
    std::optional<review::BaseRevision> base;
    if (!base_.empty()) {
      review.base = base_;
      review.commit = base.emplace(paths_, base_).revision().short_id();
      review.absent = base->absent();
    }
    const verify::Suite suite =
        review.absent.gone.empty() ? verify::find_suite(paths_) : verify::list_suite(paths_);
    observe::OldBuild old(against_);
    std::vector<std::optional<review::BuildPair>> pairs;
    if (!against_.empty()) pairs = review::pair_builds(suite.replays, old, set_.loader());

    report::Page page(page_.empty() ? 0 : suite.replays.size());
    page.run_under(set_.overrides());
    page.compare_with(review.base, review.absent.gone);
    if (base) {
      review.changes = compare(suite.replays, *base, page);
      review.weakened = find_weakened(review.changes, suite.checks, *base, set_.loader());
      if (!page_.empty()) page.mark_weakened(notes_of(review.weakened));
    } else {
      review.changes = compare(suite.replays, old, page);
    }
    if (!against_.empty()) {
      review.rebuild = compare_builds(pairs, review.changes, old);
      page.show(card_of(review, *review.rebuild));
    }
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
  // `base` is a revision or an old build.
  std::vector<review::Change> compare(std::span<const fs::path> replays, auto& base,
                                      report::Page& page) {
    const report::StatusLine status;
    std::atomic<std::size_t> done = 0;
    return review::compare(replays, base, set_.loader(), jobs_,
                           [&](std::size_t i, const review::Check& check) {
                             status.show(fmt::format("reviewing {}/{}", ++done, replays.size()));
                             return page.draw(i, check);
                           });
  }

  review::Rebuild compare_builds(std::span<const std::optional<review::BuildPair>> pairs,
                                 std::span<const review::Change> changes, observe::OldBuild& old) {
    const report::StatusLine status;
    status.show("comparing the builds");
    std::vector<review::BuildPair> played;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const verify::Verdict& verdict = changes[i].verdict;
      if (const auto& pair = pairs[i]; pair && !verdict.error)
        played.push_back({pair->old, pair->now, verdict.differs()});
    }
    return review::Rebuild::of(played, old, set_.loader(), jobs_);
  }

  std::vector<fs::path> paths_;
  std::string base_;
  fs::path against_;
  fs::path page_;
  fs::path markdown_;
  SetOption set_;
  int jobs_ = 0;
};

}  // namespace

void add_review_command(Commands& commands) { add_commands<ReviewCommand>(commands); }

}  // namespace framelock::cli
