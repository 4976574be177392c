#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "tools/gba/symbols/watch.h"

namespace framelock::symbols {

class CallStack;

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
    if (!watch.is_one_read()) return read_by_route(watch);
    return watch.format().raw_of_bytes(target_.read(watch.route().start, watch.route().size));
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
  CallStack& stack_of(const DebugFile& file);
  std::optional<Location> find_local(const LocalPlaces& local);

  const Target& target_;
  std::unique_ptr<CallStack> stack_;
};

}  // namespace framelock::symbols
