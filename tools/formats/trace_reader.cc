#include "tools/formats/trace_reader.h"

#include <fmt/core.h>

#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

// No value holds the separator or a quote, so this is all of CSV's quoting that a trace can have.
std::string_view take_cell(std::string_view& line, char separator) {
  const std::size_t end = std::min(line.find(separator), line.size());
  std::string_view cell = trim(line.substr(0, end));
  line.remove_prefix(std::min(end + 1, line.size()));
  if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
    cell = trim(cell.substr(1, cell.size() - 2));
  }
  return cell;
}

// What follows the `#`, which a spreadsheet may have put in quotes and padded with empty cells.
std::optional<std::string_view> comment_of(std::string_view line) {
  const std::size_t mark = line.find_first_not_of("\" \t");
  if (mark == std::string_view::npos || line[mark] != '#') return std::nullopt;
  return line.substr(mark + 1, line.find_last_not_of(",;\" \t") - mark);
}

bool is_empty_row(std::string_view line) {
  return line.find_first_not_of(",;\" \t") == std::string_view::npos;
}

// No column's name holds any of these. A tab beside another of them is only a blank.
char separator_of(std::string_view names) {
  for (const char separator : {',', ';', '\t'}) {
    if (trim(names).find(separator) != std::string_view::npos) return separator;
  }
  return ',';
}

// Where commas do not split the cells, a spreadsheet may write 1.5 as 1,5.
std::int64_t parse_with_either_mark(std::size_t column, std::string_view cell) {
  const std::size_t comma = cell.find(',');
  if (comma == std::string_view::npos) return parse_cell(column, cell);
  std::string pointed(cell);
  pointed[comma] = '.';
  return parse_cell(column, parse_number(pointed) ? pointed : cell);
}

}  // namespace

TraceReader::TraceReader(std::istream& stream, const std::filesystem::path& name)
    : lines_(stream, name) {
  while (const auto line = lines_.next()) {
    if (const auto comment = comment_of(*line)) {
      lines_.here([&] { provenance_.read_line(*comment); });
    } else if (!is_empty_row(*line)) {
      lines_.here([&] { read_names(*line); });
      return;
    }
  }
  lines_.fail("there is no line of column names, such as frame,x,y");
}

void TraceReader::read_names(std::string_view line) {
  names_line_ = lines_.number();
  separator_ = separator_of(line);
  has_our_layout_ = separator_ == ',';
  while (!line.empty()) {
    const std::string_view name = take_cell(line, separator_);
    const auto column = name.empty() ? std::nullopt : std::optional(find_column(name));
    if (column && present_[*column])
      throw InputError(fmt::format("column {} is there twice", quote(name)));
    if (column) present_.set(*column);
    has_our_layout_ = has_our_layout_ && column == layout_.size();
    layout_.push_back(column);
  }
  has_our_layout_ = has_our_layout_ && present_.all();

  if (!holds_state(present_)) {
    throw InputError("no column holds any state, so nothing could be checked");
  }
}

bool TraceReader::next(Row& row) { return read_from(lines_.next(), row); }

bool TraceReader::next(Row& row, const Row& guess) {
  const auto line = lines_.next();
  if (line && has_our_layout_) {
    const std::string_view written = format_(guess);
    if (*line == written.substr(0, written.size() - 1)) {
      row = guess;
      return true;
    }
  }
  return read_from(line, row);
}

bool TraceReader::read_from(std::optional<std::string_view> line, Row& row) {
  while (line && (is_empty_row(*line) || comment_of(*line))) line = lines_.next();
  if (line)
    lines_.here(
        [&] { read_cells(line->substr(0, std::min(line->find(" #"), line->find("\t#"))), row); });
  return line.has_value();
}

void TraceReader::read_cells(std::string_view line, Row& row) const {
  for (const auto& column : layout_) {
    const std::string_view cell = take_cell(line, separator_);
    if (column && cell.empty()) {
      throw InputError(fmt::format("the row has no value for {}", columns[*column].name));
    }
    if (column) {
      row[*column] = parse_with_either_mark(*column, cell);
    } else if (!cell.empty()) {
      throw InputError(fmt::format("{} stands in a column with no name", quote(cell)));
    }
  }
  if (!is_empty_row(line)) throw InputError("the row has more values than there are columns");
}

}  // namespace framelock::formats
