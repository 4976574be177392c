#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <vector>

#include "tools/gba/symbols/cpu_state.h"
#include "tools/gba/symbols/elf_image.h"

namespace framelock::symbols {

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
  Word address;  // if it varies, one that it may start from
  bool is_exact = false;
  std::uint32_t size = 0;
  bool is_store = false;
  Slots sources = 0;  // from which a stored value was computed
};

// What the code of one function can do, from one instruction onward, by every way at once.
struct DataFlow {
  struct Request {
    const Target& target;
    const Symbol& function;
    CpuState start;
    std::uint32_t frame_bytes = 0;  // above the stack pointer
    // Whether to go on after a call of this address.
    std::function<bool(std::uint32_t callee)> passes_call;
    std::set<std::uint32_t> stops = {};  // instructions that are the last of their way
  };

  // `image` tells the compiler's helpers for a switch from other functions.
  DataFlow(const ElfImage& image, const Request& request);

  // From its entry, with nothing known of its arguments.
  static DataFlow of_function(const ElfImage& image, const Target& target, const Symbol& function,
                              std::function<bool(std::uint32_t callee)> passes_call);

  std::vector<Access> accesses;
  std::map<std::uint32_t, std::set<std::uint32_t>> comes_from;  // for each instruction
  std::set<std::uint32_t> loop;                  // the instructions on any way back to the start
  std::set<std::uint32_t> loop_entries;          // those of them that follow other code
  std::map<std::uint32_t, std::uint32_t> calls;  // that it passed: their callees, by address
  std::map<std::uint32_t, std::uint32_t> bios_calls;  // their numbers, by address
  Slots changed = 0;                                  // by the time that it is back
  bool has_exit = false;                              // a way that never comes back
  bool was_stopped_by_call = false;
};

}  // namespace framelock::symbols
