#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

class DebugFile;
class RustLocal;

// Where some bytes are at this moment.
struct Location {
  std::uint32_t number = 0;  // an address, or the value itself
  bool is_value = false;
};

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

// A Rust struct that a route passes through. Its name lasts as long as the DebugFile.
struct Holder {
  std::string_view type;
  std::size_t pointers_followed = 0;
  std::uint32_t offset = 0;  // in the variable, or from the last pointer's target
  std::uint32_t size = 0;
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
  std::shared_ptr<const RustLocal> rust_local = {};  // `start` is then an offset in it
  bool is_indexed = false;              // the game may reach the value by a varying index
  std::uint32_t first_target_size = 0;  // of the type that the first pointer points at
  std::vector<Holder> holders = {};

  // Moves the last read forward.
  void advance(std::uint32_t bytes) { (hops.empty() ? start : hops.back().next) += bytes; }

  // Returns the last read's offset from the start, or from the last pointer's target.
  std::uint32_t offset() const {
    std::uint32_t total = start;
    for (const Hop& hop : hops) total = (hop.kind == Hop::Kind::follow ? 0 : total) + hop.next;
    return total;
  }

  std::size_t pointers_followed() const {
    return std::ranges::count(hops, Hop::Kind::follow, &Hop::kind);
  }
};

}  // namespace framelock::symbols
