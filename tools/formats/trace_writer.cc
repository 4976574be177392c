#include "tools/formats/trace_writer.h"

#include <algorithm>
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

}  // namespace

std::string format_trace_head(const Provenance& provenance, const Columns& columns) {
  std::string head = provenance.lines();
  for (const Column& column : columns.traced()) head += escape_cell(column.name) + ',';
  head.back() = '\n';
  return head;
}

RowFormatter::RowFormatter(const Columns& columns) : RowFormatter(columns, in_order(columns)) {}

RowFormatter::RowFormatter(const Columns& columns, std::span<const std::size_t> order)
    : line_((order.size() + 1) * max_number_bytes) {
  slots_.reserve(order.size());
  for (const std::size_t index : order) {
    const Column& column = columns[index];
    const bool is_number =
        column.kind == Column::Kind::whole || column.kind == Column::Kind::fraction;
    slots_.push_back({&column, index, is_number ? column.steps() : 0});
  }
}

void RowFormatter::renew(Slot& slot, Value value) {
  slot.raw = value.raw;
  if (slot.steps != 0 && value.raw != Value::unreadable) {
    char* const end = write_number(slot.text.data(), value.raw, slot.column->scale, slot.steps);
    *end = ',';
    slot.size = static_cast<std::size_t>(end + 1 - slot.text.data());
    return;
  }
  const std::string text = escape_cell(slot.column->text(value)) + ',';
  if (text.size() > slot.text.size()) {
    line_.resize(line_.size() + text.size() - slot.text.size());
    slot.text.resize(text.size());
  }
  std::ranges::copy(text, slot.text.begin());
  slot.size = text.size();
}

std::string_view RowFormatter::operator()(std::span<const Value> row) {
  const bool is_first = std::exchange(is_first_, false);
  for (Slot& slot : slots_) {
    const Value value = row[slot.index];
    if (value.raw != slot.raw || value.word != nullptr || is_first) renew(slot, value);
  }
  char* out = line_.data();
  for (const Slot& slot : slots_) {
    std::memcpy(out, slot.text.data(), short_text);
    if (slot.size > short_text) [[unlikely]]
      std::memcpy(out, slot.text.data(), slot.size);
    out += slot.size;
  }
  out[-1] = '\n';
  return {line_.data(), out};
}

}  // namespace framelock::formats
