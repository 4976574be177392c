// WebAssembly has no carry-less multiply, and with a table the hashes would cost more than the
// frames do. But x^300 + x^155 + x^117 + x^89 + 1 is a multiple of CRC-32's polynomial, and stays
// one when x stands for a word. So a word can be cleared by adding it to four later words, which
// leaves only the last 300 for the table.

#include "tools/gba/emulator/crc32.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/gba/emulator/mgba.h"

// This must follow mgba.h, which configures it.
#include <mgba-util/crc32.h>

namespace framelock::emulator {
namespace {

using Word = std::uint64_t;

constexpr std::size_t degree = 300;
constexpr std::array<std::size_t, 4> distances{degree - 155, degree - 117, degree - 89, degree};

// The buffer holds the words that were cleared last, and then those being cleared.
using Words = std::array<Word, degree + 2048>;

Word added_to(const Words& words, std::size_t index) {
  Word sum = 0;
  for (const std::size_t distance : distances) sum ^= words[index - distance];
  return sum;
}

Word word_at(ByteView bytes, std::size_t index) {
  Word word = 0;
  std::memcpy(&word, &bytes[index * sizeof word], sizeof word);
  return word;
}

std::uint32_t add_by_table(std::uint32_t crc, const void* bytes, std::size_t size) {
  return crc32(crc, static_cast<const std::uint8_t*>(bytes), size);
}

}  // namespace

std::uint32_t add_to_crc32(std::uint32_t crc, ByteView bytes) {
  if (bytes.size() < 2 * degree * sizeof(Word))
    return add_by_table(crc, bytes.data(), bytes.size());
  Words words{};
  // Only the longest distance leads from here to a real word. So the first word gets the CRC.
  words[0] = ~crc;
  for (std::size_t left = bytes.size() / sizeof(Word) - degree; left > 0;) {
    const std::size_t count = std::min(left, words.size() - degree);
    for (std::size_t i = 0; i < count; ++i)
      words[degree + i] = word_at(bytes, i) ^ added_to(words, degree + i);
    std::copy_n(&words[count], degree, words.begin());
    bytes = bytes.subspan(count * sizeof(Word));
    left -= count;
  }

  std::fill_n(&words[degree], degree, 0);
  std::array<Word, degree> last;
  for (std::size_t i = 0; i < degree; ++i)
    last[i] = word_at(bytes, i) ^ added_to(words, degree + i);
  bytes = bytes.subspan(sizeof last);
  crc = add_by_table(UINT32_MAX, last.data(), sizeof last);
  return add_by_table(crc, bytes.data(), bytes.size());
}

}  // namespace framelock::emulator
