#pragma once

#include <string>
#include <string_view>

#include "net/protocol/protocol.h"
#include "tools/formats/replay_draft.h"

namespace framelock::play {

using protocol::Time;

// One unbroken stretch of play from a start of the game. It has at least one frame.
struct Take {
  formats::ReplayDraft draft;
  std::uint32_t frames = 0;  // that are traced
};

// All that a session needs from outside, except the network. The desktop provides it, or a test.
class Environment {
 public:
  // A draft is replaced by whatever is stored next. A final copy is kept.
  enum class Copy : std::uint8_t { draft, final };

  virtual ~Environment() = default;

  virtual Time now() const = 0;
  // This is the calling thread's CPU time, so that another program's work does not count in it.
  virtual Time cpu_time() const = 0;

  // Returns what is held, and what was tapped since the last call.
  virtual sim::Pads take_pads() = 0;

  // The first gives a line to the user, and the second gives one that a script may read.
  virtual void tell(std::string_view line) = 0;
  virtual void report(std::string_view line) = 0;

  // Drafts come a few times a second, so that a kill costs less than a second.
  virtual void store_replay(Take take, Copy copy) = 0;
  virtual void store_save(std::string save, Copy copy) = 0;
};

// Says when a job that is done at intervals is due again.
class Interval {
 public:
  explicit Interval(Time length) : length_(length) {}

  bool is_due(Time now) {
    if (now < due_at_) return false;
    due_at_ = now + length_;
    return true;
  }

 private:
  Time length_;
  Time due_at_{};
};

inline constexpr std::chrono::milliseconds autosave_interval{300};

// Limits the frames that one update plays unseen, so that the window and the network are served.
class FrameBudget {
 public:
  explicit FrameBudget(const Environment& environment)
      : environment_(environment), deadline_(environment.now() + 3 * protocol::frame_time) {}

  bool take_frame() { return frames_left_-- > 0 && environment_.now() < deadline_; }

 private:
  const Environment& environment_;
  Time deadline_;
  int frames_left_ = 1000;
};

}  // namespace framelock::play
