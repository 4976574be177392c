#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "tools/inspect/suite/rom_suite.h"
#include "tools/verify/report/html/page_template.h"
#include "tools/verify/review/tables.h"

namespace framelock::inspect {

using Table = review::SummaryTable;

// Pads these columns, with their names, so that their numbers line up in a terminal.
void align_right(Table& table, std::size_t first, std::size_t count);

// Returns text such as "42.1" for 421.
std::string format_tenths(std::int64_t tenths);

// Returns one line that names the replay, and is safe to print.
std::string describe(const RomSuite::Trouble& trouble);

// Fills a page that has the style of page.css, and adds the troubles to its data.
std::string fill_suite_page(const report::PageTemplate& page, nlohmann::json data,
                            std::span<const RomSuite::Trouble> troubles);

}  // namespace framelock::inspect
