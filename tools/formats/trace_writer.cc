#include "tools/formats/trace_writer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "tools/formats/cell.h"

namespace framelock::formats {
namespace {

std::vector<std::size_t> in_order(const Columns& columns) {
  std::vector<std::size_t> order(columns.traced().size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// These hold a digit in each byte, with the first in the lowest.
constexpr auto four_digits = [] {
  std::array<std::uint32_t, 10'000> all{};
  for (std::uint32_t n = 0; n < all.size(); ++n)
    all[n] = n / 1000 | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
  return all;
}();

inline std::uint64_t eight_digits(std::uint32_t number) {
  return four_digits[number / 10'000] | std::uint64_t{four_digits[number % 10'000]} << 32;
}

void write_digits(char* out, std::uint64_t digits) {
  digits += 0x3030'3030'3030'3030;
  std::memcpy(out, &digits, sizeof digits);
}

std::uint64_t magnitude(std::int64_t raw) {
  return raw < 0 ? -static_cast<std::uint64_t>(raw) : raw;
}

}  // namespace

std::string format_trace_head(const Provenance& provenance, const Columns& columns) {
  std::string head = provenance.lines();
  for (const Column& column : columns.traced()) head += escape_cell(column.name) + ',';
  head.back() = '\n';
  return head;
}

RowFormatter::RowFormatter(const Columns& columns) : RowFormatter(columns, in_order(columns)) {}

RowFormatter::RowFormatter(const Columns& columns, std::span<const std::size_t> order)
    : line_((order.size() + 1) * sizeof(Text)) {
  slots_.reserve(order.size());
  for (const std::size_t index : order) slots_.push_back(slot_for(columns[index], index));
}

RowFormatter::Slot RowFormatter::slot_for(const Column& column, std::size_t index) {
  Slot slot{.index = index, .scale = static_cast<std::uint64_t>(column.scale), .column = &column};
  // Counters, choices and the usual buttons have small values.
  if (column.kind != Column::Kind::fraction)
    slot.small_texts.resize(column.kind == Column::Kind::buttons ? 256 : 128);
  if (column.kind != Column::Kind::whole && column.kind != Column::Kind::fraction) return slot;
  if (column.is_unsigned64) return slot;
  slot.steps = column.scale == 1 ? 1 : column.steps();
  for (std::uint64_t limit = slot.steps, whole = 1; limit < 100'000'000; limit *= 10) {
    ++slot.whole_digits;
    slot.quick_below = (whole *= 10) * slot.scale;
  }
  return slot;
}

// Writes what Column::text gives, with no loop and few branches, and returns its end.
[[gnu::always_inline]] inline char* RowFormatter::write_number(const Slot& slot, char* out) {
  *out = '-';
  out += slot.raw < 0 ? 1 : 0;
  const std::uint64_t size = magnitude(slot.raw);
  if (slot.scale == 1) {
    const std::uint64_t digits = eight_digits(size);
    const int zero_bits = std::countr_zero(digits | std::uint64_t{1} << 56) & ~7;
    write_digits(out, digits >> zero_bits);
    return out + 8 - zero_bits / 8;
  }
  const std::uint64_t digits = eight_digits((size * slot.steps + slot.scale / 2) / slot.scale);
  const unsigned whole_bits = 8 * slot.whole_digits;
  const unsigned zero_bits = std::countr_zero(digits | std::uint64_t{1} << (whole_bits - 8)) & ~7;
  const std::uint64_t decimals = digits >> whole_bits;
  write_digits(out, digits >> zero_bits);
  out += (whole_bits - zero_bits) / 8;
  *out = '.';
  write_digits(out + 1, decimals);
  return out + (static_cast<unsigned>(std::bit_width(decimals << 8)) + 7) / 8;
}

// Writes the cell after the `used` bytes of the line, and returns its end. It may move the line.
char* RowFormatter::write_other(Slot& slot, const Value& value, std::size_t used) {
  const std::string cell =
      escape_cell(value.word != nullptr ? *value.word : slot.column->text(value)) + ',';
  slot.has_no_text = value.word != nullptr || cell.size() > slot.text.bytes.size() ? 1 : 0;
  slot.text.size = cell.copy(slot.text.bytes.data(), slot.text.bytes.size());
  line_.resize(std::max(line_.size(), used + cell.size() + (slots_.size() + 1) * sizeof(Text)));
  return std::ranges::copy(cell, &line_[used]).out;
}

inline char* RowFormatter::write_changed(Slot& slot, const Value& value, char* out) {
  slot.raw = value.raw;
  slot.has_no_text = 0;
  const bool is_small = static_cast<std::uint64_t>(value.raw) < slot.small_texts.size();
  Text* const known = is_small ? &slot.small_texts[value.raw] : nullptr;
  if (known != nullptr && known->size > 0) {
    slot.text = *known;
    std::memcpy(out, known, sizeof(Text));
    return out + known->size;
  }
  if (magnitude(value.raw) < slot.quick_below) {
    char* const begin = std::exchange(out, write_number(slot, out));
    *out++ = ',';
    std::memcpy(static_cast<void*>(&slot.text), begin, sizeof(Text));
    slot.text.size = static_cast<std::uint8_t>(out - begin);
  } else {
    out = write_other(slot, value, static_cast<std::size_t>(out - line_.data()));
  }
  if (known != nullptr && slot.has_no_text == 0) *known = slot.text;
  return out;
}

std::string_view RowFormatter::operator()(std::span<const Value> row) {
  char* out = line_.data();
  for (Slot& slot : slots_) {
    const Value& value = row[slot.index];
    if (((value.raw ^ slot.raw) | slot.has_no_text) != 0) [[unlikely]] {
      out = write_changed(slot, value, out);
      continue;
    }
    const std::size_t size = slot.text.size;
    std::memcpy(out, &slot.text, sizeof(Text));
    out += size;
  }
  out[-1] = '\n';
  return {line_.data(), out};
}

}  // namespace framelock::formats
