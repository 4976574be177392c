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

// Writes one seat's rows, which is most of `verify`'s work. Most cells are as they were a frame
// ago, so it keeps the text of each.
class RowFormatter {
 public:
  // Every traced column, or those in `order`. `columns` must outlive it.
  explicit RowFormatter(const Columns& columns);
  RowFormatter(const Columns& columns, std::span<const std::size_t> order);

  // With its newline, and valid until the next call.
  std::string_view operator()(std::span<const Value> row);

 private:
  // A short cell with its comma. All of it is copied whatever its size, since that is quickest.
  struct Text {
    std::array<char, 15> bytes{};
    std::uint8_t size = 0;
  };

  struct Slot {
    Text text = {};
    std::int64_t raw = 0;          // that the text stands for
    std::int64_t has_no_text = 1;  // as at first, and after a word or a long cell
    std::size_t index = 0;
    // These are for numbers that have at most eight digits.
    std::uint64_t quick_below = 0;  // raw
    std::uint64_t scale = 1;
    std::uint64_t steps = 1;
    unsigned whole_digits = 0;
    const Column* column = nullptr;
    std::vector<Text> small_texts = {};  // by raw value, as they come up
  };

  static Slot slot_for(const Column& column, std::size_t index);
  static char* write_number(const Slot& slot, char* out);
  char* write_changed(Slot& slot, const Value& value, char* out);
  char* write_other(Slot& slot, const Value& value, std::size_t used);

  std::vector<Slot> slots_;
  std::vector<char> line_;
};

}  // namespace framelock::formats
