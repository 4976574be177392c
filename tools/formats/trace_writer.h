#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/column.h"
#include "tools/formats/provenance.h"

namespace framelock::formats {

// The `#` lines and the line of column names.
std::string format_trace_head(const Provenance& provenance, const Columns& columns);

// Writes one seat's rows. Most cells are as they were a frame ago, so it keeps the text of each.
class RowFormatter {
 public:
  // Every traced column, or those in `order`. `columns` must outlive it.
  explicit RowFormatter(const Columns& columns);
  RowFormatter(const Columns& columns, std::span<const std::size_t> order);

  // With its newline, and valid until the next call.
  std::string_view operator()(std::span<const Value> row);

 private:
  static constexpr std::size_t short_text = 32;  // bytes, which are copied whatever the length

  struct Slot {
    const Column* column = nullptr;
    std::size_t index = 0;
    std::int64_t steps = 0;  // 0 unless it holds a whole number or a fraction
    std::int64_t raw = 0;
    std::size_t size = 0;  // of the text, which ends in a comma
    std::vector<char> text = std::vector<char>(max_number_bytes);
  };

  void renew(Slot& slot, Value value);

  std::vector<Slot> slots_;
  std::vector<char> line_;
  bool is_first_ = true;
};

}  // namespace framelock::formats
