#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace framelock::sim {

// This is 32-bit FNV-1a. It catches accidents, not forgery, and needs no table on the console.
class Hash {
 public:
  constexpr Hash& add_bytes(std::span<const std::uint8_t> bytes) {
    for (const std::uint8_t byte : bytes) add_byte(byte);
    return *this;
  }

  constexpr Hash& add_word(std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) add_byte(static_cast<std::uint8_t>(word >> shift));
    return *this;
  }

  constexpr std::uint32_t value() const { return value_; }

 private:
  constexpr void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * 16777619U; }

  std::uint32_t value_ = 2166136261U;
};

// Hashes a word at a time, because the console hashes worlds while it plays. Each round is a
// bijection, so worlds that differ in one word never collide.
class WordHash {
 public:
  constexpr void add(std::uint32_t word) { value_ = (std::rotl(value_, 13) ^ word) * 0x9E3779B1U; }
  constexpr std::uint32_t value() const { return value_ ^ value_ >> 16; }

 private:
  std::uint32_t value_ = 0;
};

}  // namespace framelock::sim
