#include "tools/inspect/suite/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tools/base/file.h"
#include "tools/inspect/suite/page_files.h"

namespace framelock::inspect {

void align_right(Table& table, std::size_t first, std::size_t count) {
  for (std::size_t column = first; column < first + count; ++column) {
    std::string& name = table.columns[column].name;
    std::size_t width = name.size();
    for (const Table::Row& row : table.rows) width = std::max(width, row[column].size());
    name.insert(0, width - name.size(), ' ');
    for (Table::Row& row : table.rows) row[column].insert(0, width - row[column].size(), ' ');
  }
}

std::string format_tenths(std::int64_t tenths) {
  return fmt::format("{}{}.{}", tenths < 0 ? "-" : "", std::abs(tenths) / 10,
                     std::abs(tenths) % 10);
}

std::string describe(const RomSuite::Trouble& trouble) {
  return fmt::format("{}: {}", printable_path(trouble.path),
                     trouble.fault ? trouble.fault->text() : trouble.error->root().reason);
}

std::string fill_suite_page(const report::PageTemplate& page, nlohmann::json data,
                            std::span<const RomSuite::Trouble> troubles) {
  nlohmann::json& told = data["troubles"] = nlohmann::json::array();
  for (const RomSuite::Trouble& trouble : troubles) told.push_back(describe(trouble));
  const std::string style = std::string(embedded::suite_style()).append(page.style);
  return report::fill_page({page.html, style, page.script}, data);
}

}  // namespace framelock::inspect
