#pragma once

// The seam, with game.h. Whatever plays stands below it, and every tool stands above.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sim/pad.h"
#include "sim/world.h"
#include "tools/formats/column.h"
#include "tools/machines/live_machine.h"

namespace framelock::machines {

using Bytes = std::vector<std::uint8_t>;

// The game crashed, hung or broke its side of the contract. It fails the replay, where bad input
// makes it an error. Its text is safe to print.
struct Fault : std::runtime_error {
  // `what` is one line that names the game's file. The end of `printed` becomes its log.
  explicit Fault(std::string_view what, std::string_view printed = {});

  // Such as "frame 12: libhop.so crashed".
  std::string text() const;

  std::vector<std::string> log;
  bool is_slow = false;  // to bring about, as a hang is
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
  bool can_take_off = false;  // as it also can for a moment past a ledge
};

// `won` and `dead` have a meaning, in any letter case. Any other word is `playing`.
sim::Status status_named(std::string_view word);

// A console's picture, in rows of 0x??BBGGRR pixels.
struct Screen {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

// One way to go on from a snapshot.
struct Branch {
  std::span<const std::uint8_t> snapshot;
  sim::Pads pads{};
  std::uint32_t likely_frames = 1;  // for which they will be held
};

// Holds a branch's pads for at most so many more frames. It returns whether it wants more still.
using BranchPlayer = std::function<bool(std::size_t branch, std::uint32_t frames)>;

// One running game. It knows nothing of frame numbers or of inputs that are past: the first three
// columns are the playhead's. One thread at a time may use it.
class Machine {
 public:
  // `columns` must outlive it.
  explicit Machine(const formats::Columns& columns) : columns_(columns) {}
  virtual ~Machine() = default;
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  const formats::Columns& columns() const { return columns_; }

  // Plays one frame, or throws a Fault. After that, only `load` makes it fit to go on. This and
  // `read` throw InputError if play has shown that a column cannot be trusted.
  virtual void step(const sim::Pads& pads) = 0;

  // After the last frame. It may throw a Fault.
  virtual void finish() {}

  // A word is valid until the next step.
  virtual formats::Value read(std::size_t seat, std::size_t column) const = 0;

  // Fills in the game's own columns of a trace's row.
  virtual void show(std::size_t seat, std::span<formats::Value> row);

  virtual Pose pose(std::size_t seat) const;

  // For a game that `has_full_pose`: anything else that bears on the player's next moves. It is
  // apart from the pose, as a search asks for it on few frames.
  virtual std::uint64_t mode(std::size_t /*seat*/) const { return 0; }

  // What its author should hear of, such as state that no column shows.
  virtual std::vector<std::string> warnings() const { return {}; }

  // The one that recordings hold, if there are any of this game.
  virtual std::optional<std::uint32_t> hash() const { return std::nullopt; }

  // The game's own picture of the present frame, if it draws one. It changes no later row.
  virtual std::optional<Screen> screen(std::size_t /*seat*/) { return std::nullopt; }

  // Its consoles as they are now, to be played on in real time. Null if it has none.
  virtual std::unique_ptr<LiveMachine> go_live() { return nullptr; }

  // The struct that a core keeps its state in, on the host or in its ROM.
  virtual Bytes plain_state() const { return {}; }

  // Frame 1 comes next, so whatever it counts starts again.
  virtual void begin_trace() {}

  // For a game that `has_cable` or `plays_ahead`: a replay's next inputs, as far as they are known.
  virtual void announce(std::span<const formats::Hold> /*holds*/) {}

  // For a game that `plays_ahead`: a tool plays these next, but may stop at any frame.
  virtual void prefetch(std::span<const formats::Hold> /*holds*/) {}

  // The rest are only for a game that `is_stepwise`.

  virtual void write(std::size_t seat, std::size_t column, std::int64_t raw);

  // Says what was held on the frame before the next.
  virtual void hold_before(const sim::Pads& /*pads*/) {}

  // Throws InputError if the writes have left a state that cannot be played from.
  virtual void check_writes() const {}

  // Appends a snapshot, which any machine of the same game can load.
  virtual void save(Bytes& bytes) const;
  virtual void load(std::span<const std::uint8_t> snapshot);

  // The same state, not to be loaded. Each part keeps its offset, so two can be compared.
  virtual void dump(Bytes& bytes) const { save(bytes); }

  // Calls `play` in each branch, where its last call left it, until that wants no more. The
  // branches may take turns, in an order that is always the same. Only `load` then makes it fit to
  // go on.
  virtual void play_branches(std::span<const Branch> branches, const BranchPlayer& play);

  // False if it is known to keep something that snapshots miss.
  virtual bool is_saved_whole() const { return true; }

  // Two states with the same poses and the same fingerprint play alike.
  virtual std::uint64_t fingerprint() const;

 private:
  const formats::Columns& columns_;
};

}  // namespace framelock::machines
