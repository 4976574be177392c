#pragma once

// These print for a person. Colour and progress appear only on a terminal.

#include <string>
#include <string_view>

#include "tools/verify/report/explain.h"
#include "tools/verify/verify.h"

namespace framelock::report {

enum class Tone { good, bad, quiet };

// Colours text that is meant for standard output.
std::string coloured(Tone tone, std::string_view text);

// These write to standard error, after flushing standard output. A failed write is ignored.
void print_error(std::string_view text);
void print_warning(std::string_view text);
void print_note(std::string_view text);

// Prints "FAIL name: headline", and the details.
void print_failure(std::string_view name, const Explanation& explanation);

// Prints a verdict, with what to do next. It prints nothing for a clean pass.
void print_verdict(const verify::Verdict& verdict);

void print_tally(const Tally& tally);

// Redraws a line on standard error in place, and wipes it at the end. Any thread may use it.
class StatusLine {
 public:
  StatusLine();
  ~StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  void show(std::string_view text) const;

 private:
  bool is_terminal_;
};

}  // namespace framelock::report
