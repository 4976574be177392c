#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/elf_image.h"

namespace framelock::symbols {

using Addresses = std::set<std::uint32_t>;

// A bit for each place in which a function can keep a value: its registers, and then the words
// above its stack pointer.
using Slots = std::uint64_t;

constexpr Slots register_slot(std::uint32_t number) { return Slots{1} << number; }

constexpr Slots stack_slot(std::uint32_t bytes_above_sp) {
  const std::uint32_t number = program_counter + bytes_above_sp / 4;
  return number < 64 ? Slots{1} << number : 0;
}

// A symbolic flow needs no console. It makes up an address for the stack, for each argument and for
// the result of each call, far apart and outside the console's memory.
constexpr std::uint32_t argument_registers = 4;
constexpr std::uint32_t symbolic_start = 0x2000'0000;
constexpr std::uint32_t symbolic_end = 0x7000'0000;
constexpr std::uint32_t symbolic_spacing = 0x4'0000;

constexpr std::uint32_t symbolic_address(std::uint32_t number) {
  return symbolic_start + number * symbolic_spacing + symbolic_spacing / 2;
}
constexpr std::uint32_t symbolic_argument(std::uint32_t number) {
  return symbolic_address(1 + number);
}

constexpr bool is_symbolic(std::uint32_t address) {
  return address >= symbolic_start && address < symbolic_end;
}
constexpr bool is_symbolic_stack(std::uint32_t address) {
  return address - symbolic_start < symbolic_spacing;
}
constexpr bool is_symbolic_argument(std::uint32_t address) {
  return address - symbolic_start - symbolic_spacing < argument_registers * symbolic_spacing;
}

// In a symbolic flow, a loaded value has this among its sources. Far addresses share a bit.
constexpr Slots loaded_from(std::uint32_t address) { return stack_slot(4 * (address % 49)); }

// A load or a store. Only a symbolic flow lists those of the stack.
struct Access {
  std::uint32_t pc = 0;
  Word address;  // if it varies, a base that it may start from
  bool is_exact = false;
  std::uint32_t size = 0;
  bool is_store = false;
  Slots sources = 0;  // what a stored value was computed from
  Word stored = {};   // if that value is a symbolic address
};

// What one function can do from a given instruction onward, over all paths at once.
struct DataFlow {
  struct Request {
    const Target& target;
    const Symbol& function;
    CpuState start;
    std::uint32_t frame_bytes = 0;  // above the stack pointer
    // Returns whether the analysis continues after a call to this address.
    std::function<bool(std::uint32_t callee)> passes_call;
    Addresses stops = {};  // instructions at which a path ends
    bool is_symbolic = false;
  };

  struct Value {
    std::uint32_t number = 0;  // if not exact, an address that it was computed from, or 0
    bool is_exact = false;
  };

  struct Values {
    Word stack_word(std::uint32_t address) const;

    std::array<Value, 15> r;
    std::map<std::uint32_t, std::uint32_t> stack;  // the words that hold exact symbolic addresses
  };

  // `image` is used to recognise the compiler's switch helpers.
  DataFlow(const ElfImage& image, const Request& request);

  // Analyses a function from its entry, with unknown arguments.
  static DataFlow of_function(const ElfImage& image, const Target& target, const Symbol& function,
                              std::function<bool(std::uint32_t callee)> passes_call);

  static DataFlow symbolic(const ElfImage& image, const Target& target, const Symbol& function,
                           std::function<bool(std::uint32_t callee)> passes_call);

  // Returns the instructions that can run after `start`. A path ends with any of `barriers`.
  Addresses reached_from(std::uint32_t start, const Addresses& barriers) const;

  // Returns the instructions from which `goal` is reached without passing any of `barriers`.
  Addresses leading_to(std::uint32_t goal, const Addresses& barriers) const;

  std::vector<Access> accesses;
  std::map<std::uint32_t, Addresses> comes_from;  // for each instruction
  std::map<std::uint32_t, Addresses> goes_to;
  std::map<std::uint32_t, Values> values_before;  // each instruction of a symbolic flow
  Addresses returns;
  Addresses loop;                                // the instructions on any path back to the start
  Addresses loop_entries;                        // those that no loop instruction falls into
  std::map<std::uint32_t, std::uint32_t> calls;  // the callee of each call that was passed
  std::map<std::uint32_t, std::uint32_t> bios_calls;  // the number of each, by its address
  Slots changed = 0;                                  // slots changed by one iteration
  bool has_exit = false;                              // some path never comes back
  bool was_stopped_by_call = false;
};

}  // namespace framelock::symbols
