#include "tools/verify/report/row_queue.h"

#include <algorithm>
#include <utility>

namespace framelock::report {

void RowQueue::push(const Row& row) {
  for (std::size_t column = 0, passed = 0; column < row.size(); ++column) {
    if (row[column] == pushed_[column]) continue;
    put_varint(column + 1 - std::exchange(passed, column + 1), changes_);
    put_cell(row[column], base_of(pushed_[column]), changes_);
    pushed_[column] = row[column];
  }
  changes_.push_back(0);
  ++size_;
}

std::span<const std::size_t> RowQueue::pop() {
  changed_.clear();
  std::size_t passed = 0;
  for (std::uint64_t distance = take_varint(); distance != 0; distance = take_varint()) {
    passed += distance;
    changed_.push_back(passed - 1);
    take_cell(popped_[passed - 1]);
  }
  --size_;
  return changed_;
}

RowQueue RowQueue::slice(std::int64_t first, std::int64_t count) const {
  RowQueue rest = *this;
  for (std::int64_t row = std::min(first, size_); row > 0; --row) rest.pop();
  if (count >= rest.size()) return rest;
  RowQueue part(popped_.size());
  while (part.size() < count) {
    rest.pop();
    part.push(rest.popped());
  }
  return part;
}

std::uint64_t RowQueue::take_varint() {
  std::uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    const std::uint64_t byte = changes_.front();
    changes_.pop_front();
    value |= (byte & 127) << shift;
    if (byte < 128) return value;
  }
}

void RowQueue::take_cell(Cell& cell) {
  const std::uint64_t code = take_varint();
  const auto half = static_cast<std::int64_t>(code / 2);
  if (code % 2 != 0) {
    cell = std::string(changes_.begin(), changes_.begin() + half);
    changes_.erase(changes_.begin(), changes_.begin() + half);
    return;
  }
  cell = base_of(cell) + (half % 2 == 0 ? half / 2 : -(half + 1) / 2);
}

}  // namespace framelock::report
