#pragma once

// The seam, with game.h. Whatever plays a game stands below it, and every tool stands above.

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/pad.h"
#include "sim/world.h"
#include "tools/formats/column.h"

namespace framelock::machines {

using Bytes = std::vector<std::uint8_t>;

// The game crashed, hung or broke its side of the contract. This fails the replay, where bad input
// would make it an error. Its text is safe to print.
struct Fault : std::runtime_error {
  // `what` is one line that names the game's file. The end of `printed` becomes the log.
  explicit Fault(std::string_view what, std::string_view printed = {});

  // Returns a line such as "frame 12: libhop.so crashed".
  std::string text() const;

  std::vector<std::string> log;
  bool is_slow = false;              // it takes long to reproduce, as a hang does
  std::vector<std::uint32_t> stack;  // the instruction of a ROM that is to blame, and its callers
  // The playhead fills these in.
  std::uint32_t frame = 0;
  std::size_t line = 0;
};

// What a search needs to know of one player. A part that the game has no column for is 0.
struct Pose {
  std::int32_t x = 0;  // in 1/Traits::pose_scale pixel, or that a frame
  std::int32_t y = 0;
  std::int32_t vx = 0;
  std::int32_t vy = 0;
  sim::Status status = sim::Status::playing;
  bool on_ground = false;
  bool can_take_off = false;  // this includes coyote time
};

// `won` and `dead` have a meaning, in any letter case. Any other word means `playing`.
sim::Status status_named(std::string_view word);

// One running game. The playhead keeps the frame number and the inputs, which are the first three
// columns. One thread at a time may use it.
class Machine {
 public:
  // `columns` must outlive it.
  explicit Machine(const formats::Columns& columns) : columns_(columns) {}
  virtual ~Machine() = default;
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  const formats::Columns& columns() const { return columns_; }

  // Plays one frame, or throws a Fault. After a fault, only `load` lets it go on. This and `read`
  // throw InputError if play has shown that a column cannot be trusted.
  virtual void step(const sim::Pads& pads) = 0;
  // Frame 1 comes next, so whatever the machine counts starts again.
  virtual void begin_trace() {}
  // Call this after the last frame. It returns warnings for the game's author, or throws a Fault.
  virtual std::vector<std::string> finish() { return {}; }

  // A word is valid until the next step.
  virtual formats::Value read(std::size_t seat, std::size_t column) const = 0;
  // These two give what `read` gives. A machine overrides them to be faster.
  virtual void read_row(std::size_t seat, std::span<formats::Value> row) const;
  virtual Pose pose(std::size_t seat) const;

  // The rest are only for a game that has snapshots.

  // Writing the buttons column says what was held on the frame before the next.
  virtual void write(std::size_t seat, std::size_t column, std::int64_t raw);
  // Appends a snapshot, which any machine of the same game can load.
  virtual void save(Bytes& bytes) const;
  virtual void load(std::span<const std::uint8_t> snapshot);
  // Appends the state with each part at a fixed offset, so that two can be compared byte by byte.
  virtual void dump(Bytes& bytes) const { save(bytes); }

  // Returns one of the interfaces of interfaces.h, or null if this machine does not have it.
  template <class Interface>
  Interface* as() {
    return dynamic_cast<Interface*>(this);
  }

 private:
  const formats::Columns& columns_;
};

}  // namespace framelock::machines
