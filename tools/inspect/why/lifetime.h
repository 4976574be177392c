#pragma once

// A local, or an object on the heap, holds whatever was there before until something sets it.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tools/gba/symbols/symbols.h"
#include "tools/observe/rerun.h"

namespace framelock::inspect {

// A value that has no fixed address.
struct Unfixed {
  const symbols::Watch* watch = nullptr;
  std::uint32_t holder = 0;  // an instruction of its function, if it is a local
};

enum class Lifetime : std::uint8_t {
  live,
  unset,      // it has come into view, and nothing has written it yet
  temporary,  // its function is called anew in each tick, as one that reads the keys is
};

// Judges each value at the sync point after so many ticks. Throws a Fault.
std::vector<Lifetime> find_lifetimes(observe::Rerun& rerun, std::size_t seat, std::uint32_t ticks,
                                     std::span<const Unfixed> values,
                                     const symbols::Symbols& symbols);

}  // namespace framelock::inspect
