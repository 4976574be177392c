#pragma once

// These lay out tables for a terminal or a pull request.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace framelock::review {

struct SummaryTable {
  struct Column {
    std::string name;
    bool holds_users_text = true;
  };
  using Row = std::vector<std::string>;  // of text that is safe to print

  std::string title;
  std::string subject;  // users' text that follows the title
  std::vector<Column> columns;
  std::vector<Row> rows = {};
};

std::string to_text(const SummaryTable& table);

// GitHub's limit on a comment is 65,536 characters.
inline constexpr std::size_t max_markdown_bytes = 60'000;

// Rows are left out, and counted, to keep to `room` bytes.
std::string to_markdown(std::span<const SummaryTable> tables, std::size_t room);

}  // namespace framelock::review
