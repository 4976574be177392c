#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/symbols/symbols.h"
#include "tools/observe/rerun.h"

namespace framelock::observe {

struct Write {
  enum class Means : std::uint8_t { store, dma, in_register };

  std::size_t watch = 0;
  std::int64_t from = 0;  // these are raw values
  std::int64_t to = 0;
  Means means = Means::store;
  // The instruction, and then the calls that led to it. For a DMA it is the one that started it.
  std::vector<std::uint32_t> stack = {};
};

// What one tick did to some values.
struct TickWrites {
  static constexpr std::size_t max_writes = 100'000;

  // A part is empty where the value could not be read, or has no lasting place in memory.
  struct State {
    std::optional<std::int64_t> raw;
    std::optional<std::uint32_t> address;
  };

  std::vector<State> before;  // for each watch
  std::vector<State> after;
  std::vector<Write> writes;  // in order; past the limit, each replaces its watch's last
  bool is_cut_short = false;
};

// Finds the writes of the tick that ends after so many, to wherever each value is at its end. The
// rerun must be able to rewind. `symbols` may be null. Throws a Fault.
TickWrites find_writes(Rerun& rerun, std::size_t seat, std::uint32_t ticks,
                       std::span<const symbols::Watch* const> watches,
                       const symbols::Symbols* symbols);

}  // namespace framelock::observe
