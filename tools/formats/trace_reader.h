#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/formats/column.h"
#include "tools/formats/line_reader.h"
#include "tools/formats/provenance.h"
#include "tools/formats/trace_writer.h"

namespace framelock::formats {

// A trace or a golden, a row at a time.
class TraceReader {
 public:
  // Reads up to the line of column names.
  TraceReader(std::istream& stream, const std::filesystem::path& name);

  const Provenance& provenance() const { return provenance_; }
  ColumnSet present() const { return present_; }
  std::size_t names_line() const { return names_line_; }

  // False at the end. Only the columns that are present mean anything.
  bool next(Row& row);

  // The same, but faster if the row is likely to be `guess` as framelock writes it.
  bool next(Row& row, const Row& guess);

 private:
  void read_names(std::string_view line);
  bool read_from(std::optional<std::string_view> line, Row& row);
  void read_cells(std::string_view line, Row& row) const;

  LineReader lines_;
  Provenance provenance_;
  std::vector<std::optional<std::size_t>> layout_;  // each cell's column, unless it has no name
  ColumnSet present_;
  char separator_ = ',';
  bool has_our_layout_ = false;
  std::size_t names_line_ = 0;
  RowFormatter format_;
};

}  // namespace framelock::formats
