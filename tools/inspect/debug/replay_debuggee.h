#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

#include "tools/inspect/debug/debuggee.h"
#include "tools/inspect/debug/frame_trace.h"
#include "tools/inspect/debug/registers.h"
#include "tools/observe/rerun.h"

namespace framelock::debug {

// One console of a replay, over a timeline. To move, it traces whole video frames until one holds a
// stop. Then it plays that frame again, and pauses there.
class ReplayDebuggee final : public Debuggee {
 public:
  // It stands at the replay's start, and the game must outlive it. Throws InputError, or a Fault of
  // the set-up.
  ReplayDebuggee(const machines::Playable& playable, std::size_t seat);

  RegisterValues registers() const override { return registers_; }
  std::optional<std::uint8_t> read(std::uint32_t address) const override;
  std::int64_t frame() const override;
  std::uint32_t last_frame() const override { return rerun_.length() - rerun_.untraced_ticks(); }

  Stop resume(const Motion& motion, const IsInterrupted& is_interrupted) override;
  // Throws InputError if the replay has no such frame.
  Stop go_to(std::uint32_t frame, const IsInterrupted& is_interrupted) override;

 private:
  struct Position {
    std::uint32_t video_frame = 0;
    std::uint32_t index = 0;  // as in a FrameTrace

    auto operator<=>(const Position&) const = default;
  };

  struct Landing {
    Position position;
    Stop stop;
  };

  struct Traced {
    std::uint32_t video_frame = 0;
    std::set<Watchpoint> watchpoints;
    FrameTrace trace;
  };

  emulator::Console& console() const { return rerun_.consoles()[seat_]; }

  // The trace lasts until the next call.
  const FrameTrace& trace_of(std::uint32_t video_frame);
  std::optional<Landing> end_within(std::uint32_t video_frame);
  Landing find_tick(std::uint32_t number, const IsInterrupted& is_interrupted);
  Landing search_forward(const Motion& motion, const IsInterrupted& is_interrupted);
  Landing search_backward(const Motion& motion, const IsInterrupted& is_interrupted);
  Stop continue_backward(Motion motion, const IsInterrupted& is_interrupted);
  Stop land(Landing landing);

  observe::Rerun rerun_;
  machines::Timeline& timeline_ = rerun_.timeline();
  std::size_t seat_;
  const symbols::DebugFile* elf_ = nullptr;  // null if the game has none
  std::set<Watchpoint> watchpoints_;
  std::optional<Traced> traced_;
  Position start_;
  Position position_;
  RegisterValues registers_;
};

}  // namespace framelock::debug
