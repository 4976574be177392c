#include "tools/report/terminal.h"

#include <fmt/color.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tools/formats/file.h"

namespace framelock::report {

using harness::Verdict;

std::string coloured(Tone tone, std::string_view text) {
  static const bool has_colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  const fmt::text_style style = tone == Tone::good  ? fg(fmt::terminal_color::green)
                                : tone == Tone::bad ? fg(fmt::terminal_color::red)
                                                    : fmt::text_style(fmt::emphasis::faint);
  return fmt::format(has_colour ? style : fmt::text_style{}, "{}", text);
}

void print_error(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", text);
}

void print_warning(std::string_view text) { print_error(fmt::format("warning: {}", text)); }

void print_failure(std::string_view name, const Explanation& explanation) {
  fmt::print("{} {}: {}\n{}", coloured(Tone::bad, "FAIL"), name, explanation.headline,
             explanation.details);
}

void print_verdict(const Verdict& verdict) {
  if (verdict.error) return print_error(verdict.error->what());
  const std::string name = formats::display(verdict.path);
  if (const std::string lacking = verdict.comparison ? unchecked_columns(*verdict.comparison) : "";
      !lacking.empty()) {
    fmt::print("{} {}: not checked, as the golden lacks them: {}\n", coloured(Tone::quiet, "note"),
               name, lacking);
  }
  if (verdict.result() == Verdict::Result::passed) return;

  print_failure(name, explain(verdict));
  if (verdict.playthrough.fault || !verdict.needs_golden) {
    fmt::print("\n");
  } else if (verdict.playthrough.failed_expect_count > 0) {
    fmt::print("Intended? Change the expect or the inputs, then: framelock bless {}\n\n",
               shell_word(verdict.path));
  } else {
    const bool is_new = verdict.result() == Verdict::Result::no_golden;
    fmt::print("{} framelock bless {}\n\n", is_new ? "New?" : "Intended?",
               shell_word(verdict.path));
  }
}

void print_tally(const Tally& tally) {
  std::string text = fmt::format("{} passed, {} failed", tally.passed, tally.failed);
  if (tally.errors > 0) text += fmt::format(", {} unreadable", tally.errors);
  fmt::print("{}\n", coloured(tally.failed + tally.errors == 0 ? Tone::good : Tone::bad, text));
}

StatusLine::StatusLine() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

StatusLine::~StatusLine() {
  if (is_terminal_) std::fputs("\r\x1b[K", stderr);
}

void StatusLine::show(std::string_view text) const {
  if (is_terminal_) fmt::print(stderr, "\r{}\x1b[K", text);
}

}  // namespace framelock::report
