#pragma once

// A cell is one value of a CSV file, as text.

#include <string>
#include <string_view>

namespace framelock::formats {

// Numbers compare by their exact value, however long, and all else letter for letter. Only `true`
// and `false` may differ in case, which a spreadsheet changes.
bool same_cell(std::string_view a, std::string_view b);

// Adds quotes if needed, and an apostrophe if a spreadsheet would take the text for a formula.
std::string escape_cell(std::string_view text);

// Removes the apostrophe that `escape_cell` may have added.
std::string_view without_guard(std::string_view text);

}  // namespace framelock::formats
