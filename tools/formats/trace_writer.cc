#include "tools/formats/trace_writer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "tools/formats/cell.h"

namespace framelock::formats {
namespace {

std::vector<std::size_t> in_order(const Columns& columns) {
  std::vector<std::size_t> order(columns.traced().size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// A digit a byte, with the first in the lowest. `number` has at most eight.
std::uint64_t eight_digits(std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32;
  const std::uint64_t high_twos = (fours * 10'486 >> 20) & 0x7F'0000'007F;  // each / 100
  const std::uint64_t twos = high_twos | (fours - 100 * high_twos) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;  // each / 10
  return tens | (twos - 10 * tens) << 8;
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
    : line_((order.size() + 1) * short_bytes) {
  slots_.reserve(order.size());
  for (const std::size_t index : order) slots_.push_back(slot_for(columns[index], index));
}

RowFormatter::Slot RowFormatter::slot_for(const Column& column, std::size_t index) {
  Slot slot{.index = index, .scale = static_cast<std::uint64_t>(column.scale), .column = &column};
  if (column.kind != Column::Kind::whole && column.kind != Column::Kind::fraction) return slot;
  if (column.is_unsigned64) return slot;
  // A whole number is given one decimal, which is always 0, so that both kinds take one path.
  slot.steps = column.scale == 1 ? 10 : column.steps();
  for (std::uint64_t limit = slot.steps, whole = 1; limit < 100'000'000; limit *= 10) {
    ++slot.whole_digits;
    slot.quick_below = (whole *= 10) * slot.scale;
  }
  return slot;
}

// Most of `verify`'s time is spent here, so it gives Column::text with no loop and few branches.
inline void RowFormatter::renew_number(Slot& slot) {
  const std::uint64_t rounded = (magnitude(slot.raw) * slot.steps + slot.scale / 2) / slot.scale;
  const std::uint64_t digits = eight_digits(rounded);
  const int whole_bits = 8 * slot.whole_digits;
  const int zero_bits = std::countr_zero(digits | std::uint64_t{1} << (whole_bits - 8)) & ~7;
  const std::uint64_t decimals = digits >> whole_bits;

  char* const begin = slot.text.bytes.data();
  *begin = '-';
  char* out = begin + (slot.raw < 0 ? 1 : 0);
  write_digits(out, digits >> zero_bits);
  out += (whole_bits - zero_bits) / 8;
  *out = '.';
  write_digits(out + 1, decimals);
  out += (std::bit_width(decimals << 8) + 7) / 8;
  *out = ',';
  slot.text.size = static_cast<std::size_t>(out + 1 - begin);
}

// Writes the cell at `out`, and returns its end. It may move the line.
char* RowFormatter::write_other(Slot& slot, Value value, char* out) {
  constexpr std::size_t most_names = 1024;
  if (const auto known = slot.names.find(value.raw); known != slot.names.end()) {
    slot.text = known->second;
    std::memcpy(out, slot.text.bytes.data(), short_bytes);
    return out + slot.text.size;
  }
  const std::string cell =
      escape_cell(value.word != nullptr ? *value.word : slot.column->text(value)) + ',';
  slot.text.size = cell.size() <= short_bytes && value.word == nullptr ? cell.size() : 0;
  cell.copy(slot.text.bytes.data(), slot.text.size);
  const Column::Kind kind = slot.column->kind;
  if ((kind == Column::Kind::choice || kind == Column::Kind::buttons) && slot.text.size > 0 &&
      slot.names.size() < most_names) {
    slot.names[value.raw] = slot.text;
  }
  const auto used = static_cast<std::size_t>(out - line_.data());
  line_.resize(std::max(line_.size(), used + cell.size() + slots_.size() * short_bytes));
  return std::ranges::copy(cell, &line_[used]).out;
}

std::string_view RowFormatter::operator()(std::span<const Value> row) {
  char* out = line_.data();
  for (Slot& slot : slots_) {
    const std::int64_t raw = row[slot.index].raw;
    if (raw != slot.raw || slot.text.size == 0) {
      slot.raw = raw;
      if (magnitude(raw) >= slot.quick_below) {
        out = write_other(slot, row[slot.index], out);
        continue;
      }
      renew_number(slot);
    }
    const std::size_t size = slot.text.size;
    std::memcpy(out, slot.text.bytes.data(), short_bytes);
    out += size;
  }
  out[-1] = '\n';
  return {line_.data(), out};
}

}  // namespace framelock::formats
