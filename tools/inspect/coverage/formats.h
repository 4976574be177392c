#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/inspect/coverage/coverage.h"

namespace framelock::inspect {

// These give a table by file, the functions that nothing runs, and the totals.
std::string to_text(const Coverage& coverage);
std::string to_markdown(const Coverage& coverage);

// Lists the plays that run a FUNCTION or a FILE:LINE. Throws InputError if there is no such code.
std::string describe_visits(const Coverage& coverage, std::string_view place);

// Returns a line for each reason why some sources are not those that were compiled.
std::vector<std::string> source_warnings(const Coverage& coverage);

// Leaves out a file that does not exist, as genhtml would refuse it.
std::string to_lcov(const Coverage& coverage);

// `options` are words for a shell, which the page's commands need to play as the suite did.
std::string to_html(const Coverage& coverage, std::string_view options);

}  // namespace framelock::inspect
