#pragma once

// Frames strings of bits as the cable's 16-bit words. docs/protocols.md has the layout.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sim/pad.h"

namespace framelock::link {

using Word = std::uint16_t;

// One transfer brings a word from each seat.
using Words = std::array<Word, sim::max_players>;

inline constexpr Word absent_word = 0xFFFF;  // what the hardware reads from an empty socket
inline constexpr Word idle_word = 0x1D1E;

// The parent keeps this pace. The gap between transfers is as long as one takes with four consoles.
inline constexpr int transfers_per_frame = 12;

// A word is a tag of 3 bits above a cell of 13.
inline constexpr int cell_bits = 13;

struct Payload {
  static constexpr std::size_t max_cells = 8;

  std::array<Word, max_cells> cells{};
  std::size_t size = 0;
};

// A burst is a payload with its checksum and tags, ready to send.
class Burst {
 public:
  static constexpr std::size_t check_cells = 2;
  static constexpr std::size_t max_words = Payload::max_cells + check_cells;

  explicit Burst(const Payload& payload);

  std::span<const Word> words() const { return {words_.data(), size_}; }

 private:
  std::array<Word, max_words> words_{};
  std::size_t size_;
};

// Finds the payloads in one console's words. Idle and repeated words cost nothing. A lost or
// corrupt word costs the one payload that it was part of.
class WordReader {
 public:
  // Returns whether this word completed a valid payload.
  bool read(Word word);

  const Payload& payload() const { return payload_; }

 private:
  bool finish();

  std::array<Word, Burst::max_words> cells_{};
  std::size_t size_ = 0;
  Word previous_ = idle_word;
  Payload payload_;
};

}  // namespace framelock::link
