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

// A load or a store, of anything but the stack.
struct Access {
  std::uint32_t pc = 0;
  Word address;  // if it varies, a base that it may start from
  bool is_exact = false;
  std::uint32_t size = 0;
  bool is_store = false;
  Slots sources = 0;  // what a stored value was computed from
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
  };

  // `image` is used to recognise the compiler's switch helpers.
  DataFlow(const ElfImage& image, const Request& request);

  // Analyses a function from its entry, with unknown arguments.
  static DataFlow of_function(const ElfImage& image, const Target& target, const Symbol& function,
                              std::function<bool(std::uint32_t callee)> passes_call);

  // Returns the instructions from which `goal` is reached without passing any of `barriers`.
  Addresses leading_to(std::uint32_t goal, const Addresses& barriers) const;

  std::vector<Access> accesses;
  std::map<std::uint32_t, Addresses> comes_from;  // for each instruction
  Addresses loop;                                 // the instructions on any path back to the start
  Addresses loop_entries;                         // those that no loop instruction falls into
  std::map<std::uint32_t, std::uint32_t> calls;   // the callee of each call that was passed
  std::map<std::uint32_t, std::uint32_t> bios_calls;  // the number of each, by its address
  Slots changed = 0;                                  // slots changed by one iteration
  bool has_exit = false;                              // some path never comes back
  bool was_stopped_by_call = false;
};

}  // namespace framelock::symbols
