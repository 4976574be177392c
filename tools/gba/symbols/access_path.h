#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

class DebugFile;

// Where some bytes of a variable are: a base plus an offset is their address, or else their value.
struct Place {
  enum class Base { zero, cfa, in_register };
  Base base = Base::zero;
  std::uint32_t register_number = 0;
  std::uint32_t offset = 0;
  bool is_value = false;
  std::uint32_t skipped_bytes = 0;  // of a value
};

// Where a local is, for each range of its function's code.
struct LocalPlaces {
  struct Stretch {
    std::uint32_t low = 0;
    std::uint32_t high = 0;  // excluded
    Place place;
  };

  std::shared_ptr<const DebugFile> file;
  std::vector<Stretch> stretches;  // in order
};

// A read on the way to a value: a pointer to follow, or a tag or a list's length that says if the
// value is there.
struct Hop {
  enum class Kind { follow, tag_among, tag_not_among, length_above };
  Kind kind = Kind::follow;
  std::uint32_t size = 4;
  std::uint32_t next = 0;  // the next read's offset from the pointer's target, or from the tag
  std::vector<std::uint64_t> tags;  // or the one index that a length must exceed
};

// The reads that lead to a value.
struct AccessPath {
  std::uint32_t start = 0;  // the first read's address, unless it is in a local
  std::shared_ptr<const LocalPlaces> local;
  std::vector<Hop> hops;
  std::uint32_t size = 0;  // of the last read
  std::uint32_t low_bit = 0;
  bool last_name_is_default = false;    // as in a Rust enum that keeps its tag in a field's niche
  bool hides_address = false;           // a pointer reads as 0 if it is null, and else as 1
  std::optional<Overlay> overlay = {};  // holds the first read's bytes

  // Moves the last read forward.
  void advance(std::uint32_t bytes) { (hops.empty() ? start : hops.back().next) += bytes; }
  std::size_t pointers_followed() const {
    return std::ranges::count(hops, Hop::Kind::follow, &Hop::kind);
  }
};

}  // namespace framelock::symbols
