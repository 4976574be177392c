#pragma once

// Output for a person. Colour and progress appear only on a terminal.

#include <string>
#include <string_view>

#include "tools/verify/report/explain.h"
#include "tools/verify/verify.h"

namespace framelock::report {

enum class Tone { good, bad, quiet };

// For standard output.
std::string coloured(Tone tone, std::string_view text);

// To standard error, after all that was printed before. If that cannot be written, they are lost.
void print_error(std::string_view text);
void print_warning(std::string_view text);

// "FAIL name: headline", and the details.
void print_failure(std::string_view name, const Explanation& explanation);

// All that there is to say of a verdict, with what to do next. Nothing, for a clean pass.
void print_verdict(const verify::Verdict& verdict);

void print_tally(const Tally& tally);

// A line on standard error that is redrawn in place, and wiped at the end. Any thread may use it.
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
