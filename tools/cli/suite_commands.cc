#include <fmt/core.h>

#include <iostream>

#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/cli/outputs.h"
#include "tools/cli/suite_options.h"
#include "tools/search/check/check.h"
#include "tools/verify/bless.h"
#include "tools/verify/report/html/report.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
using verify::PendingGolden;
using verify::Verdict;

namespace {

class VerifyCommand : public Command {
 public:
  Usage usage() override {
    return {"verify", "Compare replays with their goldens, and run level checks",
            options_.options_with(results_.options_with(
                {{"--report", "FILE", &page_, "Also write an HTML page that draws the results"},
                 {"--strict", "", &is_strict_,
                  "Also fail on a golden that has no replay or is not used, and on a column that a "
                  "golden lacks"}}))};
  }

  Exit run() override {
    results_.check();
    check_output(page_, ".html");
    const verify::Suite suite = options_.find();
    const std::vector<fs::path> tests = suite.tests();
    const std::size_t listed = tests.size() + (is_strict_ ? suite.orphans.size() : 0);
    report::Page page(page_.empty() ? 0 : listed);
    page.run_under(options_.set.overrides());
    // A check can use several threads, so the threads are shared out when there are few checks.
    const auto jobs_each = static_cast<int>(std::max<std::size_t>(
        thread_count(options_.jobs) / std::max<std::size_t>(suite.checks.size(), 1), 1));
    std::vector<Verdict> verdicts = options_.check_each(
        tests.size(), "verifying", [&](std::size_t i, machines::Loader& loader) {
          return page.draw(i, [&](verify::RowObserver* observer) {
            Verdict verdict =
                search::verify_test(tests[i], loader, observer, jobs_each, suite.all_replays);
            verdict.is_strict = is_strict_;
            return verdict;
          });
        });
    for (const fs::path& orphan : suite.orphans) {
      verdicts.push_back(page.draw(verdicts.size(), [&](verify::RowObserver*) {
        return Verdict{.path = orphan, .is_orphan = true, .is_strict = is_strict_};
      }));
    }

    const auto tally = report::Tally::of(verdicts);
    write_then_print(
        [&] {
          results_.write_files(verdicts);
          if (!page_.empty()) write_file(page_, std::move(page).html(tally));
        },
        [&] {
          print_verdicts(verdicts);
          report::print_tally(tally);
        });
    return exit_for(tally);
  }

 private:
  SuiteOptions options_;
  ResultOptions results_;
  fs::path page_;
  bool is_strict_ = false;
};

class BlessCommand : public Command {
 public:
  Usage usage() override {
    return {"bless", "Accept what replays do now as their goldens, unless an expect fails",
            options_.options_with(
                {{"--review", "", &review_, "Show each change, and ask before accepting it"},
                 {"--strict", "", &is_strict_,
                  "Also add the missing columns to a golden that passes without them"},
                 {"--screens", "", &only_screens_,
                  "Bless only the replays whose pictures changed and whose values did not"}})};
  }

  Exit run() override {
    using Scope = PendingGolden::Scope;
    if (is_strict_ && only_screens_) throw InputError("give only one of --strict and --screens");
    const Scope scope = only_screens_ ? Scope::screens
                        : is_strict_  ? Scope::every_column
                                      : Scope::what_fails;
    const verify::Suite suite = options_.find();
    clear_up_after_killed_runs(suite);
    std::vector<PendingGolden> goldens(suite.replays.size());
    options_.check_each(goldens.size(), "blessing", [&](std::size_t i, machines::Loader& loader) {
      goldens[i] = PendingGolden(suite.replays[i], loader, scope);
      return goldens[i].verdict();
    });
    for (const fs::path& orphan : suite.orphans)
      report::print_verdict({.path = orphan, .is_orphan = true});
    if (suite.replays.empty() && !suite.checks.empty())
      report::print_warning("a check has no golden to bless; verify runs it");
    std::vector<bool> accepted(goldens.size());
    std::transform(goldens.begin(), goldens.end(), accepted.begin(),
                   [&](auto& each) { return accepts(each); });
    for (std::size_t i = 0; i < goldens.size(); ++i) {
      if (accepted[i]) goldens[i].commit();
    }
    return print_results(goldens, accepted);
  }

 private:
  void clear_up_after_killed_runs(const verify::Suite& suite) const {
    for (const fs::path& path : options_.paths) clear_stale_temporaries(path);
    for (const fs::path& replay : suite.replays) {
      clear_stale_temporaries(real_path(verify::golden_path(replay)).parent_path());
    }
  }

  bool accepts(const PendingGolden& pending) {
    const bool changes =
        pending.change() == PendingGolden::Change::whole || pending.changes_screens();
    if (!review_ || !changes) return true;
    if (has_quit_) return false;
    const Verdict& verdict = pending.verdict();
    report::Explanation explanation = report::explain(verdict);
    if (explanation.headline.empty()) {
      explanation.headline = verdict.comparison ? "its golden lacks columns" : "it has no golden";
    }
    report::print_failure(printable_path(verdict.path), explanation);
    for (std::string typed;;) {
      fmt::print("Bless it? [y]es, [n]o, [q]uit: ");
      std::fflush(stdout);
      if (!std::getline(std::cin, typed)) typed = "q";
      std::erase(typed, '\r');
      const std::string answer = lowered(trim(typed));
      const bool yes = answer == "y" || answer == "yes";
      has_quit_ = answer == "q" || answer == "quit";
      if (yes || has_quit_ || answer == "n" || answer == "no") {
        fmt::print("\n");
        return yes;
      }
    }
  }

  static void print_written(const PendingGolden& golden) {
    using enum PendingGolden::Change;
    const fs::path& replay = golden.verdict().path;
    if (golden.change() != none) {
      fmt::print("wrote {}{}\n", printable_path(verify::golden_path(replay)),
                 golden.change() == head ? " (only its # lines)" : "");
    }
    if (golden.changes_screens())
      fmt::print("wrote {}\n", printable_path(verify::screen_golden_path(replay)));
  }

  static Exit print_results(std::span<const PendingGolden> goldens,
                            const std::vector<bool>& accepted) {
    using enum PendingGolden::Change;
    report::Tally tally;
    report::ErrorSet errors;
    std::size_t written = 0;
    for (std::size_t i = 0; i < goldens.size(); ++i) {
      const Verdict& verdict = goldens[i].verdict();
      const PendingGolden::Change change = goldens[i].change();
      const bool was_told = verdict.error && !errors.add(*verdict.error);
      if ((change == refused && !was_told) || !verdict.skip_note.empty())
        report::print_verdict(verdict);
      if (!verdict.skip_note.empty()) continue;
      if (change == refused || !accepted[i]) {
        ++(verdict.error ? tally.errors : tally.failed);
      } else if (change == none && !goldens[i].changes_screens()) {
        ++tally.passed;
      } else {
        ++written;
        print_written(goldens[i]);
      }
    }
    fmt::print("{} blessed, {} unchanged", written, tally.passed);
    if (tally.failed + tally.errors > 0)
      fmt::print(", {} not blessed", tally.failed + tally.errors);
    fmt::print("\n");
    return exit_for(tally);
  }

  SuiteOptions options_;
  bool review_ = false;
  bool is_strict_ = false;
  bool only_screens_ = false;
  bool has_quit_ = false;
};

}  // namespace

void add_suite_commands(Commands& commands) { add_commands<VerifyCommand, BlessCommand>(commands); }

}  // namespace framelock::cli
