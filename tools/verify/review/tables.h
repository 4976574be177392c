#pragma once

// These lay out tables as a review does, for other commands.

#include <cstddef>
#include <span>
#include <string>

#include "tools/verify/review/summary.h"

namespace framelock::review {

std::string to_text(const SummaryTable& table);

// Rows are left out, and counted, to keep to `room` bytes.
std::string to_markdown(std::span<const SummaryTable> tables, std::size_t room);

}  // namespace framelock::review
