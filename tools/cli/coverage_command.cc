#include <fmt/core.h>

#include <algorithm>

#include "tools/base/file.h"
#include "tools/cli/commands.h"
#include "tools/cli/outputs.h"
#include "tools/cli/rom_suite_options.h"
#include "tools/cli/search/grow_options.h"
#include "tools/inspect/coverage/formats.h"

namespace framelock::cli {
namespace {

class CoverageCommand : public Command {
 public:
  Usage usage() override {
    return {
        "coverage", "Show which lines, branches and functions of a ROM the replays run",
        options_.options_with(
            grow_.options_with(
                {{"--lcov", "FILE", &lcov_,
                  "Also write an lcov tracefile, for genhtml or a coverage service"},
                 {"--report", "FILE", &page_, "Also write an HTML page of the annotated source"},
                 {"--markdown", "FILE", &markdown_, "Also write the tables as Markdown"},
                 {"--fail-under", "PERCENT", &least_percent_,
                  "Exit with 1 if less than this percentage of the lines is run", false, 0, 100},
                 {"--who", "PLACE", &places_,
                  "Print only the replays that run this FUNCTION or FILE:LINE. Repeatable"},
                 {"--exclude", "PATH", &excluded_,
                  "Leave out a source file or a folder. Repeatable"},
                 {"--libraries", "", &with_libraries_, "Count the lines of libraries too"}}),
            "Count only this linked console, from 1; by default, all")};
  }

  Exit run() override {
    check_outputs();
    grow_.run(options_, {with_libraries_, excluded_});
    const inspect::RomSuite suite =
        options_.load([&](const observe::Build& build) { build.lines(with_libraries_); });
    if (suite.replays.empty()) return print_troubles(suite.troubles);
    inspect::Coverage coverage =
        inspect::Coverage::of(suite, options_.play_options(report::StatusLine()), with_libraries_);
    exclude_from(coverage);
    for (const std::string& warning : source_warnings(coverage)) report::print_warning(warning);
    Exit exit = Exit::ok;
    write_then_print([&] { write_files(coverage); }, [&] { exit = print(coverage); });
    return exit;
  }

 private:
  void check_outputs() const {
    check_output(lcov_, ".info");
    check_output(page_, ".html");
    check_output(markdown_, ".coverage.md");
  }

  void exclude_from(inspect::Coverage& coverage) const {
    for (const std::filesystem::path& place : excluded_) {
      if (!coverage.exclude(place))
        report::print_warning(fmt::format("--exclude {} left nothing out", printable_path(place)));
    }
    if (coverage.files.empty()) throw InputError("--exclude leaves no file to count");
  }

  void write_files(const inspect::Coverage& coverage) {
    check_outputs();  // now that every input is known
    if (!lcov_.empty()) write_file(lcov_, to_lcov(coverage));
    if (!page_.empty()) write_file(page_, to_html(coverage, options_.shell_words()));
    if (!markdown_.empty()) write_file(markdown_, to_markdown(coverage));
  }

  Exit print(const inspect::Coverage& coverage) const {
    const Exit exit = print_troubles(coverage.troubles);
    if (places_.empty()) fmt::print("{}", to_text(coverage));
    for (const std::string& place : places_) fmt::print("{}", describe_visits(coverage, place));
    const inspect::Share lines = coverage.totals().lines;
    if (!lines.is_under(least_percent_)) return exit;
    report::print_failure("coverage", {fmt::format("{} of the lines are run, which is under {}%",
                                                   lines.percent(), least_percent_)});
    return std::max(exit, Exit::failed);
  }

  RomSuiteOptions options_;
  GrowOptions grow_;
  std::filesystem::path lcov_;
  std::filesystem::path page_;
  std::filesystem::path markdown_;
  double least_percent_ = 0;
  std::vector<std::string> places_;
  std::vector<std::filesystem::path> excluded_;
  bool with_libraries_ = false;
};

}  // namespace

void add_coverage_command(Commands& commands) { add_commands<CoverageCommand>(commands); }

}  // namespace framelock::cli
