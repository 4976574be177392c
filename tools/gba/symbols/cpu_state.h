#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

// A register's value, which is empty where it is unknown.
using Word = std::optional<std::uint32_t>;

constexpr Word sum(Word a, Word b) { return a && b ? Word(*a + *b) : std::nullopt; }
constexpr Word difference(Word a, Word b) { return a && b ? Word(*a - *b) : std::nullopt; }

constexpr std::uint32_t stack_pointer = 13;
constexpr std::uint32_t link_register = 14;
constexpr std::uint32_t program_counter = 15;

constexpr bool survives_calls(std::uint32_t number) {
  return (number >= 4 && number <= 11) || number == stack_pointer;
}

// The CPU as it is, or as it will be when some calls have returned.
struct CpuState {
  struct Banked {
    Word sp;
    Word lr;
    Word spsr;
  };

  CpuState() = default;
  explicit CpuState(const Registers& registers);

  Word& spsr() { return banks[bank].spsr; }

  // Swaps in the registers of a status word's mode. Returns false for a mode that games do not use.
  bool switch_mode(std::uint32_t status);
  void forget_scratch_registers();

  std::array<Word, 15> r;
  std::uint32_t pc = 0;
  bool is_thumb = false;
  bool is_in_call = false;  // `pc` is then a return address
  std::uint32_t mode = 0;
  std::size_t bank = 0;
  std::array<Banked, 3> banks;
};

constexpr std::uint32_t thumb_status_bit = 0x20;

}  // namespace framelock::symbols
