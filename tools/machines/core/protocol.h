#pragma once

// What framelock and the processes that run a core say to each other.
//
//   framelock ── fork server ── supervisor ── worker
//                            └─ supervisor ── worker
//
// The fork server loads the library and never plays, so each worker starts from the same image, and
// a pointer in a snapshot means the same in all of them. A supervisor forks one worker after
// another for one machine at a time, and says how each ended. Both use that machine's channel.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/core/framelock_core.h"

namespace framelock::machines::ipc {

// A range of a snapshot's bytes. A snapshot holds the state, the globals and the last frame's pads.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t size() const { return end - begin; }
};

using Pads = std::array<std::uint16_t, FRAMELOCK_MAX_PLAYERS>;

// The fork server gives this offset to a FRAMELOCK_GLOBAL that no snapshot holds.
inline constexpr std::uint32_t no_offset = UINT32_MAX;

// framelock sends these. The supervisor handles the first kind, and a worker the rest.
enum class Request : std::uint8_t { fork, start, play, finish, quit };

struct Reply {
  enum class Kind : std::uint8_t {
    ready,       // from a new worker, with its process id and its parent's
    done,        // from a worker, for `start` and `play`
    exited,      // from the supervisor, with the exit code
    killed,      // with the signal
    not_forked,  // with errno
  };

  Kind kind = Kind::done;
  int number = 0;
  int parent = 0;
};

// Only the worker itself can tell these ways of dying from the others.
enum class CrashKind : std::uint8_t { none, threw, forked, wrote_outside };

// Hold these pads for so many frames.
struct Run {
  static constexpr std::uint32_t goes_on = UINT32_MAX;

  std::uint32_t snapshot = goes_on;  // to load first, as an offset into the input
  std::uint32_t frames = 0;
  Pads pads{};
};

// The head of the memory that framelock shares with a worker. It outlasts the worker's death.
struct Mailbox {
  static constexpr std::size_t max_runs = 4096;

  // These are the worker's to write.
  std::atomic<std::uint32_t> frames_played = 0;  // of this request
  CrashKind crash_kind = CrashKind::none;
  std::optional<std::size_t> crash_offset;       // of the instruction, if it is the library's
  std::optional<std::uint32_t> untraced_change;  // the first byte under no field to change

  // If this is set, the output is a view of each frame and one last snapshot. Otherwise it is a
  // snapshot of each frame.
  bool wants_views = false;
  std::uint32_t run_count = 0;
  std::array<Run, max_runs> runs;
};

// All the memory that is shared. `start` takes the tuning as its input, and its output is a
// snapshot.
class SharedMemory {
 public:
  SharedMemory(std::uint8_t* first, std::size_t size) : first_(first), size_(size) {}

  static std::size_t size_for(std::size_t snapshot_size, std::size_t tuning_size) {
    // It stays in the processor's cache, and takes far longer to fill than a request takes to send.
    constexpr std::size_t usual_capacity = 512 << 10;
    return sizeof(Mailbox) + 2 * std::max({usual_capacity, 2 * snapshot_size, tuning_size}) + slack;
  }

  Mailbox& mailbox() const { return *reinterpret_cast<Mailbox*>(first_); }
  std::uint8_t* input() const { return first_ + sizeof(Mailbox); }
  std::uint8_t* output() const { return input() + capacity(); }
  std::size_t capacity() const { return (size_ - sizeof(Mailbox) - slack) / 2; }  // of each

 private:
  static constexpr std::size_t slack = 4;  // as a field is read a word at a time

  std::uint8_t* first_;
  std::size_t size_;
};

}  // namespace framelock::machines::ipc
