#include "tools/verify/report/terminal.h"

#include <fmt/color.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "tools/base/file.h"

namespace framelock::report {

using verify::Verdict;

namespace {

// This ignores a failed write, where fmt::print would throw.
void write_to_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Returns "" where no command would mend the failure.
std::string next_step(const Verdict& verdict) {
  const std::string word = shell_word(verdict.path);
  if (!verdict.claim_results.empty() && verdict.playthrough.frames > 0)
    return fmt::format("Watch it: framelock view {} -o check.html\n", word);
  if (verdict.playthrough.fault || !verdict.needs_golden) return "";
  if (!verdict.unrepeatable_cause.empty()) return "";
  if (verdict.is_orphan) return "Bring its replay back, or delete it.\n";
  const auto& failures = verdict.playthrough.failed_expects;
  if (!failures.empty() && failures.front().is_always())
    return fmt::format("Intended? Loosen the condition at {}\n", failures.front().place());
  if (!failures.empty())
    return fmt::format("Intended? Change the expect or the inputs, then: framelock bless {}\n",
                       word);
  if (verdict.fails_on_screens_alone()) {
    return fmt::format("{} framelock bless --screens {}\n",
                       verdict.lacks_screens() ? "New?" : "Intended?", word);
  }
  if (verdict.has_unused_screens && !verdict.lacks_column() && !verdict.differs()) return "";
  if (verdict.lacks_column() && !verdict.differs())
    return fmt::format("Check them too: framelock bless {}{}\n",
                       verdict.lacks_new_column ? "" : "--strict ", word);
  const bool is_new = verdict.result() == Verdict::Result::no_golden;
  return fmt::format("{} framelock bless {}\n", is_new ? "New?" : "Intended?", word);
}

// Returns "" unless the failure is a ROM's.
std::string way_to_cause(const Verdict& verdict) {
  const std::string word = shell_word(verdict.path);
  if (!verdict.unrepeatable_cause.empty()) return "";
  if (verdict.screens_differ() && verdict.fails_on_screens_alone())
    return fmt::format("Why? framelock why {} --against OLD.elf\n", word);
  const auto& failures = verdict.playthrough.failed_expects;
  if (!verdict.differs() && !failures.empty() && failures.front().is_of_speed &&
      failures.front().written.empty() && failures.front().is_always())
    return fmt::format("Why? framelock profile {} --at {}\n", word, failures.front().frame);
  return blames_of(verdict).empty() ? "" : fmt::format("Why? framelock why {}\n", word);
}

}  // namespace

std::string coloured(Tone tone, std::string_view text) {
  static const bool has_colour = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  const fmt::text_style style = tone == Tone::good  ? fg(fmt::terminal_color::green)
                                : tone == Tone::bad ? fg(fmt::terminal_color::red)
                                                    : fmt::text_style(fmt::emphasis::faint);
  return fmt::format(has_colour ? style : fmt::text_style{}, "{}", text);
}

void print_error(std::string_view text) {
  std::fflush(stdout);
  write_to_error(fmt::format("{}\n", text));
}

void print_warning(std::string_view text) { print_error(fmt::format("warning: {}", text)); }

void print_note(std::string_view text) { print_error(fmt::format("note: {}", text)); }

void print_failure(std::string_view name, const Explanation& explanation) {
  fmt::print("{} {}: {}\n{}", coloured(Tone::bad, "FAIL"), name, explanation.headline,
             explanation.details());
}

void print_verdict(const Verdict& verdict) {
  if (verdict.error) return print_error(verdict.error->what());
  const std::string name = printable_path(verdict.path);
  const Explanation explanation = explain(verdict);
  const auto note = [&](std::string_view text) {
    fmt::print("{} {}: {}\n", coloured(Tone::quiet, "note"), name, text);
  };
  if (const std::string gap = explain_gap(verdict); gap != explanation.headline && !gap.empty()) {
    if (verdict.is_orphan) return print_warning(fmt::format("{} is {}", name, gap));
    note(gap);
  }
  if (verdict.result() == Verdict::Result::passed || !verdict.skip_note.empty()) {
    for (const verify::ClaimResult& claim_result : verdict.claim_results)
      note(explain(claim_result));
    return;
  }
  print_failure(name, explanation);
  fmt::print("{}{}\n", way_to_cause(verdict), next_step(verdict));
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
  if (is_terminal_) write_to_error(fmt::format("\r{}\x1b[K", text));
}

}  // namespace framelock::report
