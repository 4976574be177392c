#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace framelock::report {

// A cell is a number, in 1/steps of its column, or else a word.
using Cell = std::variant<std::int64_t, std::string>;
using Row = std::vector<Cell>;

void put_varint(std::uint64_t value, auto& bytes) {
  for (; value >= 128; value >>= 7) bytes.push_back(static_cast<std::uint8_t>(value | 128));
  bytes.push_back(static_cast<std::uint8_t>(value));
}

// Returns what the next number of the cell's column is measured from.
inline std::int64_t base_of(const Cell& cell) {
  const auto* number = std::get_if<std::int64_t>(&cell);
  return number != nullptr ? *number : 0;
}

// An even varint is twice the zigzag of a number's difference from the base. An odd varint is one
// more than twice the length of the word that follows it.
void put_cell(const Cell& cell, std::int64_t base, auto& bytes) {
  if (const auto* word = std::get_if<std::string>(&cell)) {
    put_varint(2 * word->size() + 1, bytes);
    bytes.insert(bytes.end(), word->begin(), word->end());
    return;
  }
  const std::int64_t step = std::get<std::int64_t>(cell) - base;
  put_varint(2 * static_cast<std::uint64_t>(step < 0 ? -2 * step - 1 : 2 * step), bytes);
}

// Holds rows as the cells in which each differs from the one before, so a column that stands still
// takes no room.
class RowQueue {
 public:
  explicit RowQueue(std::size_t width = 0) : popped_(width), pushed_(width) {}

  std::int64_t size() const { return size_; }
  std::size_t bytes() const { return changes_.size(); }

  void push(const Row& row);

  // Moves the oldest row into `popped`, and returns the columns that this changed.
  std::span<const std::size_t> pop();
  const Row& popped() const { return popped_; }

  // Returns those of the rows from `first` to `first + count - 1` that it has. The oldest is row 0.
  RowQueue slice(std::int64_t first, std::int64_t count) const;

 private:
  std::uint64_t take_varint();
  void take_cell(Cell& cell);

  Row popped_;
  Row pushed_;
  // Each change is its distance from the last changed column, and then its cell. A 0 ends a row.
  std::deque<std::uint8_t> changes_;
  std::int64_t size_ = 0;
  std::vector<std::size_t> changed_;
};

}  // namespace framelock::report
