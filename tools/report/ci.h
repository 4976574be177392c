#pragma once

// Verdicts for machines. docs/ci.md describes each form.

#include <span>
#include <string>

#include "tools/harness/verify.h"

namespace framelock::report {

std::string to_junit(std::span<const harness::Verdict> verdicts);

std::string to_json(std::span<const harness::Verdict> verdicts);

// A GitHub Actions workflow command that marks the line at fault. Empty for a clean pass.
std::string to_annotation(const harness::Verdict& verdict);

}  // namespace framelock::report
