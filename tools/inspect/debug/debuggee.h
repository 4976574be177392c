#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>

namespace framelock::debug {

struct Watchpoint {
  enum class Kind : std::uint8_t { write, read, access };

  Kind kind = Kind::write;
  std::uint32_t address = 0;
  std::uint32_t size = 0;

  auto operator<=>(const Watchpoint&) const = default;
};

struct WatchHit {
  Watchpoint::Kind kind = Watchpoint::Kind::write;
  std::uint32_t address = 0;  // within the watchpoint
};

struct Motion {
  bool is_backward = false;
  bool is_step = false;
  std::set<std::uint32_t> breakpoints = {};
  std::set<Watchpoint> watchpoints = {};
};

struct Stop {
  enum class Reason : std::uint8_t {
    stepped,
    breakpoint,
    watchpoint,
    interrupted,
    arrived,
    history_begins,
    history_ends,
    wild_jump,
    bad_instruction,
    panic,
  };

  Reason reason = Reason::stepped;
  WatchHit hit = {};
  std::string fault = {};  // why the game can go no further; it is safe to print
};

// These are r0 to r15, and then cpsr. One is empty if its value is not known.
using RegisterValues = std::array<std::optional<std::uint32_t>, 17>;

// A recorded run, which can be read and moved through but never changed.
class Debuggee {
 public:
  // A long move asks this often, and stops where it is if the answer is true.
  using IsInterrupted = std::function<bool()>;

  virtual ~Debuggee() = default;

  virtual RegisterValues registers() const = 0;
  // Returns nothing where there is no memory.
  virtual std::optional<std::uint8_t> read(std::uint32_t address) const = 0;

  // This is below 1 before the trace, and one past the last frame at the end.
  virtual std::int64_t frame() const = 0;
  virtual std::uint32_t last_frame() const = 0;

  // A watchpoint stops it just past the access, in the direction of the motion.
  virtual Stop resume(const Motion& motion, const IsInterrupted& is_interrupted) = 0;
  // Goes to the start of a frame's tick, or to where the game fails before that.
  virtual Stop go_to(std::uint32_t frame, const IsInterrupted& is_interrupted) = 0;
};

}  // namespace framelock::debug
