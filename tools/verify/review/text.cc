#include <fmt/core.h>

#include "tools/base/text.h"
#include "tools/verify/review/summary.h"
#include "tools/verify/review/tables.h"

namespace framelock::review {

std::string to_text(const SummaryTable& table) {
  constexpr std::size_t widest_padded = 100;
  std::string text = fmt::format("{}\n", trim(table.title + ' ' + table.subject));
  if (table.rows.empty()) return text;
  std::vector<SummaryTable::Row> rows(1);
  for (const SummaryTable::Column& column : table.columns) rows[0].push_back(lowered(column.name));
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  for (const std::string& line : align_columns(rows, widest_padded))
    text += fmt::format("{}\n", trim_end("  " + line));
  return text;
}

std::string to_text(const Summary& summary) {
  std::string text;
  for (const SummaryTable& table : summary.retunes) text += to_text(table) + '\n';
  if (summary.retunes_left_out > 0)
    text += fmt::format("and {} more changes of keys\n\n", summary.retunes_left_out);
  for (const SummaryTable& table : summary.replays) text += to_text(table) + '\n';
  return text + fmt::format("since {}: {}\n", summary.base, summary.counts);
}

}  // namespace framelock::review
