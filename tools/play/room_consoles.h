#pragma once

#include <deque>

#include "net/rollback/linked_set.h"
#include "net/rollback/plan.h"
#include "tools/machines/timeline.h"
#include "tools/play/environment.h"

namespace framelock::play {

// Returns what a frame of these consoles costs, and leaves them as they were.
Time time_first_frames(machines::LiveMachine& machine, const Environment& environment);

// The timeline of a user's ROM as a room needs it: by video frame, with hashes and rollback.
class RoomConsoles final : public rollback::LinkedSet {
 public:
  // Frames between which a save does not change share one copy of it.
  using SaveRam = std::shared_ptr<const std::string>;

  // The consoles at the end of a frame.
  struct FrameEnd {
    std::uint32_t frame = 0;
    machines::Ticks ticks{};
    SaveRam save = {};  // null if none is followed
    std::optional<std::string> crash = {};
  };

  // It follows the save RAM of `saved_seat`. The first two arguments must outlive it.
  RoomConsoles(machines::Timeline& timeline, const Environment& environment, Time frame_cost,
               std::optional<std::size_t> saved_seat)
      : timeline_(timeline),
        environment_(environment),
        saved_seat_(saved_seat),
        frame_cost_(frame_cost) {}

  rollback::Hashes run_frame(std::uint32_t frame, const sim::Pads& pads, bool is_shown) override;
  void save(std::size_t slot) override;
  void load(std::size_t slot) override { timeline_.roll_back(slots_[slot]); }
  Time frame_cost() const override { return frame_cost_; }

  // This is for a frame that has been played and has not been passed by `confirm`.
  const FrameEnd& end_of(std::uint32_t frame) const {
    return ends_.at(frame - ends_.front().frame);
  }
  // The match is known to hold the frames up to this one.
  void confirm(std::uint32_t frame);
  const FrameEnd& confirmed() const { return ends_.front(); }

 private:
  SaveRam read_save() const;

  machines::Timeline& timeline_;
  const Environment& environment_;
  std::optional<std::size_t> saved_seat_;
  std::array<machines::Bytes, rollback::max_depth + 1> slots_;
  std::deque<FrameEnd> ends_{FrameEnd{}};  // of frames in a row
  Time frame_cost_;
  Time save_cost_{};
};

}  // namespace framelock::play
