#include "tools/cli/suite_options.h"

#include <fmt/core.h>

#include <cstdlib>
#include <set>

#include "tools/base/file.h"
#include "tools/verify/progress.h"
#include "tools/verify/report/ci.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {
using verify::Verdict;

std::vector<Option> SuiteOptions::options_with(std::vector<Option> own) {
  own.insert(
      own.begin(),
      {suite_option(paths),
       set.option(),
       jobs_option(jobs),
       {"--shard", "I/N", &shard,
        "Take only every Nth test, starting at the Ith, to split a suite among N machines"}});
  return own;
}

verify::Suite SuiteOptions::find() {
  set.loader();  // bad usage is told before any file is read
  return verify::Shard::parse(shard).select(verify::find_suite(paths));
}

std::vector<Verdict> SuiteOptions::check_each(std::size_t count, std::string_view activity,
                                              const Check& check) {
  machines::Loader& loader = set.loader();
  std::vector<Verdict> verdicts(count);
  {
    const report::StatusLine status;
    verify::for_each_with_progress(
        activity, count, jobs, [&](std::string_view text) { status.show(text); },
        [&](std::size_t i) { verdicts[i] = check(i, loader); });
  }
  set.check_all_were_used();
  std::set<std::string_view> told;
  for (const Verdict& verdict : verdicts) {
    for (const std::string& warning : verdict.playthrough.warnings) {
      if (told.insert(warning).second) report::print_warning(warning);
    }
  }
  return verdicts;
}

std::vector<Option> ResultOptions::options_with(std::vector<Option> own) {
  own.insert(own.begin(), {{"--junit", "FILE", &junit_, "Also write the results as JUnit XML"},
                           {"--json", "FILE", &json_, "Also write the results as JSON"}});
  return own;
}

void ResultOptions::check() const {
  check_output(junit_, ".xml");
  check_output(json_, ".json");
}

void ResultOptions::write_files(std::span<const Verdict> verdicts) const {
  if (!junit_.empty()) write_file(junit_, report::to_junit(verdicts));
  if (!json_.empty()) write_file(json_, report::to_json(verdicts));
}

void print_verdicts(std::span<const Verdict> verdicts) {
  const char* github = std::getenv("GITHUB_ACTIONS");
  const bool annotates = github != nullptr && std::string_view(github) == "true";
  report::ErrorSet errors;
  for (const Verdict& verdict : verdicts) {
    if (verdict.error && !errors.add(*verdict.error)) continue;
    report::print_verdict(verdict);
    if (annotates) fmt::print("{}", report::to_annotation(verdict));
  }
}

Exit exit_for(const report::Tally& tally) {
  return tally.errors > 0 ? Exit::bad_input : tally.failed > 0 ? Exit::failed : Exit::ok;
}

}  // namespace framelock::cli
