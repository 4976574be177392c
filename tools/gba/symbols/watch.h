#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/gba/symbols/access_path.h"
#include "tools/gba/symbols/format.h"
#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

struct Patch {
  std::uint32_t address = 0;
  std::vector<std::uint8_t> bytes;
};

// A value that can be read from a console. Threads may share it, and it may outlive its Symbols.
class Watch {
 public:
  Watch(Format format, AccessPath route, std::string why_unwritable);

  const Format& format() const { return format_; }
  const AccessPath& route() const { return route_; }

  // Only a Reader can find a local, since that takes the debug information.
  bool is_local() const { return route_.local || route_.rust_local; }

  // Returns nothing for a local, or for a value behind a pointer or a tag.
  std::optional<std::uint32_t> address() const;
  std::uint32_t size() const { return route_.size; }

  // Returns the raw value that these bytes at its address would be.
  std::int64_t raw_of(std::uint64_t bytes) const;

  // These return nothing unless the location can be read. A patch keeps a bitfield's neighbours.
  std::optional<std::int64_t> read_at(const Target& target, std::optional<Location> location) const;
  std::optional<Patch> patch_at(const Target& target, std::optional<Location> location,
                                std::int64_t raw) const;

  // Returns whether its bits start at a fixed, aligned address, and are all that there is to read.
  bool is_one_read() const { return is_one_read_; }

  // Returns why the game would ignore a write, with the remedy, or "" if it would not.
  const std::string& why_unwritable() const { return why_unwritable_; }

  // These are for a watch that a Reader refuses, or whose writes it finds to be lost.
  const std::string& refusal() const;
  const std::string& why_writes_are_lost() const;

 private:
  Format format_;
  AccessPath route_;
  std::string why_unwritable_;
  bool is_one_read_;
};

// Throws InputError where the GBA has no such memory.
Watch watch_address(std::uint32_t address, Format format, std::optional<Overlay> overlay = {});

}  // namespace framelock::symbols
