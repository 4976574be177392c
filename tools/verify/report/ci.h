#pragma once

// These format verdicts for other programs. docs/ci.md describes each form.

#include <span>
#include <string>

#include "tools/verify/verify.h"

namespace framelock::report {

std::string to_junit(std::span<const verify::Verdict> verdicts);

std::string to_json(std::span<const verify::Verdict> verdicts);

// Returns GitHub Actions commands that mark the lines at fault, or "" for a clean pass.
std::string to_annotation(const verify::Verdict& verdict);

}  // namespace framelock::report
