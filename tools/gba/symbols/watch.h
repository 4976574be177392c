#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/gba/symbols/access_path.h"
#include "tools/gba/symbols/format.h"
#include "tools/gba/symbols/target.h"

namespace framelock::symbols {

class CallStack;

// A value that can be read from a console. Threads may share it, and it may outlive its Symbols.
class Watch {
 public:
  Watch(Format format, AccessPath route, std::string why_unwritable);

  const Format& format() const { return format_; }

  // Returns nothing for a local, or for a value behind a pointer or a tag.
  std::optional<std::uint32_t> address() const;
  std::uint32_t size() const { return route_.size; }

  // Returns the raw value that these bytes at its address would be.
  std::int64_t raw_of(std::uint64_t bytes) const;

  // Returns whether its bits start at a fixed, aligned address, and are all that there is to read.
  bool is_one_read() const { return is_one_read_; }

  // Returns why the game would ignore a write, with the remedy, or "" if it would not.
  const std::string& why_unwritable() const { return why_unwritable_; }

  // These are for a watch that a Reader refuses, or whose writes it finds to be lost.
  const std::string& refusal() const;
  const std::string& why_writes_are_lost() const;

 private:
  friend class Reader;

  Format format_;
  AccessPath route_;
  std::string why_unwritable_;
  bool is_one_read_;
};

// Throws InputError where the GBA has no such memory.
Watch watch_address(std::uint32_t address, Format format, std::optional<Overlay> overlay = {});

struct Patch {
  std::uint32_t address = 0;
  std::vector<std::uint8_t> bytes;
};

// Reads watches while a console stands still: make one for each frame. It unwinds at most once.
class Reader {
 public:
  explicit Reader(const Target& target);
  ~Reader();
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  // Returns the raw value. There is none behind a null or wild pointer, for a local that is out of
  // scope, or in an overlay that is not loaded.
  std::optional<std::int64_t> read(const Watch& watch) {
    if (!watch.is_one_read_) return read_by_route(watch);
    return watch.format_.raw_of_bytes(target_.read(watch.route_.start, watch.route_.size));
  }

  // Returns whether a watch has no value only because its memory or its register cannot be trusted
  // where the console stands. Watch::refusal then says why.
  bool refuses(const Watch& watch);

  // Returns whether the game may go on using a copy of the value in a register.
  bool loses_writes(const Watch& watch);

  // Returns whether the value is a local that moves between registers and the stack.
  bool moves(const Watch& watch);

  // Returns the value's current address, or nothing if it cannot be read or is in a register.
  std::optional<std::uint32_t> address(const Watch& watch);

  // Returns the bytes that would set this raw value and keep a bitfield's neighbours. Returns
  // nothing if the value cannot be read or is in a register.
  std::optional<Patch> patch(const Watch& watch, std::int64_t raw);

 private:
  struct Found {
    std::optional<Location> location;
    bool is_refused = false;
    bool takes_writes = true;
    bool moves = false;
  };

  std::optional<std::int64_t> read_by_route(const Watch& watch);
  Found find(const AccessPath& route);
  template <class Walk>
  std::optional<Location> follow_hops(const AccessPath& route, Location location, Walk& walk);
  CallStack& stack_of(const DebugFile& file);
  std::optional<Location> find_local(const LocalPlaces& local);
  std::optional<std::uint64_t> bytes_at(Location location, std::uint32_t size) const;

  const Target& target_;
  std::unique_ptr<CallStack> stack_;
};

}  // namespace framelock::symbols
