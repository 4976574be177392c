#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/base/line_reader.h"
#include "tools/formats/provenance.h"

namespace framelock::formats {

using Cells = std::vector<std::string_view>;

// Reads CSV with a line of column names, one row at a time.
class TraceReader {
 public:
  // This leaves room for the most columns, each with the longest name.
  static constexpr std::size_t max_row_bytes = 512 << 10;

  // The source decides what a `#` means.
  enum class Source : std::uint8_t {
    golden,   // after a blank, or first in its line, it starts a comment
    unknown,  // only if a blank follows it too, unless the file proves to be a golden
    program,  // it is text
  };

  // Reads up to the line of column names.
  TraceReader(std::istream& stream, const std::filesystem::path& name, Source source);

  const Provenance& provenance() const { return provenance_; }
  const std::vector<std::string>& names() const { return names_; }
  std::optional<std::size_t> find(std::string_view name) const;  // in any letter case
  std::size_t names_line() const { return names_line_; }
  const LineReader& lines() const { return lines_; }

  // Returns a cell for each name, valid until the next call, or null at the end.
  const Cells* next();

  // Skips the next row if it equals `line` from a RowFormatter. See LineReader::skip.
  bool skip(std::string_view line) {
    return is_plain_ && lines_.skip({line.data(), line.size() - 1});
  }

 private:
  bool starts_comment(std::string_view text) const;
  bool is_filler(std::string_view line) const;
  void read_names(std::string_view line);
  void split_record(std::string_view line);
  bool split_bare(std::string_view line);
  bool try_split(std::string_view rest);
  std::string_view plain_value(std::string_view cell);

  LineReader lines_;
  Source source_;
  Provenance provenance_;
  char separator_ = ',';
  std::vector<std::string> names_;
  std::vector<std::size_t> places_;  // of each name among a line's cells
  std::size_t names_line_ = 0;
  bool is_plain_ = false;

  Cells record_;  // every cell of the line, named or not
  Cells cells_;
  std::string joined_;  // the lines of a record whose quotes hold a newline
  std::string edited_;  // the cells that are not as they stand in the line
};

}  // namespace framelock::formats
