#include "net/link/words.h"

#include "sim/hash.h"

namespace framelock::link {
namespace {

// No tag is all zeros or all ones, which keeps 0x0000 and 0xFFFF off the wire.
constexpr unsigned first_tag = 1;
constexpr unsigned last_tag = 6;
constexpr unsigned cell_mask = (1U << cell_bits) - 1;

// The words between count round from 2 to 5, so no word equals the one before unless it is a
// repeat.
constexpr unsigned tag_at(std::size_t position) {
  return position == 0 ? first_tag : 2 + static_cast<unsigned>(position - 1) % 4;
}

std::array<Word, Burst::check_cells> checksum(std::span<const Word> cells) {
  sim::Hash hash;
  for (const Word cell : cells) hash.add_word(cell);
  return {static_cast<Word>(hash.value() & cell_mask),
          static_cast<Word>(hash.value() >> cell_bits & cell_mask)};
}

}  // namespace

Burst::Burst(const Payload& payload) : size_(payload.size + check_cells) {
  const auto check = checksum({payload.cells.data(), payload.size});
  for (std::size_t position = 0; position < size_; ++position) {
    const unsigned tag = position + 1 == size_ ? last_tag : tag_at(position);
    const Word cell =
        position < payload.size ? payload.cells[position] : check[position - payload.size];
    words_[position] = static_cast<Word>(tag << cell_bits | cell);
  }
}

bool WordReader::read(Word word) {
  const unsigned tag = word >> cell_bits;
  if (tag < first_tag || tag > last_tag || word == previous_) return false;
  previous_ = word;
  if (tag == first_tag) size_ = 0;
  if (size_ == cells_.size() || (tag != last_tag && tag != tag_at(size_))) {
    size_ = 0;
    return false;
  }
  cells_[size_++] = static_cast<Word>(word & cell_mask);
  if (tag != last_tag) return false;
  const bool is_valid = finish();
  size_ = 0;
  return is_valid;
}

bool WordReader::finish() {
  if (size_ <= Burst::check_cells) return false;
  const std::size_t size = size_ - Burst::check_cells;
  const auto check = checksum({cells_.data(), size});
  if (check[0] != cells_[size] || check[1] != cells_[size + 1]) return false;
  payload_.size = size;
  for (std::size_t cell = 0; cell < size; ++cell) payload_.cells[cell] = cells_[cell];
  return true;
}

}  // namespace framelock::link
