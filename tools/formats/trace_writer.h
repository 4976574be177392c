#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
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
  // A cell with its comma. So many bytes are copied whatever the length, as that is quickest.
  static constexpr std::size_t short_bytes = 16;
  struct Text {
    std::array<char, 2 * short_bytes> bytes{};
    std::size_t size = 0;  // 0 if it is not kept
  };

  struct Slot {
    std::size_t index = 0;
    std::int64_t raw = 0;  // that the text stands for
    Text text = {};

    // For numbers that have at most eight digits.
    std::uint64_t quick_below = 0;  // raw
    std::uint64_t scale = 1;
    std::uint64_t steps = 1;
    int whole_digits = 0;

    const Column* column = nullptr;
    std::unordered_map<std::int64_t, Text> names = {};  // of choices and buttons, as they come up
  };

  static Slot slot_for(const Column& column, std::size_t index);
  static void renew_number(Slot& slot);
  char* write_other(Slot& slot, Value value, char* out);

  std::vector<Slot> slots_;
  std::vector<char> line_;
};

}  // namespace framelock::formats
