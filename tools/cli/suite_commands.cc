#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <iostream>

#include "tools/cli/commands.h"
#include "tools/cli/options.h"
#include "tools/formats/file.h"
#include "tools/formats/text.h"
#include "tools/harness/bless.h"
#include "tools/harness/parallel.h"
#include "tools/harness/suite.h"
#include "tools/report/ci.h"
#include "tools/report/html/report.h"
#include "tools/report/terminal.h"

namespace framelock::cli {
namespace fs = std::filesystem;
using harness::Blessing;
using harness::Verdict;

namespace {

// A command that starts by verifying a set of replays.
class SuiteCommand : public Command {
 protected:
  void verify_suite() {
    overrides_ = options_.set.overrides();
    suite_ = options_.find();
    verdicts_.resize(suite_.replays.size());
    for_each_verdict("verifying", [&](std::size_t i) {
      verdicts_[i] = harness::verify(suite_.replays[i], overrides_);
    });

    options_.warn_of_unused_overrides(verdicts_);
    for (const fs::path& orphan : suite_.orphans) {
      report::print_warning(formats::display(orphan) + " is an orphaned golden: it has no replay");
    }
  }

  void for_each_verdict(std::string_view activity,
                        const std::function<void(std::size_t)>& work) const {
    const report::StatusLine status;
    std::atomic<std::size_t> done = 0;
    harness::for_each_index(verdicts_.size(), options_.jobs, [&](std::size_t i) {
      work(i);
      status.show(fmt::format("{} {}/{}", activity, ++done, verdicts_.size()));
    });
  }

  SuiteOptions options_;
  std::vector<formats::Override> overrides_;
  harness::Suite suite_;
  std::vector<Verdict> verdicts_;
};

class Verify : public SuiteCommand {
 public:
  Usage usage() override {
    return {"verify", "Compare replays with their goldens",
            options_.options_with(
                {{"--junit", "FILE", &junit_, "Also write the results as JUnit XML"},
                 {"--json", "FILE", &json_, "Also write the results as JSON"},
                 {"--report", "FILE", &page_, "Also write an HTML page that draws the results"}})};
  }

  Exit run() override {
    check_output(junit_, ".xml");
    check_output(json_, ".json");
    check_output(page_, ".html");
    verify_suite();
    const char* github = std::getenv("GITHUB_ACTIONS");
    const bool annotates = github != nullptr && std::string_view(github) == "true";
    for (const Verdict& verdict : verdicts_) {
      report::print_verdict(verdict);
      if (annotates) fmt::print("{}", report::to_annotation(verdict));
    }
    const auto tally = report::Tally::of(verdicts_);
    report::print_tally(tally);
    if (!junit_.empty()) formats::write_file(junit_, report::to_junit(verdicts_));
    if (!json_.empty()) formats::write_file(json_, report::to_json(verdicts_, suite_.orphans));
    if (!page_.empty())
      formats::write_file(page_, report::to_html(verdicts_, overrides_, options_.jobs));
    return exit_for(tally);
  }

 private:
  fs::path junit_;
  fs::path json_;
  fs::path page_;
};

class Bless : public SuiteCommand {
 public:
  Usage usage() override {
    return {"bless", "Accept what replays do now as their goldens, unless an expect fails",
            options_.options_with(
                {{"--review", "", &review_, "Show each change, and ask before accepting it"}})};
  }

  Exit run() override {
    verify_suite();
    std::vector<bool> accepted;
    for (const Verdict& verdict : verdicts_) accepted.push_back(accepts(verdict));
    for_each_verdict("blessing", [&](std::size_t i) {
      try {
        if (accepted[i]) harness::bless(verdicts_[i], overrides_);
      } catch (const formats::InputError& error) {
        verdicts_[i].error = error;
      }
    });
    return print_results(accepted);
  }

 private:
  bool accepts(const Verdict& verdict) {
    if (!review_ || harness::blessing_for(verdict) != Blessing::whole) return true;
    if (has_quit_) return false;
    report::Explanation explanation = report::explain(verdict);
    if (explanation.headline.empty()) explanation.headline = "it has no golden";
    report::print_failure(formats::display(verdict.path), explanation);
    for (std::string typed;;) {
      fmt::print("Bless it? [y]es, [n]o, [q]uit: ");
      std::fflush(stdout);
      if (!std::getline(std::cin, typed)) typed = "q";
      std::erase(typed, '\r');
      const std::string answer = formats::lowered(formats::trim(typed));
      const bool yes = answer == "y" || answer == "yes";
      has_quit_ = answer == "q" || answer == "quit";
      if (yes || has_quit_ || answer == "n" || answer == "no") {
        fmt::print("\n");
        return yes;
      }
    }
  }

  Exit print_results(const std::vector<bool>& accepted) const {
    report::Tally tally;
    std::size_t written = 0;
    for (std::size_t i = 0; i < verdicts_.size(); ++i) {
      const Verdict& verdict = verdicts_[i];
      const Blessing blessing = harness::blessing_for(verdict);
      if (blessing == Blessing::refused) report::print_verdict(verdict);
      if (blessing == Blessing::refused || !accepted[i]) {
        ++(verdict.error ? tally.errors : tally.failed);
      } else if (blessing == Blessing::none) {
        ++tally.passed;
      } else {
        ++written;
        fmt::print("wrote {}{}\n", formats::display(harness::golden_path(verdict.path)),
                   blessing == Blessing::head ? " (only its # lines)" : "");
      }
    }
    fmt::print("{} blessed, {} unchanged", written, tally.passed);
    if (tally.failed + tally.errors > 0)
      fmt::print(", {} not blessed", tally.failed + tally.errors);
    fmt::print("\n");
    return exit_for(tally);
  }

  bool review_ = false;
  bool has_quit_ = false;
};

}  // namespace

void add_suite_commands(Commands& commands) { add_commands<Verify, Bless>(commands); }

}  // namespace framelock::cli
