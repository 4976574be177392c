#pragma once

#include <array>
#include <string>
#include <string_view>

#include "tools/formats/column.h"
#include "tools/formats/provenance.h"

namespace framelock::formats {

// The `#` lines and the line of column names.
std::string format_trace_head(const Provenance& provenance);

class RowFormatter {
 public:
  // With its newline, and valid until the next call.
  std::string_view operator()(const Row& row);

 private:
  std::array<char, columns.size() * (sim::max_value_text + 1)> text_;
};

}  // namespace framelock::formats
