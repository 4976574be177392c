#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "tools/verify/review/summary.h"
#include "tools/verify/review/tables.h"

namespace framelock::review {
namespace {

constexpr std::size_t most_rows_unfolded = 20;

// Cuts the middle out of a long text. No character is split.
std::string shortened(std::string_view text) {
  constexpr std::size_t each_end = 120;
  if (text.size() <= 2 * each_end + 8) return std::string(text);
  const auto boundary = [&](std::size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  return fmt::format("{}...{}", text.substr(0, boundary(each_end)),
                     text.substr(boundary(text.size() - each_end)));
}

// Escaping would stop markup, but only in code does GitHub leave @names, #numbers and URLs alone.
std::string as_code(std::string_view text) {
  if (text.empty()) return "";
  const std::string inside = shortened(text);
  std::string fence = "`";
  while (inside.find(fence) != std::string::npos) fence += '`';
  const bool needs_room = fence.size() > 1 || inside.front() == ' ' || inside.back() == ' ';
  return fmt::format("{0}{1}{2}{1}{0}", fence, needs_room ? " " : "", inside);
}

// A bar ends a cell even within code, and readers disagree on one that follows two backslashes.
std::string as_cell(std::string_view text) {
  std::string cell;
  for (const char c : text) {
    cell += c != '|' ? std::string(1, c) : cell.ends_with('\\') ? "\\x7c" : "\\|";
  }
  return cell;
}

// Includes as many rows as fit in `room` bytes. The heading is included even if it does not fit.
std::string markdown_of(const SummaryTable& table, std::size_t room) {
  std::string heading = fmt::format(
      "\n### {} {}\n", table.title,
      table.subject.empty() ? fmt::format("({})", table.rows.size()) : as_code(table.subject));
  if (table.rows.empty()) return heading;
  std::string names = "|";
  std::string rule = "|";
  for (const SummaryTable::Column& column : table.columns) {
    names += fmt::format(" {} |", column.name);
    rule += "---|";
  }
  std::string rows;
  std::size_t shown = 0;
  const auto whole = [&] {
    std::string body = fmt::format("\n{}\n{}\n{}", names, rule, rows);
    if (shown < table.rows.size())
      body += fmt::format("\nand {} more\n", table.rows.size() - shown);
    if (shown <= most_rows_unfolded) return heading + body;
    return fmt::format("{}\n<details><summary>Show</summary>\n{}\n</details>\n", heading, body);
  };
  constexpr std::size_t for_the_fold = 64;
  const std::size_t frame = whole().size() + for_the_fold;
  for (const SummaryTable::Row& row : table.rows) {
    std::string line = "|";
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += fmt::format(" {} |",
                          as_cell(table.columns[i].holds_users_text ? as_code(row[i]) : row[i]));
    }
    if (frame + rows.size() + line.size() >= room) break;
    rows += line + '\n';
    ++shown;
  }
  return whole();
}

// Each table has an equal share of the room, and what a small one leaves goes to the larger ones.
std::vector<std::string> fitted(std::span<const SummaryTable> tables, std::size_t room) {
  std::vector<std::string> texts;
  for (const SummaryTable& table : tables) texts.push_back(markdown_of(table, room));
  std::vector<std::size_t> order(tables.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return texts[i].size(); });
  for (std::size_t left = order.size(); const std::size_t i : order) {
    texts[i] = markdown_of(tables[i], room / left--);
    room -= std::min(room, texts[i].size());
  }
  return texts;
}

}  // namespace

std::string to_markdown(std::span<const SummaryTable> tables, std::size_t room) {
  std::string text;
  for (const std::string& part : fitted(tables, room)) text += part;
  return text;
}

std::string to_markdown(const Summary& summary) {
  std::string text =
      fmt::format("## framelock review\n\nSince {}{}: **{}**\n", as_code(summary.base),
                  summary.commit.empty() ? "" : " (" + summary.commit + ')', summary.counts);
  const std::string left_out =
      summary.retunes_left_out == 0
          ? ""
          : fmt::format("\nand {} more changes of keys\n", summary.retunes_left_out);
  std::vector<SummaryTable> tables = summary.retunes;
  tables.insert(tables.end(), summary.replays.begin(), summary.replays.end());
  for (std::size_t done = 0; const std::string& part :
                             fitted(tables, max_markdown_bytes - text.size() - left_out.size())) {
    text += part;
    if (++done == summary.retunes.size()) text += left_out;
  }
  return text;
}

}  // namespace framelock::review
